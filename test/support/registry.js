import { ARCHITECTURES } from '../../src/models/registry.ts';

/** These are RGCN and the GRU but for their layers: the same code reads their inputs and packs their shards. */
const VARIANTS = ['GCN', 'GAT', 'MULTI_VIEW', 'CNN', 'LSTM', 'CNN_LSTM'];

/** One architecture for each way of reading learners. A new one is among them unless it is named above. */
export const READERS = Object.keys(ARCHITECTURES).filter((name) => !VARIANTS.includes(name));

const SMALL = { width: 16, headWidth: 4, embeddingWidth: 16, blocks: 1, stepDays: 6, neighbors: 4 };

/** Settings that make a network quick to compile and to train. */
export function smallSettings(name) {
  const { shape } = ARCHITECTURES[name].settings;
  return { shards: 1, ...Object.fromEntries(Object.entries(SMALL).filter(([setting]) => setting in shape)) };
}

export const QUICK_APP_TGN = {
  epochs: 2,
  memoryWidth: 8,
  hiddenWidth: 8,
  keyWidth: 8,
  fusionWidth: 12,
  dictionarySize: 10,
  refit: false,
};
