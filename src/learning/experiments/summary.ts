// An experiment's table for one metric. It is worked out from the stored scores of each split.
import {
  type Experiment,
  isSearch,
  type Metric,
  METRICS,
  type VariantResult,
} from '../../domain/experiment.ts';
import { type Estimate, estimate, holm } from '../../numeric/paired-tests.ts';
import { mean } from '../../numeric/statistics.ts';

export interface Score extends Omit<Estimate, 'p'> {
  values: (number | null)[];
}

export interface Difference extends Estimate {
  reference: VariantResult;
  adjustedP: number | null;
}

export interface Row {
  variant: VariantResult;
  score: Score | null;
  majorityBaseline: number | null;
  difference: Difference | null;
}

export function rowsOf(
  { kind, folds }: Pick<Experiment, 'kind' | 'folds'>,
  variants: VariantResult[],
  metric: Metric,
): Row[] {
  // Seeds on one test set say nothing of how the score would change with other learners, so they support no test.
  const testToTraining = folds === null ? null : 1 / (folds - 1);
  const differences = variants.map((variant) => {
    if (variant.reference === null) return null;
    const reference = variants[variant.reference];
    const others = valuesOf(reference, metric);
    const gaps = valuesOf(variant, metric).flatMap((own, split) => {
      const other = others.at(split) ?? null;
      return own === null || other === null ? [] : own - other;
    });
    // A search picks its points and its winner by these very scores, which no test of them allows for.
    return gaps.length > 0 ? { ...estimate(gaps, isSearch(kind) ? null : testToTraining), reference } : null;
  });
  const adjusted = holm(differences.map((difference) => difference?.p ?? null));

  return variants.map((variant, position) => {
    const values = valuesOf(variant, metric);
    const known = values.filter((value) => value !== null);
    const difference = differences[position];
    return {
      variant,
      score: known.length > 0 ? { ...withinUnit(estimate(known, testToTraining)), values } : null,
      majorityBaseline: meanOf(valuesOf(variant, metric, 'majorityBaseline')),
      difference: difference && { ...difference, adjustedP: adjusted[position] },
    };
  });
}

/** The mean score, turned so that higher is better. */
export function meritOf(variant: VariantResult, metric: Metric): number | null {
  const score = meanOf(valuesOf(variant, metric));
  return score !== null && ['BRIER', 'ECE'].includes(metric) ? -score : score;
}

function valuesOf(
  { splits }: VariantResult,
  metric: Metric,
  of: 'metrics' | 'majorityBaseline' = 'metrics',
): (number | null)[] {
  return splits.map((split) => split[of][METRICS[metric].field]);
}

function meanOf(values: (number | null)[]): number | null {
  const known = values.filter((value) => value !== null);
  return known.length > 0 ? mean(known) : null;
}

/** Every metric lies from 0 to 1. */
function withinUnit({ p, low, high, ...rest }: Estimate): Omit<Estimate, 'p'> {
  return { ...rest, low: low && Math.max(0, low), high: high && Math.min(1, high) };
}
