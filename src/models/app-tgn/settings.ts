import { z } from 'zod';
import { choice, names, realNumber, wholeNumber } from '../setting-types.ts';

export const settings = z.object({
  ablation: choice(
    ['none', 'app-gs', 'app-ltl', 'app-gru', 'app-tgn1'],
    "The paper's variants: no dictionary (app-gs), no attention over it (app-ltl), no graph (app-gru), no filters (app-tgn1).",
  ),
  nodes: choice(['types', 'sites'], 'Whether a node is an activity type or one resource.'),
  nodeCount: wholeNumber(1, 64, 7, 'How many nodes: those that the most training learners used.'),
  omit: names('Activity types to leave out altogether. No other type takes their place.'),
  // A node's days within a window are the bits of one integer.
  window: wholeNumber(1, 30, 6, 'Days between memory updates.'),
  memory: choice(['gru', 'lstm'], 'The memory updater.'),
  pooling: choice(['mean', 'max'], "How the nodes' memories are pooled."),
  memoryWidth: wholeNumber(1, 256, 32, "The width of a node's memory."),
  hiddenWidth: wholeNumber(1, 256, 32, 'The width inside each three-layer MLP.'),
  dictionarySize: wholeNumber(1, 2000, 300, 'Centroids in the dictionary (N), at most the distinct rows.'),
  heads: wholeNumber(1, 8, 3, 'Attention heads over the dictionary.'),
  keyWidth: wholeNumber(1, 256, 100, 'The width of each head (Dk).'),
  fusionWidth: wholeNumber(1, 512, 100, 'The width of the fused representation, which is the embedding.'),
  dropout: realNumber(0, 0.9, 0, 'Dropout on the pooled memory.'),
});

export type Settings = z.output<typeof settings>;
