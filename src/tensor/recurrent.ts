import * as tf from '@tensorflow/tfjs';
import { dense, type DenseOptions } from './layers.ts';
import type { Scope } from './scope.ts';

export interface Cell {
  /** The state's width. It starts with the output, which is as wide as the cell. */
  stateWidth: number;
  next(input: tf.Tensor, state: tf.Tensor): tf.Tensor;
}

/** The gated recurrent unit of Cho et al., 2014. */
export function gruCell(scope: Scope, inputs: number, width: number, options: DenseOptions = {}): Cell {
  const gates = dense(scope.child('gates'), inputs + width, 2 * width, { ...options, activation: 'sigmoid' });
  const propose = dense(scope.child('candidate'), inputs + width, width, { ...options, activation: 'tanh' });
  return {
    stateWidth: width,
    next(input, state) {
      const [reset, keep] = tf.split(gates(tf.concat([input, state], 1)), 2, 1);
      const candidate = propose(tf.concat([input, reset.mul(state)], 1));
      return candidate.add(keep.mul(state.sub(candidate)));
    },
  };
}

/** Long short-term memory, with the output and the cell side by side in its state. */
export function lstmCell(scope: Scope, inputs: number, width: number, options: DenseOptions = {}): Cell {
  const gates = dense(scope.child('gates'), inputs + width, 4 * width, options);
  return {
    stateWidth: 2 * width,
    next(input, state) {
      const [output, cell] = tf.split(state, 2, 1);
      const [write, forget, read, candidate] = tf.split(gates(tf.concat([input, output], 1)), 4, 1);
      // Forgetting starts low, so that early gradients reach far back.
      const newCell = forget.add(1).sigmoid().mul(cell).add(write.sigmoid().mul(candidate.tanh()));
      return tf.concat([read.sigmoid().mul(newCell.tanh()), newCell], 1);
    },
  };
}
