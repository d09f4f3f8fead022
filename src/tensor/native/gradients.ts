// Gradients that use TensorFlow's fused ops, where TF.js would spell each out in several passes over memory.
import * as tf from '@tensorflow/tfjs';
import { nativeOp } from './tracer.ts';

function fromOutput(kernelName: string, op: string, outputFirst: boolean): tf.GradConfig {
  return {
    kernelName,
    outputsToSave: [true],
    gradFunc: (dy, [y]) => ({ x: () => nativeOp(op, outputFirst ? [y, one(dy)] : [one(dy), y]) }),
  };
}

/** Spreads the gradient of a reduction back over the reduced axes. */
function spread(dy: tf.Tensor, x: tf.Tensor, attrs: tf.NamedAttrMap): tf.Tensor {
  const axes = tf.util.parseAxisParam(attrs.axis as number | number[], x.shape);
  const kept = dy.reshape(x.shape.map((size, axis) => (axes.includes(axis) ? 1 : size)));
  return nativeOp('BroadcastTo', [kept, tf.tensor1d(x.shape, 'int32')]);
}

const GRADIENTS: tf.GradConfig[] = [
  fromOutput(tf.Sigmoid, 'SigmoidGrad', true),
  fromOutput(tf.Tanh, 'TanhGrad', true),
  fromOutput(tf.Relu, 'ReluGrad', false),
  {
    kernelName: tf.Sum,
    inputsToSave: ['x'],
    gradFunc: (dy, [x], attrs) => ({ x: () => spread(one(dy), x, attrs) }),
  },
  {
    kernelName: tf.Mean,
    inputsToSave: ['x'],
    gradFunc: (dy, [x], attrs) => ({ x: () => spread(one(dy).mul(one(dy).size / x.size), x, attrs) }),
  },
  {
    kernelName: tf.GatherV2,
    inputsToSave: ['x', 'indices'],
    gradFunc: (dy, [x, indices], attrs) => {
      const { axis, batchDims } = attrs as unknown as tf.GatherV2Attrs;
      if (axis !== 0 || batchDims !== 0) throw new Error('Only a gather of rows has a compiled gradient.');
      return {
        x: () => nativeOp('UnsortedSegmentSum', [one(dy), indices, tf.scalar(x.shape[0], 'int32')]),
        indices: () => indices,
      };
    },
  },
  // TF.js hands over a lone output's gradient bare, where its own two of these expect a list.
  {
    kernelName: tf.SplitV,
    gradFunc: (dy, _saved, { axis }) => ({ x: () => tf.concat([dy].flat(), axis as number) }),
  },
  {
    kernelName: tf.Unpack,
    gradFunc: (dy, _saved, { axis }) => ({ value: () => tf.stack([dy].flat(), axis as number) }),
  },
  {
    // TensorFlow's gather refuses a negative segment, where TF.js would quietly drop its row.
    kernelName: tf.UnsortedSegmentSum,
    inputsToSave: ['segmentIds'],
    gradFunc: (dy, [segmentIds]) => ({ x: () => one(dy).gather(segmentIds) }),
  },
];

function one(dy: tf.Tensor | tf.Tensor[]): tf.Tensor {
  return dy as tf.Tensor;
}

/** TF.js keeps one table of gradients for all backends, so ours are in it only while `record` runs. */
export function withNativeGradients<Result>(record: () => Result): Result {
  const stock = GRADIENTS.map(({ kernelName }) => tf.getGradient(kernelName));
  GRADIENTS.forEach(replaceGradient);
  try {
    return record();
  } finally {
    stock.forEach(replaceGradient);
  }
}

function replaceGradient(gradient: tf.GradConfig): void {
  tf.unregisterGradient(gradient.kernelName);
  tf.registerGradient(gradient);
}
