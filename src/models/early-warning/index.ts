import type { Architecture } from '../architecture.ts';
import type { Preparation } from './preparation.ts';
import { settings } from './settings.ts';

export const earlyWarning: Architecture<typeof settings, Preparation> = {
  description:
    "A small ensemble that scores any day, from a learner's activity, coursework, resources, peers and other courses, each read against their class.",
  reads: 'sequence',
  readsHistory: true,
  pace: { steps: 1600, batchSize: 256, mostEpochs: 12, fewestEpochs: 2 },
  settings,
  load: () => import('./builder.ts'),
};
