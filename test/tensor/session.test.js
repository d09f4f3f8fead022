import * as tf from '@tensorflow/tfjs';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/numeric/random.ts';
import { floats } from '../../src/tensor/inputs.ts';
import { nativeOp } from '../../src/tensor/native/tracer.ts';
import { ones, Scope } from '../../src/tensor/scope.ts';
import { TrainingStep } from '../../src/tensor/training-step.ts';
import { cpu, NO_DECAY, withSession } from '../support/reference.js';

it('runs on the native TensorFlow, and names the device from its list', () => {
  expect(cpu.api.TF_Version()).toMatch(/^2\.18\./);
  expect(cpu).toMatchObject({ name: 'CPU:0', isGpu: false });
});

it('shares weights among the graphs of one session, and not between sessions', async () => {
  const scope = new Scope();
  const weight = scope.weight('w', [1], ones);
  const read = async (session) => (await session.compile({}, () => ({ w: weight() }))({})).w[0];
  await withSession(scope, (trained) =>
    withSession(scope, async (untouched) => {
      await (
        await TrainingStep.compile(trained, {}, () => ({ loss: weight().sum() }), NO_DECAY)
      ).run([{}], 0.25);
      expect(await read(trained)).toBeCloseTo(0.75);
      expect(await read(untouched)).toBe(1);
    }),
  );
});

describe('refuses, rather than freezing a value or falling back to JavaScript,', () => {
  const compiling = (compute) =>
    withSession(new Scope(), async (session) =>
      session.compile({ x: floats(4) }, ({ x }) => ({ y: compute(x) })),
    );

  it.each([
    ['a step that reads a tensor', (x) => x.mul(x.sum().dataSync()[0]), 'reads a computed tensor'],
    ["TF.js's own dropout", (x) => tf.dropout(x, 0.5), 'Use Scope.uniform'],
    ['an op with no native kernel', (x) => tf.searchSorted(x, x), "not registered for backend 'tensorflow'"],
    ['a shape that depends on the data', (x) => nativeOp('Unique', [x]), 'Pad and mask'],
  ])('%s', async (_name, compute, message) => {
    await expect(compiling(compute)).rejects.toThrow(message);
  });

  it('an op outside any step', () => {
    expect(() => tf.add(1, 2)).toThrow('outside a compiled step');
  });
});

it('refuses a feed of the wrong size or type', () =>
  withSession(new Scope(), async (session) => {
    const run = session.compile({ x: floats(2, 2) }, ({ x }) => ({ y: x.neg() }));
    await expect(run({ x: new Float32Array(3) })).rejects.toThrow('x must be float32 of shape [2, 2]');
    await expect(run({ x: new Int32Array(4) })).rejects.toThrow('x must be float32');
  }));

it("refuses another network's weights", async () => {
  const [wide, tall] = [
    [1, 2],
    [2, 1],
  ].map((shape) => {
    const scope = new Scope();
    scope.weight('w', shape, ones);
    return scope;
  });
  await expect(withSession(wide, async () => null, tall.initialValues(new Random(1)))).rejects.toThrow(
    'another network',
  );
});
