import { byAttention } from '../../tensor/graph-attention.ts';
import { graphConvolutions } from '../../tensor/graph-convolution.ts';
import { graphBaseline, ONE_MIXED_VIEW } from './graph-baseline.ts';
import type { AttentionSettings } from './settings.ts';
import { counted } from './views.ts';

export const builder = graphBaseline<AttentionSettings>(
  ONE_MIXED_VIEW,
  counted,
  (scope, inputs, settings) => {
    const attend = graphConvolutions(scope, inputs, settings, byAttention(settings.heads));
    return (profiles, [view]) => attend(profiles, view);
  },
);
