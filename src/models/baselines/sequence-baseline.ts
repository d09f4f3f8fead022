import type * as tf from '@tensorflow/tfjs';
import { batchNorm } from '../../tensor/layers.ts';
import { Scope } from '../../tensor/scope.ts';
import type { Builder, Plan } from '../architecture.ts';
import { windowViewer } from '../views/windows.ts';
import { windowHead } from '../windowed/head.ts';
import { type Preparation, prepare } from '../windowed/preparation.ts';
import { readingWindows, windowPlanner, type WindowShapes } from '../windowed/reading.ts';
import { channelCountOf, stepCountOf } from '../windowed/windows.ts';
import type { SequenceSettings } from './settings.ts';

/** Declares layers, and returns what reads a batch of windows, which is (steps × rows) × channels. */
type Encoder = (
  scope: Scope,
  channels: number,
  settings: SequenceSettings,
) => (windows: tf.Tensor, rows: number) => tf.Tensor;

/**
 * The dropout network's inputs and head, with another encoder between them. That gives either rows × `width` for the
 * last step, or (steps × rows) × `width` for every step.
 */
export function sequenceBaseline(
  gives: 'last step' | 'every step',
  encoder: Encoder,
): Builder<SequenceSettings, Preparation> {
  return {
    prepare,
    build(preparation, settings, classCount) {
      const [scope, steps, channels] = [new Scope(), stepCountOf(settings), channelCountOf(preparation)];
      const normalize = batchNorm(scope.child('days'), channels);
      const encode = encoder(scope.child('encoder'), channels, settings);
      const head = windowHead(
        scope,
        preparation,
        { ...settings, steps: gives === 'every step' ? steps : 1 },
        classCount,
      );
      const planWindows = windowPlanner(preparation, settings);
      return {
        scope,
        ...readingWindows(preparation),
        viewer: () => windowViewer(preparation, settings),
        plan(questions, shardSize): Plan<WindowShapes> {
          const windows = planWindows(questions, shardSize);
          return {
            ...windows,
            forward: (inputs) =>
              head(encode(normalize(inputs.days, inputs.mask.tile([steps, 1])), windows.rows), inputs),
          };
        },
      };
    },
  };
}
