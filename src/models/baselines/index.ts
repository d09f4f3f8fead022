// The networks that the papers compare theirs with. docs/baselines.md says what each reads.
import type { Architecture } from '../architecture.ts';
import { attentionSettings, graphSettings, relationSettings, sequenceSettings } from './settings.ts';

const onGraphs = {
  reads: 'snapshot',
  explainable: true,
  pace: { steps: 250, batchSize: 256, mostEpochs: 20 },
} as const;
const SEQUENCE_PACE = { steps: 640, batchSize: 256, mostEpochs: 20, fewestEpochs: 2 };

export const gcn: Architecture<typeof graphSettings> = {
  description:
    'A baseline: graph convolutions over learners who are alike, by a fixed mix of three similarities.',
  ...onGraphs,
  settings: graphSettings,
  load: async () => (await import('./gcn.ts')).builder,
};

export const gat: Architecture<typeof attentionSettings> = {
  description:
    'A baseline: graph attention over learners who are alike, by a fixed mix of three similarities.',
  ...onGraphs,
  settings: attentionSettings,
  load: async () => (await import('./gat.ts')).builder,
};

export const rgcn: Architecture<typeof relationSettings> = {
  description: 'A baseline: relational graph convolutions, with each of three similarities as a relation.',
  ...onGraphs,
  settings: relationSettings,
  load: async () => (await import('./rgcn.ts')).builder,
};

export const multiView: Architecture<typeof graphSettings> = {
  description: 'A baseline: the mean of three graph convolutional networks, one for each similarity.',
  ...onGraphs,
  settings: graphSettings,
  load: async () => (await import('./multi-view.ts')).builder,
};

export const cnn: Architecture<typeof sequenceSettings> = {
  description: 'A baseline: convolutions over counts of events by type.',
  reads: 'sequence',
  pace: SEQUENCE_PACE,
  settings: sequenceSettings,
  load: async () => (await import('./cnn.ts')).builder,
};

export const gru: Architecture<typeof sequenceSettings> = {
  description: 'A baseline: a gated recurrent unit over counts of events by type.',
  reads: 'sequence',
  pace: SEQUENCE_PACE,
  settings: sequenceSettings,
  load: async () => (await import('./gru.ts')).builder,
};

export const lstm: Architecture<typeof sequenceSettings> = {
  description: 'A baseline: a long short-term memory over counts of events by type.',
  reads: 'sequence',
  pace: SEQUENCE_PACE,
  settings: sequenceSettings,
  load: async () => (await import('./lstm.ts')).builder,
};

export const cnnLstm: Architecture<typeof sequenceSettings> = {
  description: 'A baseline: a convolution and then a long short-term memory over counts of events by type.',
  reads: 'sequence',
  pace: SEQUENCE_PACE,
  settings: sequenceSettings,
  load: async () => (await import('./cnn-lstm.ts')).builder,
};
