// Runs model code on TF.js's pure-JavaScript backend, with TF.js's own gradients: what compiled steps must agree with.
import * as tf from '@tensorflow/tfjs';
import { expect } from 'vitest';
import { Random } from '../../src/numeric/random.ts';
import { sizeOf } from '../../src/tensor/inputs.ts';
import { openProcessor } from '../../src/tensor/processor.ts';
import { Session } from '../../src/tensor/session.ts';
import { TrainingStep } from '../../src/tensor/training-step.ts';
import { ignore } from './scratch.js';

export const cpu = await openProcessor('CPU', ignore);

export const withSession = (scope, use, values = scope.initialValues(new Random(1))) =>
  Session.with(cpu, scope, values, use);

export const NO_DECAY = { weightDecay: 0, seed: 1 };

/** The loss, and its gradient for each weight. */
async function referenceGradients(scope, { values }, shapes, feed, loss) {
  await tf.setBackend('cpu');
  try {
    let offset = 0;
    const tensors = new Map(
      scope.variables.map((variable) => [
        variable,
        tf.tensor(values.slice(offset, (offset += sizeOf(variable.shape))), variable.shape),
      ]),
    );
    const inputs = Object.fromEntries(
      Object.entries(shapes).map(([name, { shape, type }]) => [name, tf.tensor(feed[name], shape, type)]),
    );
    const weights = scope.variables.filter(({ trainable }) => trainable);
    const pass = { training: true, read: (variable) => tensors.get(variable), assign: ignore };
    const { value, grads } = tf.valueAndGrads(() => scope.during(pass, () => loss(inputs)))(
      weights.map(pass.read),
    );
    return {
      loss: value.dataSync()[0],
      gradients: Object.fromEntries(weights.map(({ name }, index) => [name, grads[index].dataSync()])),
    };
  } finally {
    await tf.setBackend('tensorflow');
  }
}

/** Checks a compiled step's loss and gradients against the reference, and returns the gradients. */
export async function expectSameGradients(scope, shapes, feed, loss) {
  const initial = scope.initialValues(new Random(1));
  // Biases start at zero, which would put every padding row exactly on ReLU's corner.
  const jitter = new Random(2);
  const values = { ...initial, values: initial.values.map((value) => value + 0.05 * jitter.normal()) };
  const expected = await referenceGradients(scope, values, shapes, feed, loss);
  return withSession(
    scope,
    async (session) => {
      const step = await TrainingStep.compile(
        session,
        shapes,
        (inputs) => ({ loss: loss(inputs) }),
        NO_DECAY,
      );
      const gradients = await step.gradients(feed);
      expectClose([(await step.run([feed], 0)).loss], [expected.loss], 'loss');
      for (const [name, gradient] of Object.entries(expected.gradients))
        expectClose(gradients[name], gradient, name);
      return gradients;
    },
    values,
  );
}

/** Equal to within float32's rounding, relative to the largest value. */
export function expectClose(actual, expected, title = 'values') {
  expect(actual.length, title).toBe(expected.length);
  const scale = Math.max(1e-4, ...Array.from(expected, Math.abs));
  const worst = Math.max(0, ...Array.from(expected, (value, index) => Math.abs(value - actual[index])));
  expect(worst / scale, title).toBeLessThan(1e-3);
}

export function randomFloats(count, seed = 1) {
  const random = new Random(seed);
  return Float32Array.from({ length: count }, () => random.normal());
}
