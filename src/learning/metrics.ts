import { inBatches } from '../domain/batches.ts';
import type { Metrics } from '../domain/model.ts';
import { type Classes, likeliest, riskAt } from '../domain/scoring.ts';
import { mean, sum } from '../numeric/statistics.ts';
import { curvesOf, type Forecast, forecastOf, reliabilityOf } from './curves.ts';

/** A prediction beside the truth. */
export interface Judged {
  label: number;
  probabilities: ArrayLike<number>;
}

export interface ClassScores {
  label: string;
  /** How many were in the class, and how many were labelled with it. */
  actual: number;
  predicted: number;
  precision: number;
  recall: number;
  f1: number;
}

export function measure(judged: Judged[], labeling: Classes): Metrics {
  const { classes, adverseCount, decisionWeights } = labeling;
  const confusion = new Array<number>(classes.length ** 2).fill(0);
  for (const { label, probabilities } of judged)
    confusion[label * classes.length + likeliest(probabilities, decisionWeights)] += 1;

  const byClass = scoresByClass({ classes, confusion });
  const seen = byClass.filter(({ actual, predicted }) => actual + predicted > 0);
  const averaged = (score: 'precision' | 'recall' | 'f1') => mean(seen.map((each) => each[score]));
  const { precision, recall, f1 } =
    adverseCount > 0
      ? scoresOf(confusion, classes.length, (label) => isAdverse(label, labeling))
      : { precision: averaged('precision'), recall: averaged('recall'), f1: averaged('f1') };

  const forecasts = rankedForecasts(judged, labeling);
  const curves = forecasts.flatMap((forecast) => curvesOf(forecast) ?? []);
  return {
    count: judged.length,
    auc: curves.length > 0 ? mean(curves.map(({ auc }) => auc)) : null,
    accuracy: sum(classes.map((_, label) => confusion[label * (classes.length + 1)])) / judged.length,
    macroF1: averaged('f1'),
    weightedF1: sum(byClass.map((each) => each.f1 * each.actual)) / judged.length,
    brier: mean(judged.map((each) => squaredErrorOf(each, labeling))),
    ...calibrationErrorOf(judged, labeling, forecasts),
    averagePrecision: curves.length > 0 ? mean(curves.map((each) => each.averagePrecision)) : null,
    roc: forecasts.length === 1 ? (curves.at(0)?.roc ?? []) : [],
    precision,
    recall,
    f1,
    confusion,
    classes,
  };
}

export function isAdverse(label: number, { classes, adverseCount }: Classes): boolean {
  return label >= classes.length - adverseCount;
}

/** What an AUC is taken of: the risk, else each class against the rest. Of two classes, one says it all. */
export function rankedForecasts(judged: Judged[], labeling: Classes): Forecast[] {
  const { classes, adverseCount } = labeling;
  if (adverseCount === 0 && classes.length > 2) {
    return classes.map((_, own) =>
      forecastOf(
        judged,
        ({ probabilities }) => probabilities[own],
        ({ label }) => label === own,
      ),
    );
  }
  const ranked = { classes, adverseCount: adverseCount || 1 };
  return [
    forecastOf(
      judged,
      ({ probabilities }) => riskAt(probabilities, 0, ranked) ?? NaN,
      ({ label }) => isAdverse(label, ranked),
    ),
  ];
}

/** Of the risk, which is then the one ranked forecast, or else of the likeliest class. */
export function calibrationErrorOf(
  judged: Judged[],
  { adverseCount }: Classes,
  ranked: Forecast[],
): Pick<Metrics, 'ece' | 'reliability'> {
  const reliability = reliabilityOf(adverseCount > 0 ? ranked[0] : topClassForecast(judged));
  const gaps = reliability.map(({ count, promised, observed }) => count * Math.abs(promised - observed));
  return { reliability, ece: sum(gaps) / judged.length };
}

function topClassForecast(judged: Judged[]): Forecast {
  return forecastOf(
    judged,
    ({ probabilities }) => probabilities[likeliest(probabilities)],
    ({ label, probabilities }) => label === likeliest(probabilities),
  );
}

/** One prediction's part in the Brier score. Halved, the sum over classes runs from 0 to 1 as a risk's error does. */
export function squaredErrorOf({ label, probabilities }: Judged, labeling: Classes): number {
  const risk = riskAt(probabilities, 0, labeling);
  if (risk !== null) return (risk - Number(isAdverse(label, labeling))) ** 2;
  return sum(labeling.classes.map((_, own) => (probabilities[own] - Number(own === label)) ** 2)) / 2;
}

export function confusionRows({ classes, confusion }: Pick<Metrics, 'classes' | 'confusion'>): number[][] {
  return [...inBatches(confusion, classes.length)];
}

export function scoresByClass({ classes, confusion }: Pick<Metrics, 'classes' | 'confusion'>): ClassScores[] {
  return classes.map((label, own) => ({
    label,
    ...scoresOf(confusion, classes.length, (other) => other === own),
  }));
}

/** Of some classes taken as one, against the rest. */
function scoresOf(
  confusion: number[],
  classCount: number,
  isMember: (label: number) => boolean,
): Omit<ClassScores, 'label'> {
  let [hits, actual, predicted] = [0, 0, 0];
  confusion.forEach((count, cell) => {
    const [isActual, isPredicted] = [isMember(Math.floor(cell / classCount)), isMember(cell % classCount)];
    if (isActual) actual += count;
    if (isPredicted) predicted += count;
    if (isActual && isPredicted) hits += count;
  });
  return {
    actual,
    predicted,
    precision: ratio(hits, predicted),
    recall: ratio(hits, actual),
    f1: ratio(2 * hits, actual + predicted),
  };
}

export function crossEntropies(judged: Judged[], classWeights: number[] | null): number[] {
  return judged.map(
    ({ label, probabilities }) =>
      -(classWeights?.[label] ?? 1) * Math.log(Math.max(probabilities[label], 1e-12)),
  );
}

function ratio(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}
