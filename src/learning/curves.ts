// The curves of probabilities against what came true: ROC, precision and recall, and reliability.
import type { ReliabilityBin, RocPoint } from '../domain/model.ts';

/** For each prediction, the probability given to one event, and 1 if it came true. */
export interface Forecast {
  chances: Float64Array;
  truths: Uint8Array;
}

const BINS = 10;
/** A ROC point is kept each time that its two rates have together risen by this much. */
const ROC_STEP = 0.05;

export function forecastOf<Item>(
  items: Item[],
  chanceOf: (item: Item) => number,
  cameTrue: (item: Item) => boolean,
): Forecast {
  const forecast = { chances: new Float64Array(items.length), truths: new Uint8Array(items.length) };
  items.forEach((item, row) => {
    forecast.chances[row] = chanceOf(item);
    forecast.truths[row] = Number(cameTrue(item));
  });
  return forecast;
}

/** The chances given to what came true, and to the rest, each ascending. */
function sortedSides({ chances, truths }: Forecast): Float64Array[] {
  return [1, 0].map((truth) => chances.filter((_, row) => truths[row] === truth).sort());
}

/** Lowers a threshold through every chance. Ties count half in the AUC. Null where all or none came true. */
export function curvesOf(
  forecast: Forecast,
): { auc: number; averagePrecision: number; roc: RocPoint[] } | null {
  const [cases, others] = sortedSides(forecast);
  if (cases.length === 0 || others.length === 0) return null;
  const roc = [{ threshold: 1, falseAlarmRate: 0, recall: 0 }];
  const next = (side: Float64Array, taken: number) => side.at(-1 - taken) ?? -Infinity;
  let [hits, alarms, wins, precisions, drawn] = [0, 0, 0, 0, 0];
  while (hits < cases.length || alarms < others.length) {
    const threshold = Math.max(next(cases, hits), next(others, alarms));
    if (Number.isNaN(threshold)) return null;
    const [hitsBefore, alarmsBefore] = [hits, alarms];
    while (next(cases, hits) === threshold) hits += 1;
    while (next(others, alarms) === threshold) alarms += 1;
    wins += ((alarms - alarmsBefore) * (hits + hitsBefore)) / 2;
    precisions += ((hits - hitsBefore) * hits) / (hits + alarms);

    const [falseAlarmRate, recall] = [alarms / others.length, hits / cases.length];
    if (falseAlarmRate + recall < Math.min(2, drawn + ROC_STEP)) continue;
    drawn = falseAlarmRate + recall;
    roc.push({ threshold, falseAlarmRate, recall });
  }
  return { auc: wins / (cases.length * others.length), averagePrecision: precisions / cases.length, roc };
}

/** Ascending, without the empty bins. */
export function reliabilityOf({ chances, truths }: Forecast): ReliabilityBin[] {
  const bins = Array.from({ length: BINS }, () => ({ count: 0, promised: 0, observed: 0 }));
  chances.forEach((chance, row) => {
    const bin = bins[Math.min(BINS - 1, Math.floor(chance * BINS) || 0)];
    bin.count += 1;
    bin.promised += chance;
    bin.observed += truths[row];
  });
  return bins
    .filter(({ count }) => count > 0)
    .map(({ count, promised, observed }) => ({
      count,
      promised: promised / count,
      observed: observed / count,
    }));
}
