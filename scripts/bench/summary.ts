import type { Model } from '../../src/domain/model.ts';
import { mean } from '../../src/numeric/statistics.ts';
import type { Measurement } from './benchmark.ts';
import type { Train } from './imported.ts';

export const SEEDS = [1, 2, 3, 4, 5];

export async function overSeeds(train: Train, options: string[], seeds: number[]): Promise<Model[]> {
  const runs: Model[] = [];
  for (const seed of seeds) runs.push(await train(...options, '--seed', String(seed)));
  return runs;
}

export function summary(name: string, runs: Pick<Model, 'metrics'>[]): Measurement {
  const figures = (['auc', 'macroF1', 'weightedF1', 'accuracy', 'brier', 'ece'] as const).map((figure) => [
    figure,
    mean(runs.map(({ metrics }) => metrics[figure] ?? NaN)),
  ]);
  return {
    name,
    ratio: null,
    tested: runs[0].metrics.count,
    seeds: runs.length,
    ...(Object.fromEntries(figures) as Record<string, number>),
    lowestAuc: Math.min(...runs.map(({ metrics }) => metrics.auc ?? NaN)),
    lowestMacroF1: Math.min(...runs.map(({ metrics }) => metrics.macroF1)),
  };
}
