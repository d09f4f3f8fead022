import { z } from 'zod';
import type { Architecture } from '../architecture.ts';
import { learningRate, realNumber, weightDecay } from '../setting-types.ts';
import { profileSettings } from '../snapshot/settings.ts';
import type { Preparation } from './builder.ts';

const settings = z.object({
  ...profileSettings,
  ridge: realNumber(0, 1e6, 5, 'The summed loss of all examples adds half this times the squared weights.'),
  learningRate: learningRate(0.03),
  weightDecay: weightDecay(0),
});

export type Settings = z.output<typeof settings>;

export const logistic: Architecture<typeof settings, Preparation> = {
  description: 'A baseline with no graph and no hidden layer: logistic regression on the profile.',
  reads: 'snapshot',
  pace: { steps: 200, batchSize: 512, mostEpochs: 12 },
  settings,
  load: () => import('./builder.ts'),
};
