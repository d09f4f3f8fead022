import * as tf from '@tensorflow/tfjs';
import { type Metric, METRICS } from '../../domain/similarity.ts';
import type { Adjacency } from '../../tensor/graph-convolution.ts';
import { Scope } from '../../tensor/scope.ts';
import type { Builder } from '../architecture.ts';
import { graphNetwork } from '../snapshot/graph-network.ts';
import { forget, type Preparation, prepare } from '../snapshot/stored-learners.ts';
import type { RelationSettings } from './settings.ts';
import { viewLinker, type Weighing } from './views.ts';

export const ONE_MIXED_VIEW: Metric[][] = [[...METRICS]];
export const A_VIEW_A_METRIC: Metric[][] = METRICS.map((metric) => [metric]);

/** Declares layers, and returns what takes nodes × inputs, with the neighborhood in each view, to targets × `width`. */
type Encoder<Settings> = (
  scope: Scope,
  inputs: number,
  settings: Settings,
) => (profiles: tf.Tensor, views: Adjacency[]) => tf.Tensor;

/** A network that reads profiles and links new learners as A-MTGCN does, on graphs that are not learned. */
export function graphBaseline<Settings extends RelationSettings>(
  views: Metric[][],
  weigh: Weighing,
  encoder: Encoder<Settings>,
): Builder<Settings, Preparation> {
  return {
    prepare,
    forget,
    build(preparation, settings, classCount) {
      const scope = new Scope();
      const encode = encoder(scope.child('convolutions'), preparation.stored.profiles.width, settings);
      return graphNetwork(scope, preparation.columns, settings, classCount, {
        graphOf: viewLinker(preparation, settings, views, weigh),
        relations: views.map((metrics) => (metrics.length > 1 ? 'SIMILAR_TO' : metrics[0].toUpperCase())),
        embed(profiles, { extent, ends, weights, edgeInputs, nodeInputs }) {
          const loops = tf.split(nodeInputs, views.length, 1);
          const inViews = tf.unstack(edgeInputs, 1).map((multiples, view) => ({
            extent,
            ends,
            weights: weights.mul(multiples),
            loops: loops[view],
          }));
          return encode(profiles, inViews);
        },
      });
    },
  };
}
