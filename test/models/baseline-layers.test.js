import * as tf from '@tensorflow/tfjs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { convolution, lastOutput } from '../../src/models/baselines/sequence-layers.ts';
import { averaged, counted, overlay } from '../../src/models/baselines/views.ts';
import { forEachEdge, normalizedWeights, undirectedGraph } from '../../src/numeric/graph.ts';
import { byAttention } from '../../src/tensor/graph-attention.ts';
import { byRelation, graphConvolutions } from '../../src/tensor/graph-convolution.ts';
import { gruCell, lstmCell } from '../../src/tensor/recurrent.ts';
import { Scope } from '../../src/tensor/scope.ts';
import { expectClose, withSession } from '../support/reference.js';

/** What the layer that `declare` returns puts out, compiled, with these weights. Those not given are 0. */
function outputOf(weights, declare) {
  const scope = new Scope();
  const layer = declare(scope);
  const values = scope.layout.flatMap(
    ({ name, shape }) => weights[name] ?? Array(shape.reduce((a, b) => a * b)).fill(0),
  );
  return withSession(
    scope,
    async (session) => [...(await session.compile({}, () => ({ y: layer() }))({})).y],
    {
      layout: scope.layout,
      values: Float32Array.from(values),
    },
  );
}

const column = (...values) => tf.tensor2d(values, [values.length, 1]);

// Node 0 is joined to 1 and to 2, and 3 is alone. The last edge is padding.
const ENDS = [0, 1, 0, 2, 1, 0, 2, 0, 0, 0];
const ends = () => tf.tensor2d(ENDS, [5, 2], 'int32');

describe('graph attention', () => {
  const FEATURES = [1, 2, -3, 4];
  /** Each node's attention to each node, by head. */
  async function attention(weights, receiving, sending) {
    // Beside its feature a node has its own indicator, so a weighted sum shows the weights.
    const rows = FEATURES.map((feature, node) => [
      feature,
      ...FEATURES.map((_, other) => Number(other === node)),
    ]);
    const onFeature = (byHead) => [...byHead, ...Array(4 * byHead.length).fill(0)];
    const shares = await outputOf(
      { receiving: onFeature(receiving), sending: onFeature(sending) },
      (scope) => {
        const gather = byAttention(receiving.length).layer(scope, 5);
        return () => {
          const x = tf.tensor2d(rows);
          return tf.concat(gather(x, { own: x, ends: ends(), weights: tf.tensor1d(weights) })).slice([0, 1]);
        };
      },
    );
    return receiving.map((_, head) =>
      FEATURES.map((_, node) => shares.slice(16 * head + 4 * node).slice(0, 4)),
    );
  }
  const shared = (...powers) => powers.map((power) => power / powers.reduce((a, b) => a + b));
  const { exp } = Math;

  it('is the softmax of leaky scores over the neighbors and the node itself, in each head', async () => {
    const [first, second] = await attention([1, 1, 1, 1, 0], [0.5, 0], [1, -1]);
    expectClose(first.flat(), [
      ...shared(exp(1.5), exp(2.5), exp(0.2 * -2.5), 0),
      ...shared(exp(2), exp(3), 0, 0),
      ...shared(exp(0.2 * -0.5), 0, exp(0.2 * -4.5), 0),
      ...[0, 0, 0, 1],
    ]);
    expectClose(second[0], shared(exp(0.2 * -1), exp(0.2 * -2), exp(3), 0));
  });

  it('counts a sampled edge for those that it stands for', async () => {
    const [[first]] = await attention([3, 0, 1, 1, 0], [0], [0]);
    expectClose(first, [1 / 4, 3 / 4, 0, 0]);
  });

  it('sums to 1 at every node, and stays with one that is alone, however large the scores', () => {
    const weight = fc.integer({ min: -500, max: 500 });
    return fc.assert(
      fc.asyncProperty(weight, weight, async (receiving, sending) => {
        const [rows] = await attention([1, 1, 1, 1, 0], [receiving], [sending]);
        expectClose(
          rows.map((row) => row.reduce((a, b) => a + b)),
          [1, 1, 1, 1],
        );
        expect(rows[3]).toEqual([0, 0, 0, 1]);
      }),
      { numRuns: 5 },
    );
  });
});

