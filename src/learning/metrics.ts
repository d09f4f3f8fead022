import type { Metrics } from '../domain/model.ts';
import { likeliest } from '../domain/scoring.ts';
import { mean, sum } from '../numeric/statistics.ts';

/** A prediction beside the truth. The adverse class comes last. */
export interface Judged {
  label: number;
  probabilities: ArrayLike<number>;
}

export function measure(judged: Judged[]): Metrics {
  const classCount = judged[0].probabilities.length;
  const adverse = classCount - 1;
  const confusion = Array.from({ length: classCount }, () => new Array<number>(classCount).fill(0));
  for (const { label, probabilities } of judged) confusion[label][likeliest(probabilities)] += 1;

  const classes = confusion.map((row, index) => {
    const [hits, actual, predicted] = [row[index], sum(row), sum(confusion.map((other) => other[index]))];
    return { hits, actual, predicted, f1: ratio(2 * hits, actual + predicted) };
  });
  const { hits, actual, predicted, f1 } = classes[adverse];
  const risks = judged.map(({ label, probabilities }) => ({
    risk: probabilities[adverse],
    isAdverse: label === adverse,
  }));
  return {
    count: judged.length,
    auc: areaUnderRoc(risks),
    accuracy: sum(classes.map((each) => each.hits)) / judged.length,
    macroF1: mean(classes.filter((each) => each.actual + each.predicted > 0).map((each) => each.f1)),
    weightedF1: sum(classes.map((each) => each.f1 * each.actual)) / judged.length,
    brier: mean(risks.map(({ risk, isAdverse }) => (risk - Number(isAdverse)) ** 2)),
    precision: ratio(hits, predicted),
    recall: ratio(hits, actual),
    f1,
  };
}

export function crossEntropy(judged: Judged[]): number {
  return mean(judged.map(({ label, probabilities }) => -Math.log(Math.max(probabilities[label], 1e-12))));
}

/** The chance that an adverse case is ranked above another, with ties counting half. */
function areaUnderRoc(risks: { risk: number; isAdverse: boolean }[]): number | null {
  const [adverse, others] = [true, false].map((wanted) =>
    Float64Array.from(
      risks.filter(({ isAdverse }) => isAdverse === wanted),
      ({ risk }) => risk,
    ).sort(),
  );
  if (adverse.length === 0 || others.length === 0) return null;
  let [below, notAbove, wins] = [0, 0, 0];
  for (const risk of adverse) {
    while (others[below] < risk) below += 1;
    while (others[notAbove] <= risk) notAbove += 1;
    wins += (below + notAbove) / 2;
  }
  return wins / (adverse.length * others.length);
}

function ratio(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}
