import { normalizedWeights } from '../../numeric/graph.ts';
import { graphConvolutions } from '../../tensor/graph-convolution.ts';
import { addAll } from '../../tensor/ops.ts';
import { A_VIEW_A_METRIC, graphBaseline } from './graph-baseline.ts';
import type { GraphSettings } from './settings.ts';

export const builder = graphBaseline<GraphSettings>(
  A_VIEW_A_METRIC,
  normalizedWeights,
  (scope, inputs, settings) => {
    const networks = A_VIEW_A_METRIC.map(([metric]) =>
      graphConvolutions(scope.child(metric), inputs, settings),
    );
    return (profiles, views) =>
      addAll(networks.map((convolve, view) => convolve(profiles, views[view]))).div(networks.length);
  },
);
