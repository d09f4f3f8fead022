import { normalizedWeights } from '../../numeric/graph.ts';
import { graphConvolutions } from '../../tensor/graph-convolution.ts';
import { graphBaseline, ONE_MIXED_VIEW } from './graph-baseline.ts';
import type { GraphSettings } from './settings.ts';

export const builder = graphBaseline<GraphSettings>(
  ONE_MIXED_VIEW,
  normalizedWeights,
  (scope, inputs, settings) => {
    const convolve = graphConvolutions(scope, inputs, settings);
    return (profiles, [view]) => convolve(profiles, view);
  },
);
