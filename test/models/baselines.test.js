// graph-networks.test.js has the gradients and the batches of the baselines on graphs.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { observer } from '../../src/features/observation.ts';
import { windowReader } from '../../src/models/windowed/windows.ts';
import { Random } from '../../src/numeric/random.ts';
import { packageFile } from '../../src/runtime/settings.ts';
import { byLearner, tableOf, teach } from '../support/learning.js';
import { networkOn } from '../support/networks.js';
import { courseOf, enrollmentOf, logOf } from '../support/records.js';
import { expectClose, expectSameGradients } from '../support/reference.js';

describe.each(['GCN', 'GAT', 'RGCN', 'MULTI_VIEW'])('%s', (name) => {
  const random = new Random(1);
  /** Opposite corners pass, so no line parts the classes. */
  const rowsOf = (count, prefix) =>
    Array.from({ length: count }, (_, row) => {
      const [x, y] = [row % 2, (row >> 1) % 2];
      const [across, up] = [x, y].map((corner) => corner + 0.15 * random.normal());
      return { learner: prefix + row, outcome: x === y ? 'Pass' : 'Fail', across, up };
    });
  const [course, later] = [tableOf(rowsOf(160, 'r')), tableOf(rowsOf(8, 'new '))];

  it('learns a planted signal, and scores a newcomer from stored learners alone', async () => {
    const settings = { width: 16, dropout: 0, epochs: 6, shards: 1, neighbors: 4 };
    const { model, score, explainer } = await teach([course], name, settings);
    expect(model.metrics.auc).toBeGreaterThan(0.95);

    const [[among], [alone]] = [
      await score(later),
      await score({ ...later, enrollments: later.enrollments.slice(0, 1) }),
    ];
    expectClose(byLearner(among).get('new 0'), alone.probabilities);
    const { peers } = await explainer(later)(later.enrollments[0]);
    expect(peers).toMatchObject([{ isStored: true }, { isStored: true }]);
    // A tie that the layers ignored would get only the penalty's gradient, as would every other.
    expect(peers[0].influence).toBeGreaterThan(peers[1].influence);
  });
});

describe.each(['CNN', 'GRU', 'LSTM', 'CNN_LSTM'])('%s', (name) => {
  const DAY = 8;
  const random = new Random(1);
  /** Everyone uses the forum once. Those who pass do so in the second half, and so only the order tells. */
  const course = courseOf({
    enrollments: Array.from({ length: 160 }, (_, row) => {
      const pages = Array.from({ length: DAY }, (_, day) => ({ day, kind: 2, count: 1 + random.integer(5) }));
      const forum = { day: (row % 2) * 4 + random.integer(4), kind: 1, count: 3 };
      return enrollmentOf({
        learner: `r${row}`,
        result: row % 2 ? 'passed' : 'failed',
        log: logOf([...pages, forum]),
      });
    }),
  });
  const small = { window: DAY, stepDays: 2, width: 8, embeddingWidth: 8, shards: 1 };

  it('gives every weight a gradient, the one that plain TF.js gives', async () => {
    const observations = observer(course, {})(course.enrollments[0], DAY).classmates().slice(0, 7);
    const { network, questions } = await networkOn(observations, name, { ...small, width: 3 });
    const plan = network.plan(questions, 4);
    const [, { feed }] = plan.shards(questions);
    const gradients = await expectSameGradients(network.scope, plan.shapes, feed, (inputs) =>
      plan.forward(inputs).logits.sin().mul(inputs.mask).sum(),
    );
    for (const [weight, gradient] of Object.entries(gradients))
      expect(gradient.some(Boolean), weight).toBe(true);
  });

  it('learns from the order of events, unless their type is omitted', async () => {
    const aucWith = async (omit) =>
      (
        await teach(
          [course],
          name,
          { ...small, context: false, epochs: 6, learningRate: 0.02, omit },
          { day: DAY },
        )
      ).model.metrics.auc;
    expect(await aucWith('')).toBeGreaterThan(0.95);
    expect(await aucWith('forum')).toBeLessThan(0.75);
  });
});

it('adds days up into steps, counted back from the prediction', () => {
  const log = logOf([2, 3, 4, 6, 7, 9, 10].map((day) => ({ day, count: day })));
  const read = windowReader(
    { kinds: ['quiz'], channels: [], hasActiveTime: false },
    { window: 7, stepDays: 3, omit: [], isRaw: true },
  );
  expect([...read(observer(courseOf(), {})(enrollmentOf({ log }), 60), 10).days]).toEqual([3, 4 + 6, 7 + 9]);
});

it('is shown real code by the page on adding an architecture', () => {
  const read = (...path) => readFileSync(packageFile(...path), 'utf8');
  const examples = [...read('docs', 'adding-an-architecture.md').matchAll(/```ts\n\/\/ (\S+)\n(.*?)```/gs)];
  expect(examples).toHaveLength(2);
  for (const [, file, code] of examples) expect(read(file)).toContain(code);
});
