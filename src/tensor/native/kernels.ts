// Replacements for stock kernels that cannot be traced, or that trace into needless work.
import * as tf from '@tensorflow/tfjs';
import type { Port } from '../../runtime/tensorflow/c-api.ts';
import { BACKEND, nativeOp, portOf, tensorAt } from './tracer.ts';

type Kernel<Attrs> = (inputs: Record<string, tf.Tensor>, attrs: Attrs) => tf.Tensor;

/** What each reshape was made from. TF.js reshapes around every product, and most of these cancel out. */
const reshapeSources = new WeakMap<Port, { port: Port; shape: number[] }>();

const reshape: Kernel<tf.ReshapeAttrs> = ({ x }, attrs) => {
  const shape = tf.util.inferFromImplicitShape(attrs.shape, x.size);
  const source = reshapeSources.get(portOf(x)) ?? { port: portOf(x), shape: x.shape };
  const original = tensorAt(source.port, source.shape);
  if (tf.util.arraysEqual(source.shape, shape)) return original;
  const reshaped = nativeOp('Reshape', [original, tf.tensor1d(shape, 'int32')], {}, shape);
  reshapeSources.set(portOf(reshaped), source);
  return reshaped;
};

const matMul: Kernel<tf.BatchMatMulAttrs> = ({ a, b }, { transposeA, transposeB }) => {
  if (a.rank > 2 || b.rank > 2) {
    return nativeOp('BatchMatMulV2', [a, b], { adj_x: { bool: transposeA }, adj_y: { bool: transposeB } });
  }
  return nativeOp('MatMul', [a, b], { transpose_a: { bool: transposeA }, transpose_b: { bool: transposeB } });
};

/** The stock kernel checks the indices in JavaScript. */
const gather: Kernel<tf.GatherV2Attrs> = ({ x, indices }, { axis, batchDims }) =>
  nativeOp('GatherV2', [x, indices, tf.scalar(axis, 'int32')], { batch_dims: { int: batchDims } });

const KERNELS: Record<string, Kernel<never>> = {
  [tf.Reshape]: reshape,
  [tf.BatchMatMul]: matMul,
  [tf.GatherV2]: gather,
};

for (const [kernelName, kernel] of Object.entries(KERNELS)) {
  tf.unregisterKernel(kernelName, BACKEND);
  tf.registerKernel({
    kernelName,
    backendName: BACKEND,
    kernelFunc: ({ inputs, attrs }) => kernel(inputs as Record<string, tf.Tensor>, attrs as never),
  });
}
