import type { Metrics, Model } from '../../src/domain/model.ts';
import { mean } from '../../src/numeric/statistics.ts';
import path from 'node:path';
import { withZip } from '../../src/runtime/zip.ts';
import type { Bench } from './benchmark.ts';

/** The seven files, in a folder, as the peers read them. */
export async function unpackOulad(bench: Bench): Promise<string> {
  const folder = await bench.newFolder();
  await withZip(bench.data('oulad.zip'), async (entries) => {
    for (const entry of entries) await entry.extractTo(path.join(folder, path.basename(entry.name)));
  });
  return folder;
}

export const WARNING_DAYS = [14, 28, 56, 112];

export function metricsAt({ metricsByDay }: Pick<Model, 'metricsByDay'>, day: number): Metrics {
  return metricsByDay.filter((entry) => entry.day === day)[0].metrics;
}

export function meanAuc(model: Pick<Model, 'metricsByDay'>): number {
  return mean(WARNING_DAYS.map((day) => metricsAt(model, day).auc ?? NaN));
}
