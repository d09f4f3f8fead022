import { z } from 'zod';
import { classBalance, flag, learningRate, realNumber, weightDecay, wholeNumber } from '../setting-types.ts';
import { convolutionSettings, linkSettings, profileSettings } from '../snapshot/settings.ts';
import { windowSettings } from '../windowed/settings.ts';

export const relationSettings = z.object({
  ...linkSettings({ threshold: 0.3, neighbors: 16 }),
  ...profileSettings,
  ...convolutionSettings({ width: 128, l2: 0.005, fanout: 8 }),
  learningRate: learningRate(0.01),
  classBalance: classBalance(0.6),
});

export const graphSettings = relationSettings.extend({
  residual: flag(true, "Whether each layer also reads a learner's own row by itself, as A-MTGCN's does."),
});

export const attentionSettings = graphSettings.extend({ heads: wholeNumber(1, 8, 2, 'Attention heads.') });

export const sequenceSettings = z.object({
  window: wholeNumber(7, 366, 30, 'How many days before the prediction are read in order.'),
  stepDays: wholeNumber(1, 28, 1, 'How many days add up to one step of the sequence.'),
  ...windowSettings,
  context: flag(
    true,
    'Whether the totals of the whole course so far are read too, as by the dropout network.',
  ),
  width: wholeNumber(1, 512, 32, 'The width of each convolution, and of the memory.'),
  embeddingWidth: wholeNumber(1, 512, 128, 'The width of the layer before the classifier.'),
  dropout: realNumber(0, 0.9, 0.3, 'Dropout before and within the head.'),
  weightDecay: weightDecay(1),
});

export type RelationSettings = z.output<typeof relationSettings>;
export type GraphSettings = z.output<typeof graphSettings>;
export type AttentionSettings = z.output<typeof attentionSettings>;
export type SequenceSettings = z.output<typeof sequenceSettings>;
