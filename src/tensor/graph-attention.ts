// Graph attention (Veličković et al., 2018): αᵢⱼ = softmaxⱼ LeakyReLU(a · hᵢ + b · hⱼ), over i's neighbors and i itself.
// The paper scores W h, which is linear in h too, so W is folded into a and b. The heads are added, as in its Eq. 6.
import * as tf from '@tensorflow/tfjs';
import type { Gathering } from './graph-convolution.ts';
import { segmentSoftmax, sparseProduct } from './ops.ts';
import { normal } from './scope.ts';

const LEAK = 0.2;
/** Keeps the logarithm of a padding edge's weight finite, and its attention nothing. */
const TINY = 1e-30;

/** An edge's weight is how many edges it stands for: 1, more in a sample, and 0 for padding. */
export function byAttention(heads: number): Gathering {
  return {
    sums: heads,
    layer(scope, inputs) {
      const [receiving, sending] = ['receiving', 'sending'].map((name) =>
        scope.weight(name, [inputs, heads], normal((2 * inputs) ** -0.5)),
      );
      return (x, { own, ends, weights }) => {
        const [rows] = own.shape;
        const loops = tf.tensor2d(
          new Int32Array(2 * rows).map((_, end) => end >> 1),
          [rows, 2],
          'int32',
        );
        const edges = tf.concat([ends, loops]);
        const [receivers, senders] = tf.unstack(edges, 1);
        const sums = own.matMul(receiving()).gather(receivers).add(x.matMul(sending()).gather(senders));
        const scores = sums.mul(LEAK).add(sums.relu().mul(1 - LEAK));
        const logWeights = weights
          .add(TINY)
          .log()
          .pad([[0, rows]])
          .expandDims(1);
        const attention = segmentSoftmax(scores.add(logWeights), receivers, rows);
        return tf.unstack(attention, 1).map((head) => sparseProduct(edges, head, x, rows));
      };
    },
  };
}
