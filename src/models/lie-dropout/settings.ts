import { z } from 'zod';
import { choice, classBalance, flag, realNumber, weightDecay, wholeNumber } from '../setting-types.ts';
import { windowSettings } from '../windowed/settings.ts';

export const settings = z.object({
  window: wholeNumber(
    7,
    120,
    30,
    'How many days before the prediction are read one by one. Earlier ones are read only as totals.',
  ),
  ...windowSettings,
  blocks: wholeNumber(1, 6, 2, 'Blocks of dilated convolutions.'),
  heads: wholeNumber(1, 8, 2, 'Attention heads.'),
  headWidth: wholeNumber(1, 128, 16, "The width of a head. Together they are the width of a day's features."),
  embeddingWidth: wholeNumber(1, 512, 128, 'The width of the layer before the classifier.'),
  covariance: flag(
    false,
    "Add the matrix logarithm of each week's covariance to its days. This goes beyond the paper.",
  ),
  dropout: realNumber(0, 0.9, 0.3, 'Dropout before and within the head.'),
  ablation: choice(
    ['none', 'no-lie', 'no-pdc', 'local', 'context'],
    'Raw counts, plain convolutions, or self-attention on only the shallow or only the deep features. For no class weights, set classBalance to 0.',
  ),
  classBalance: classBalance(1),
  weightDecay: weightDecay(1),
});

export type Settings = z.output<typeof settings>;
