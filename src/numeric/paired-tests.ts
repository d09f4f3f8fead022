// Inference from scores on overlapping splits (Nadeau and Bengio, "Inference for the generalization error").
import { studentt } from 'jstat';
import { mean, sum } from './statistics.ts';

export interface Estimate {
  mean: number;
  /** The sample's standard deviation. Null for one value. */
  deviation: number | null;
  /** A 95% interval for the mean. */
  low: number | null;
  high: number | null;
  /** Two-sided, against a mean of 0. */
  p: number | null;
}

/** Below this, values differ only by rounding. */
const NO_SPREAD = 1e-12;

/**
 * The corrected resampled t-test. Splits share most of their training data, so their scores are not independent, and
 * the variance of their mean is s² (1/n + test size / training size) instead of s²/n. Without that ratio, or without
 * any spread to judge by, there is no interval and no test.
 */
export function estimate(values: readonly number[], testToTraining: number | null): Estimate {
  const center = mean(values);
  const freedom = values.length - 1;
  const deviation =
    freedom > 0 ? Math.sqrt(sum(values.map((value) => (value - center) ** 2)) / freedom) : null;
  const plain = { mean: center, deviation, low: null, high: null, p: null };
  if (deviation === null || testToTraining === null) return plain;
  if (deviation < NO_SPREAD) return { ...plain, p: Math.abs(center) < NO_SPREAD ? 1 : null };

  const error = deviation * Math.sqrt(1 / values.length + testToTraining);
  const reach = studentt.inv(0.975, freedom) * error;
  const p = 2 * studentt.cdf(-Math.abs(center) / error, freedom);
  return { ...plain, low: center - reach, high: center + reach, p };
}

/** Holm's correction: rejecting those below α is wrong about any of them with a chance of at most α. Null is no test. */
export function holm(ps: readonly (number | null)[]): (number | null)[] {
  const ascending = ps.flatMap((p, place) => (p === null ? [] : { p, place })).sort((a, b) => a.p - b.p);
  const adjusted = [...ps];
  let highest = 0;
  for (const [rank, { p, place }] of ascending.entries())
    adjusted[place] = highest = Math.max(highest, Math.min(1, (ascending.length - rank) * p));
  return adjusted;
}
