import { z } from 'zod';
import {
  choice,
  learningRate,
  names,
  patience,
  realNumber,
  weightDecay,
  wholeNumber,
} from '../setting-types.ts';

export const settings = z.object({
  width: wholeNumber(4, 1024, 128, 'The width of the first layer.'),
  embeddingWidth: wholeNumber(2, 512, 64, 'The width of the second, which gives the embedding.'),
  dropout: realNumber(0, 0.9, 0.3, 'Dropout after each layer.'),
  eventTypes: wholeNumber(
    1,
    64,
    24,
    'The most event types that get signals of their own. The rest share some.',
  ),
  omit: names('Event types and attributes to leave out.'),
  ablation: choice(
    [
      'none',
      'no-class',
      'no-kinds',
      'no-coursework',
      'no-resources',
      'no-peers',
      'no-history',
      'no-attributes',
      'no-subject',
    ],
    'A part to leave out: reading against the class, one subject of signals, the attributes, or the vector of a subject.',
  ),
  learningRate: learningRate(0.004),
  weightDecay: weightDecay(0.5),
  patience: patience(24),
});

export type Settings = z.output<typeof settings>;
