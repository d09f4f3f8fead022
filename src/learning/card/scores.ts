// The metrics of `metrics.ts`, each with what its interval needs.
import { groupBy } from '../../domain/group-by.ts';
import type { Scores, TopShare } from '../../domain/model-card.ts';
import { type Classes, likeliest, riskAt } from '../../domain/scoring.ts';
import { meanOf, Sample, shareEstimate, type Statistic } from '../../numeric/clustered.ts';
import { mean } from '../../numeric/statistics.ts';
import { calibrationErrorOf, isAdverse, type Judged, rankedForecasts, squaredErrorOf } from '../metrics.ts';

/** One test prediction. `predicted` is its label, where `label` is the truth. */
export interface TestRow extends Judged {
  course: string;
  learner: string;
  day: number;
  predicted: number;
}

/** An AUC says little unless both of its sides have this many learners. */
export const FEWEST_ON_A_SIDE = 10;
const TOP_SHARES = [0.05, 0.1, 0.2];

export function testRowOf(
  { course, learner, day }: Pick<TestRow, 'course' | 'learner' | 'day'>,
  { label, probabilities }: Judged,
  decisionWeights?: number[],
): TestRow {
  return { course, learner, day, label, probabilities, predicted: likeliest(probabilities, decisionWeights) };
}

/** The positions of the rows of each course at each day. */
function listsOf(rows: TestRow[]): number[][] {
  return [...groupBy(rows.keys(), (row) => rows[row].course).values()].flatMap((own) => [
    ...groupBy(own, (row) => rows[row].day).values(),
  ]);
}

/**
 * Those still enrolled late are less at risk, and some courses are harder, so a pooled AUC rewards a model that knows
 * only the day or the course. This one compares learners whom an adviser would see in one list.
 */
export function listAucOf(
  sample: Sample<TestRow>,
  labeling: Classes,
  forecasts = rankedForecasts(sample.rows, labeling),
): Statistic | null {
  const lists = listsOf(sample.rows);
  const all = forecasts.flatMap((forecast) => sample.auc(forecast, lists) ?? []);
  const sound = all.filter(({ size }) => size >= FEWEST_ON_A_SIDE);
  return all.length === 0 ? null : meanOf(sound.length > 0 ? sound : all);
}

export type Scored = ReturnType<typeof score>;

/** `scores` is for the card. The others are for paired comparisons with other answers to the same rows. */
export function score(rows: TestRow[], labeling: Classes) {
  const sample = new Sample(rows);
  const forecasts = rankedForecasts(rows, labeling);
  const aucs = forecasts.flatMap((forecast) => sample.auc(forecast, [[...rows.keys()]]) ?? []);
  const f1s = labeling.classes.flatMap(
    (_, own) =>
      sample.ratio(
        ({ label, predicted }) => (label === own && predicted === own ? 2 : 0),
        ({ label, predicted }) => Number(label === own) + Number(predicted === own),
      ) ?? [],
  );
  const isCase = ({ label }: TestRow) => isAdverse(label, labeling);
  const isFlagged = ({ predicted }: TestRow) => isAdverse(predicted, labeling);
  const hitsAmong = (isCounted: (row: TestRow) => boolean) =>
    estimateOf(sample.ratio((row) => isCase(row) && isFlagged(row), isCounted));

  const listAuc = listAucOf(sample, labeling, forecasts);
  const accuracy = sample.mean(({ label, predicted }) => label === predicted);
  const brier = sample.mean((row) => squaredErrorOf(row, labeling));
  const [auc, macroF1] = [aucs.length > 0 ? meanOf(aucs) : null, meanOf(f1s)];
  const scores: Scores = {
    predictions: rows.length,
    learners: sample.learners,
    auc: estimateOf(auc),
    listAuc: estimateOf(listAuc),
    accuracy: shareEstimate(accuracy),
    macroF1: shareEstimate(macroF1),
    precision: hitsAmong(isFlagged),
    recall: hitsAmong(isCase),
    brier: shareEstimate(brier),
    ece: calibrationErrorOf(rows, labeling, forecasts).ece,
  };
  return { scores, auc, listAuc, accuracy, macroF1, brier };
}

/** Empty without a risk. */
export function topShares(rows: TestRow[], labeling: Classes): TopShare[] {
  if (labeling.adverseCount === 0) return [];
  const ranked = rows.map(({ learner, label, probabilities }) => ({
    learner,
    isCase: isAdverse(label, labeling),
    risk: riskAt(probabilities, 0, labeling) ?? NaN,
    /** The share of its list that comes before it. */
    above: 0,
  }));
  for (const list of listsOf(rows)) {
    list.sort((a, b) => ranked[b].risk - ranked[a].risk);
    list.forEach((row, rank) => (ranked[row].above = rank / list.length));
  }
  const sample = new Sample(ranked);
  return TOP_SHARES.map((share) => {
    const top = ranked.filter(({ above }) => above < share);
    return {
      share,
      precision: shareEstimate(new Sample(top).mean(({ isCase }) => isCase)),
      promised: mean(top.map(({ risk }) => risk)),
      recall: estimateOf(
        sample.ratio(
          ({ isCase, above }) => isCase && above < share,
          ({ isCase }) => isCase,
        ),
      ),
    };
  });
}

function estimateOf(statistic: Statistic | null) {
  return statistic && shareEstimate(statistic);
}
