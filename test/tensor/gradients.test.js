import * as tf from '@tensorflow/tfjs';
import { describe, expect, it } from 'vitest';
import { floats, indices } from '../../src/tensor/inputs.ts';
import { batchNorm, mlp } from '../../src/tensor/layers.ts';
import { attend, segmentSoftmax, segmentSum, stopGradient } from '../../src/tensor/ops.ts';
import { gruCell, lstmCell } from '../../src/tensor/recurrent.ts';
import { normal, Scope } from '../../src/tensor/scope.ts';
import { expectClose, expectSameGradients, randomFloats, withSession } from '../support/reference.js';

const shapes = { x: floats(6, 4), segments: indices(6), mask: floats(6, 1) };
const feed = {
  x: randomFloats(24),
  segments: Int32Array.of(2, 0, 2, 2, 0, 3),
  mask: Float32Array.of(1, 1, 1, 1, 0, 0),
};

function twoSteps(makeCell) {
  return (scope) => {
    const cell = makeCell(scope, 4, 3);
    return (h) => cell.next(h.square(), cell.next(h, tf.zeros([6, cell.stateWidth])));
  };
}

const CASES = {
  'an MLP': (scope) => mlp(scope, [4, 5, 3], { activation: 'sigmoid' }),
  'a GRU': twoSteps(gruCell),
  'an LSTM': twoSteps(lstmCell),
  'masked batch norm': (scope) => {
    const normalize = batchNorm(scope, 4);
    return (h, { mask }) => normalize(h, mask).tanh().mul(mask);
  },
  'a gather with repeats':
    () =>
    (h, { segments }) =>
      h.gather(segments),
  'a segment sum with an empty segment':
    () =>
    (h, { segments }) =>
      segmentSum(h, segments, 5),
  'a segment softmax':
    () =>
    (h, { segments }) =>
      segmentSoftmax(h, segments, 4),
  attention:
    () =>
    (h, { x }) =>
      attend(h, h.mul(x), h.tanh()),
  'products of batches': () => (h) => h.reshape([2, 3, 4]).matMul(h.reshape([2, 3, 4]), false, true),
  'reductions along each axis': () => (h) => h.sub(h.mean(0)).mul(h.sum(1, true)).add(h.max(0)),
  'a stopped gradient': () => (h) => h.mul(stopGradient(h)),
};

describe.each(Object.entries(CASES))('%s', (_name, build) => {
  it('has the loss and the gradients of the pure-JS backend', async () => {
    const scope = new Scope();
    const mix = scope.weight('mix', [4, 4], normal(0.7));
    const layer = build(scope);
    const loss = (inputs) => {
      const output = layer(inputs.x.matMul(mix()), inputs);
      return output.mul(tf.tensor(randomFloats(output.size, 3), output.shape)).sum();
    };
    const gradients = await expectSameGradients(scope, shapes, feed, loss);
    for (const gradient of Object.values(gradients)) expect(gradient.some((value) => value !== 0)).toBe(true);
  });
});

it('takes gradients of inputs, and stops them where asked', () =>
  withSession(new Scope(), async (session) => {
    const run = session.compile({ x: floats(3) }, ({ x }) => ({
      slope: tf.grad((input) => input.square().mul(stopGradient(input)).sum())(x),
    }));
    expectClose((await run({ x: Float32Array.of(1, 2, 3) })).slope, [2, 8, 18]);
  }));

it('keeps softmaxes finite for scores far apart', () =>
  withSession(new Scope(), async (session) => {
    const run = session.compile({ x: floats(3, 1), segments: indices(3) }, ({ x, segments }) => ({
      shares: segmentSoftmax(x, segments, 2),
      attended: attend(x, x, x),
    }));
    const { shares, attended } = await run({
      x: Float32Array.of(1000, -1000, -2000),
      segments: Int32Array.of(0, 0, 1),
    });
    expect([...shares]).toEqual([1, 0, 1]);
    expect([...attended]).toEqual([1000, -2000, -2000]);
  }));

it('differentiates a split and an unstack into one part', () =>
  withSession(new Scope(), async (session) => {
    const whole = (x) =>
      tf
        .unstack(tf.split(x, 1, 1)[0])[0]
        .square()
        .sum();
    const run = session.compile({ x: floats(1, 2) }, ({ x }) => ({ slope: tf.grad(whole)(x) }));
    expectClose((await run({ x: Float32Array.of(1, 2) })).slope, [2, 4]);
  }));
