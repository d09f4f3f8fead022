import type { Architecture } from '../architecture.ts';
import type { Preparation } from '../windowed/preparation.ts';
import { settings } from './settings.ts';

export const lieDropout: Architecture<typeof settings, Preparation> = {
  description: 'Dilated convolutions and cross attention over the logarithms of daily event counts.',
  reads: 'sequence',
  balancesOnlyTraining: true,
  pace: { steps: 640, batchSize: 256, mostEpochs: 20, fewestEpochs: 2 },
  settings,
  load: () => import('./builder.ts'),
};