it('gives each relation its own weights, and a node that is alone only its own', async () => {
  const output = await outputOf({ '0/kernel': [10, 100, 1], '0/bias': [0.5] }, (scope) => {
    const convolve = graphConvolutions(
      scope,
      1,
      { layers: 1, width: 1, dropout: 0, residual: true },
      byRelation(2),
    );
    // The first relation has both ties, and the second only that of 0 and 1.
    const weights = [0.5, 1, 0.5, 0, 1, 1, 1, 0, 0, 0];
    const extent = { nodes: [4, 4], edges: [5] };
    return () =>
      convolve(column(1, 2, 3, 4), {
        extent,
        ends: ends(),
        weights: tf.tensor2d(weights, [5, 2]),
        loops: column(1, 1, 1, 1),
      });
  });
  expectClose(output, [25 + 200 + 1.5, 10 + 100 + 2.5, 10 + 3.5, 4.5]);
});

describe('views', () => {
  it('weigh an edge by 1, by its share of the neighbors, or by both degrees', () => {
    const view = undirectedGraph(4, { from: [0, 0], to: [1, 2], weights: [1, 0.5] });
    expect([...counted(view).edges]).toEqual([1, 1, 1, 1]);
    expect([...averaged(view).edges]).toEqual([0.5, 0.5, 1, 1]);
    const [near, far] = [1 / Math.sqrt(2.5 * 2), 0.5 / Math.sqrt(2.5 * 1.5)];
    expectClose(normalizedWeights(view).edges, [near, far, near, far]);
    expectClose(normalizedWeights(view).loops, [1 / 2.5, 1 / 2, 1 / 1.5, 1]);
  });

  it('can each be read back from their overlay, which has no edge twice', () => {
    const view = fc.array(fc.tuple(fc.nat(5), fc.nat(5), fc.integer({ min: 1, max: 9 }))).map((edges) => {
      const [from, to, weights] = [0, 1, 2].map((part) => edges.map((edge) => edge[part]));
      return undirectedGraph(6, { from, to, weights });
    });
    const matrixOf = (graph, weightOf) => {
      const cells = Array(36).fill(0);
      forEachEdge(graph, (node, source, edge) => (cells[6 * node + source] += weightOf(edge)));
      return cells;
    };
    fc.assert(
      fc.property(fc.array(view, { minLength: 1, maxLength: 3 }), (views) => {
        const { graph, edgeInputs, nodeInputs } = overlay(views, normalizedWeights);
        const joint = normalizedWeights(graph).edges;
        expect(Math.max(...matrixOf(graph, () => 1))).toBeLessThanOrEqual(1);
        views.forEach((own, index) => {
          const { edges, loops } = normalizedWeights(own);
          const columnOf = ({ values }) => values.filter((_, cell) => cell % views.length === index);
          expectClose(
            matrixOf(graph, (edge) => joint[edge] * columnOf(edgeInputs)[edge]),
            matrixOf(own, (edge) => edges[edge]),
          );
          expect(columnOf(nodeInputs)).toEqual(loops);
        });
      }),
    );
  });
});

describe('over the steps 1, 2, 3 of one learner and -1, 0, 4 of another', () => {
  const LEARNERS = [
    [1, 2, 3],
    [-1, 0, 4],
  ];
  const steps = () => column(1, -1, 2, 0, 3, 4);
  const sigmoid = (x) => 1 / (1 + Math.exp(-x));
  const lastOf = (weights, cellOf) =>
    outputOf(weights, (scope) => {
      const cell = cellOf(scope, 1, 1);
      return () => lastOutput(cell, 1, steps(), 2);
    });

  it("a convolution reads the same learner's step before and step after", async () => {
    const output = await outputOf({ kernel: [100, 10, 1] }, (scope) => {
      const convolve = convolution(scope, 1, 1);
      return () => convolve(steps(), 2);
    });
    expect(output).toEqual([12, 0, 123, 0, 230, 40]);
  });

  it('a GRU follows its equations', async () => {
    const next = (h, x) => {
      const [reset, keep] = [sigmoid(0.1 * x + 0.3 * h), sigmoid(0.2 * x + 0.4 * h)];
      return keep * h + (1 - keep) * Math.tanh(0.5 * x + 0.6 * reset * h);
    };
    expectClose(
      await lastOf({ 'gates/kernel': [0.1, 0.2, 0.3, 0.4], 'candidate/kernel': [0.5, 0.6] }, gruCell),
      LEARNERS.map((own) => own.reduce(next, 0)),
    );
  });

  it('an LSTM follows its equations', async () => {
    const next = ([h, c], x) => {
      const cell =
        sigmoid(0.2 * x + 0.6 * h + 1) * c + sigmoid(0.1 * x + 0.5 * h) * Math.tanh(0.4 * x + 0.8 * h);
      return [sigmoid(0.3 * x + 0.7 * h) * Math.tanh(cell), cell];
    };
    expectClose(
      await lastOf({ 'gates/kernel': [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8] }, lstmCell),
      LEARNERS.map((own) => own.reduce(next, [0, 0])[0]),
    );
  });
});
