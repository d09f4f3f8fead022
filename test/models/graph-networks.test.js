// What the networks of profiles on a graph have in common.
import * as tf from '@tensorflow/tfjs';
import { describe, expect, it } from 'vitest';
import { plantedClass } from '../../scripts/bench/planted-peers.ts';
import { NO_DAY } from '../../src/domain/days.ts';
import { observer } from '../../src/features/observation.ts';
import { Comparer } from '../../src/numeric/similarity.ts';
import { Random } from '../../src/numeric/random.ts';
import { attributesOf, byLearner, tableOf, teach } from '../support/learning.js';
import { networkOn } from '../support/networks.js';
import { enrollmentOf } from '../support/records.js';
import { expectClose, expectSameGradients, withSession } from '../support/reference.js';

const networkFor = (course, name, more) =>
  networkOn(observer(course, {})(course.enrollments[0], NO_DAY).classmates(), name, { width: 6, ...more });

const PAPERS = ['A_MTGCN', 'SOCIAL_GCN'];

describe.each([...PAPERS, 'GCN', 'GAT', 'RGCN', 'MULTI_VIEW'])('%s', (name) => {
  it('gives every weight a gradient, the one that plain TF.js gives', async () => {
    const { network, questions } = await networkFor(plantedClass(14, 1).course, name, {
      neighbors: 3,
      fanout: 3,
    });
    const random = new Random(1);
    const plan = await withSession(network.scope, async (session) => {
      // The plan is used in another session and on another backend, so its profiles must be plain constants.
      session.hold =
        async ({ values, width }) =>
        () =>
          tf.tensor1d(values).reshape([-1, width]);
      return network.plan(questions, 4, { session, random });
    });
    const [{ feed }] = plan.shards(questions, random);
    const gradientsOf = (loss) =>
      expectSameGradients(network.scope, plan.shapes, feed, (inputs) => loss(plan.forward(inputs)));
    await gradientsOf(({ logits, penalties }) => logits.sin().sum().add(penalties.l2));
    // The penalty alone would give every matrix one.
    const gradients = await gradientsOf(({ logits }) => logits.sin().sum());
    for (const [weight, gradient] of Object.entries(gradients))
      expect(gradient.some(Boolean), weight).toBe(true);
  });

  it.each(PAPERS.includes(name) ? [1, 2, 3] : [2])(
    'answers from small unsampled batches as from the whole graph, with %i layers',
    async (layers) => {
      const { network, questions } = await networkFor(plantedClass(120, 2).course, name, {
        layers,
        neighbors: 2,
        fanout: 0,
      });
      const [whole, batched] = await withSession(network.scope, async (session) => {
        const embed = async (asked, purpose) => {
          const plan = await network.plan(asked, 20, { session, ...purpose });
          const run = session.compile(plan.shapes, (inputs) => ({
            embeddings: plan.forward(inputs).embeddings,
          }));
          const rows = [];
          for (const { feed, answers } of plan.shards(asked, purpose.random)) {
            const { embeddings } = await run(feed);
            answers.question.forEach(
              (question, row) => (rows[question] = [...embeddings.subarray(6 * row, 6 * row + 6)]),
            );
          }
          return rows.flat();
        };
        return [await embed(questions, {}), await embed(questions, { random: new Random(1) })];
      });
      expect(whole.some(Boolean)).toBe(true);
      expectClose(batched, whole);
    },
  );

  it('stays finite with an empty learner, a constant column, and tie weights of 0 and 1e9', async () => {
    const rows = Array.from({ length: 60 }, (_, row) => ({
      outcome: ['Pass', 'Fail'][row % 2],
      posts: row % 2,
      constant: 1,
      ties: [{ to: `r${(row + 2) % 60}`, weight: [0, 1e9, 1][row % 3] }],
    }));
    const course = tableOf([...rows, { learner: 'empty' }]);
    const { model, score, explainer } = await teach([course], name, { epochs: 2, width: 16 });
    const [{ learners, probabilities, embeddings }] = await score(course);
    expect(learners).toHaveLength(61);
    const { peers, features, ...figures } = await explainer(course)(course.enrollments[60]);
    const similarity = new Comparer(embeddings.space).similarity(embeddings.learners.indexOf('empty'), 1);
    const numbers = [
      ...probabilities,
      ...embeddings.vectors.values,
      ...Object.values(similarity),
      model.metrics.brier,
      figures.fidelity,
    ];
    expect(
      [...numbers, ...[...peers, ...features].map(({ influence }) => influence)].every(Number.isFinite),
    ).toBe(true);
  });

  it('gives the same model for the same seed', async () => {
    const { course } = plantedClass(PAPERS.includes(name) ? 700 : 80, 3);
    const settings = { epochs: 2, width: 16, ...(name === 'A_MTGCN' && { rebuildEvery: 1 }) };
    const fitsOf = async (seed) => (await teach([course], name, settings, { seed })).fits;
    const first = await fitsOf(1);
    expect(await fitsOf(1)).toEqual(first);
    expect(await fitsOf(2)).not.toEqual(first);
  });
});

it('leaves unscored, with a reason, those whose columns the model never saw, and names inputs that a course lacks', async () => {
  const { course } = plantedClass(100, 1);
  const { scoring } = await teach([course], 'A_MTGCN', { epochs: 1 });
  const enrollments = [{ height: 170 }, { 'Past Results': 1 }].map((values, row) =>
    enrollmentOf({ learner: `n${row}`, attributes: attributesOf(values) }),
  );
  const { scored, warnings } = await scoring({ ...course, key: 'next', enrollments });
  expect([[...byLearner(scored[0]).keys()], scored[0].unreadable]).toEqual([['n1'], ['n0']]);
  expect(warnings).toEqual([
    expect.stringMatching(/^The model reads trait 1, .* nobody in next has/),
    expect.stringMatching(/^1 learner went unscored/),
  ]);
});
