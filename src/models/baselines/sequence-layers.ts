// A batch is laid out step by step: (steps × rows) × width. Looking one step back is then a shift by `rows` rows.
import * as tf from '@tensorflow/tfjs';
import { dense } from '../../tensor/layers.ts';
import { shiftRows } from '../../tensor/ops.ts';
import type { Cell } from '../../tensor/recurrent.ts';
import type { Scope } from '../../tensor/scope.ts';

/** A kernel of three steps, and ReLU. Beyond the window's ends lie zeros. */
export function convolution(scope: Scope, inputs: number, width: number) {
  const mix = dense(scope, 3 * inputs, width, { activation: 'relu' });
  return (x: tf.Tensor, rows: number): tf.Tensor =>
    mix(tf.concat([shiftRows(x, rows), x, shiftRows(x, -rows)], 1));
}

/** What `cell` puts out after the last step, from a state of zeros: rows × width. */
export function lastOutput(cell: Cell, width: number, x: tf.Tensor, rows: number): tf.Tensor {
  const steps = tf.unstack(x.reshape([x.shape[0] / rows, rows, -1]));
  const state = steps.reduce((before, step) => cell.next(step, before), tf.zeros([rows, cell.stateWidth]));
  return state.slice([0, 0], [rows, width]);
}
