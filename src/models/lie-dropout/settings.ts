import { z } from 'zod';
import { choice, classBalance, flag, names, realNumber, weightDecay, wholeNumber } from '../setting-types.ts';

export const settings = z.object({
  window: wholeNumber(
    7,
    120,
    30,
    'How many days before the prediction are read one by one. Earlier ones are read only as totals.',
  ),
  eventTypes: wholeNumber(1, 64, 24, 'The most event types that get a channel. The rest share one.'),
  omit: names('Event types to leave out.'),
  blocks: wholeNumber(1, 6, 2, 'Blocks of dilated convolutions.'),
  heads: wholeNumber(1, 8, 2, 'Attention heads.'),
  headWidth: wholeNumber(1, 128, 16, "The width of a head. Together they are the width of a day's features."),
  embeddingWidth: wholeNumber(1, 512, 128, 'The width of the layer before the classifier.'),
  covariance: flag(
    false,
    "Add the matrix logarithm of each week's covariance to its days. This goes beyond the paper.",
  ),
  courseIds: flag(
    true,
    'Learn a vector for each training course. A new course gets none, as training rehearses.',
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
