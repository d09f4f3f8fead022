import * as tf from '@tensorflow/tfjs';
import { byRelation, graphConvolutions } from '../../tensor/graph-convolution.ts';
import { A_VIEW_A_METRIC, graphBaseline } from './graph-baseline.ts';
import { averaged } from './views.ts';

export const builder = graphBaseline(A_VIEW_A_METRIC, averaged, (scope, inputs, settings) => {
  const relations = byRelation(A_VIEW_A_METRIC.length);
  const convolve = graphConvolutions(scope, inputs, { ...settings, residual: true }, relations);
  return (profiles, views) => {
    const weights = views.map((view) => view.weights);
    return convolve(profiles, { ...views[0], weights: tf.stack(weights, 1) });
  };
});
