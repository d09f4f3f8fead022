import type { Architecture } from '../architecture.ts';
import type { Preparation } from '../snapshot/stored-learners.ts';
import { settings } from './settings.ts';

export const aMtgcn: Architecture<typeof settings, Preparation> = {
  description:
    'A graph convolutional network over learners who are alike, by a learned mix of three similarities.',
  reads: 'snapshot',
  explainable: true,
  pace: { steps: 125, batchSize: 256, mostEpochs: 20 },
  settings,
  load: () => import('./builder.ts'),
};
