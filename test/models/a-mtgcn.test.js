import { beforeAll, describe, expect, it } from 'vitest';
import { plantedClass } from '../../scripts/bench/planted-peers.ts';
import { NO_DAY } from '../../src/domain/days.ts';
import { matrixOf } from '../../src/domain/matrix.ts';
import { observer } from '../../src/features/observation.ts';
import { parseSettings } from '../../src/learning/settings.ts';
import { aMtgcn } from '../../src/models/a-mtgcn/index.ts';
import { likenessLayers } from '../../src/models/a-mtgcn/likeness.ts';
import { Linker } from '../../src/models/snapshot/linker.ts';
import { prepare } from '../../src/models/snapshot/stored-learners.ts';
import { forEachEdge } from '../../src/numeric/graph.ts';
import { Random } from '../../src/numeric/random.ts';
import { Comparer, spaceOf } from '../../src/numeric/similarity.ts';
import { floats, indices } from '../../src/tensor/inputs.ts';
import { Scope } from '../../src/tensor/scope.ts';
import { byLearner, teach } from '../support/learning.js';
import { expectClose, withSession } from '../support/reference.js';

const { course } = plantedClass(200, 1);

it('has the similarities of Eq. 3 to 5, mixed by thirds without a fusion', () => {
  // The one pair is 5 apart, or 7 along the axes, and so those are the mean distances.
  const similarity = new Comparer(
    spaceOf(
      matrixOf([
        [3, 0],
        [6, 4],
      ]),
    ),
  ).similarity(0, 1);
  const [decayed, cosine] = [Math.exp(-1), 6 / Math.hypot(6, 4)];
  expectClose(Object.values(similarity), [(2 * decayed + cosine) / 3, decayed, cosine, decayed]);
});

describe('the graph', () => {
  const observations = observer(course, {})(course.enrollments[0], NO_DAY).classmates();

  function withGraph(more, use) {
    const [settings, scope] = [parseSettings(aMtgcn, more), new Scope()];
    const preparation = prepare(
      observations.map((observation) => ({ observation })),
      settings,
    );
    const likeness = likenessLayers(scope, preparation.stored.profiles.width, settings);
    const initial = scope.initialValues(new Random(1));
    // Weights large enough that the fusion is far from thirds.
    const values = { ...initial, values: initial.values.map((value) => 4 * value) };
    return withSession(
      scope,
      async (session) => {
        const linked = await new Linker(preparation, likeness, settings).link(observations, session, true);
        const edges = [];
        forEachEdge(linked.graph, (node, source, edge) =>
          edges.push({ node, source, weight: linked.graph.weights[edge] }),
        );
        return use({ ...linked, edges, likeness, session });
      },
      values,
    );
  }

  it('is symmetric, and keeps just the candidates that reach the threshold', async () => {
    const [loose, strict] = [
      await withGraph({ threshold: 0.01 }, ({ edges }) => edges),
      await withGraph({ threshold: 0.7 }, ({ edges }) => edges),
    ];
    const weights = new Map(strict.map(({ node, source, weight }) => [`${node} ${source}`, weight]));
    expect(strict.length).toBeGreaterThan(100);
    expect(strict).toEqual(loose.filter(({ weight }) => weight >= 0.7));
    expectClose(
      strict.map(({ node, source }) => weights.get(`${source} ${node}`)),
      [...weights.values()],
    );
  });

  it('weighs its edges as training does inside TensorFlow', () =>
    withGraph({}, async ({ edges, profiles, edgeInputs, likeness, session }) => {
      const shapes = {
        x: floats(200, profiles.width),
        ends: indices(edges.length, 2),
        parts: floats(edges.length, 3),
      };
      const run = session.compile(shapes, ({ x, ends, parts }) => ({
        ratios: likeness.fusion.mix(likeness.attend(x), ends, parts),
      }));
      const ends = Int32Array.from(edges.flatMap(({ node, source }) => [node, source]));
      const { ratios } = await run({ x: profiles.values, ends, parts: edgeInputs.values });
      expectClose(
        ratios,
        edges.map(() => 1),
      );
      const thirds = edges.map(
        (_, edge) => edgeInputs.values.subarray(3 * edge, 3 * edge + 3).reduce((a, b) => a + b) / 3,
      );
      expect(Math.max(...thirds.map((ratio) => Math.abs(ratio - 1)))).toBeGreaterThan(0.1);
    }));
});

it('predicts differently under each ablation, and with no edge at all', async () => {
  const variants = [
    ...aMtgcn.settings.shape.ablation.unwrap().options.map((ablation) => ({ ablation })),
    { threshold: 1 },
    { layers: 1 },
  ];
  const outputs = new Set();
  for (const variant of variants) {
    const [{ probabilities }] = await (
      await teach([course], 'A_MTGCN', { epochs: 1, width: 8, ...variant })
    ).score(course);
    outputs.add(probabilities.join());
  }
  expect([variants.length, outputs.size]).toEqual([11, 11]);
});

describe('a new learner', () => {
  const later = plantedClass(200, 1).course.enrollments.map((each) => ({
    ...each,
    learner: `new ${each.learner}`,
    ties: [],
  }));
  let taught;
  beforeAll(async () => {
    taught = await teach([course], 'A_MTGCN', {
      epochs: 2,
      omit: 'peers in class,peers in online,peers in rating',
    });
  });

  it('is scored the same alone as among others', async () => {
    const [among] = await taught.score({ ...course, key: 'next', enrollments: later });
    const [alone] = await taught.score({ ...course, key: 'next', enrollments: later.slice(0, 1) });
    expectClose(byLearner(among).get(later[0].learner), alone.probabilities);
  });

  it('is linked to stored learners, and most strongly to their twin', async () => {
    const [twin] = taught.fits[0].preparation.stored.learners;
    const enrollment = later.find(({ learner }) => learner === `new ${twin}`);
    const { peers } = await taught.explainer({ ...course, key: 'next', enrollments: [enrollment] })(
      enrollment,
      { peers: 99, features: 1 },
    );
    expect(peers.length).toBeGreaterThan(3);
    expect(peers.toSorted((a, b) => b.strength - a.strength)[0]).toMatchObject({
      learner: twin,
      course: 'all',
      isStored: true,
      strength: expect.closeTo(1, 4),
    });
  });
});
