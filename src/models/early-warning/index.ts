import type { Architecture } from '../architecture.ts';
import type { Preparation } from './preparation.ts';
import { settings } from './settings.ts';

export const earlyWarning: Architecture<typeof settings, Preparation> = {
  description:
    "One network that scores any day, from a learner's activity, coursework, resources, peers and other courses, each read against their class.",
  reads: 'sequence',
  readsHistory: true,
  refitsOutsideTest: true,
  pace: { steps: 4000, batchSize: 256, mostEpochs: 24, fewestEpochs: 2 },
  settings,
  load: () => import('./builder.ts'),
};
