// Intervals for figures whose rows are not independent, such as one learner's weeks.
//
// Each figure comes with every learner's influence: to first order, how far their rows move it. Learners are
// independent, so the squares of these add up to its variance, and the influences on a difference are the differences
// of the influences. That gives what resampling learners would, paired tests included, in one pass and with no seed.
import { studentt } from 'jstat';
import type { Estimate } from '../domain/model-card.ts';
import { mean, sum } from './statistics.ts';

export interface Statistic {
  value: number;
  /** By learner. */
  influences: Float64Array;
  /** How many learners it rests on. For an AUC, those of the rarer side. */
  size: number;
}

/** Rows, and whose each is. Statistics can be combined where their samples list the same learners in the same order. */
export class Sample<Row extends { learner: string }> {
  readonly learners: number;
  private readonly owners: Int32Array;

  constructor(readonly rows: Row[]) {
    const places = new Map<string, number>();
    this.owners = new Int32Array(rows.length);
    rows.forEach(({ learner }, row) => {
      this.owners[row] = places.get(learner) ?? places.set(learner, places.size).size - 1;
    });
    this.learners = places.size;
  }

  /** The sum of `partOf` over that of `wholeOf`. Null where that is 0. */
  ratio(partOf: (row: Row) => number | boolean, wholeOf: (row: Row) => number | boolean): Statistic | null {
    const [parts, wholes] = [new Float64Array(this.learners), new Float64Array(this.learners)];
    this.rows.forEach((row, index) => {
      parts[this.owners[index]] += Number(partOf(row));
      wholes[this.owners[index]] += Number(wholeOf(row));
    });
    const whole = sum(wholes);
    if (whole === 0) return null;
    const value = sum(parts) / whole;
    return {
      value,
      influences: parts.map((part, own) => (part - value * wholes[own]) / whole),
      size: countOf(wholes),
    };
  }

  mean(valueOf: (row: Row) => number | boolean): Statistic {
    return this.ratio(valueOf, () => 1) as Statistic;
  }

  /**
   * How often a row whose truth is 1 has a higher chance than one whose truth is 0, among the pairs within each of
   * `lists`. A list counts in proportion to its length, not to its pairs. Null where there is no such pair.
   */
  auc(
    { chances, truths }: { chances: Float64Array; truths: Uint8Array },
    lists: number[][],
  ): Statistic | null {
    const [wins, pairs, ...sides] = Array.from({ length: 4 }, () => new Float64Array(this.learners));
    for (const list of lists) {
      const sorted = [0, 1].map((truth) =>
        new Float64Array(list.filter((row) => truths[row] === truth).map((row) => chances[row])).sort(),
      );
      for (const row of list) {
        const [owner, truth] = [this.owners[row], truths[row]];
        const rivals = sorted[1 - truth];
        const below = placeAmong(rivals, chances[row]);
        wins[owner] += (truth === 1 ? below : rivals.length - below) / list.length;
        pairs[owner] += rivals.length / list.length;
        sides[truth][owner] += rivals.length;
      }
    }
    // Each pair was counted from both of its ends.
    const whole = sum(pairs) / 2;
    if (whole === 0) return null;
    const value = sum(wins) / 2 / whole;
    const influences = wins.map((won, own) => (won - value * pairs[own]) / whole);
    return { value, influences, size: Math.min(...sides.map(countOf)) };
  }
}

/** How many are lower, with equals counting half. */
function placeAmong(sorted: Float64Array, value: number): number {
  const below = countBelow(sorted, value, false);
  return sorted[below] === value ? (below + countBelow(sorted, value, true)) / 2 : below;
}

/** `firstWhere` without its callback, since a card searches millions of times. */
function countBelow(sorted: Float64Array, value: number, orEqual: boolean): number {
  let start = 0;
  for (let end = sorted.length; start < end;) {
    const middle = (start + end) >>> 1;
    if (orEqual ? sorted[middle] <= value : sorted[middle] < value) start = middle + 1;
    else end = middle;
  }
  return start;
}

function countOf(values: Float64Array): number {
  return values.reduce((count, value) => count + Number(value > 0), 0);
}

export function meanOf(statistics: Statistic[]): Statistic {
  const influences = new Float64Array(statistics[0].influences.length);
  for (const each of statistics)
    each.influences.forEach((influence, own) => (influences[own] += influence / statistics.length));
  return {
    value: mean(statistics.map(({ value }) => value)),
    influences,
    size: mean(statistics.map(({ size }) => size)),
  };
}

export function difference(first: Statistic, second: Statistic): Statistic {
  return {
    value: first.value - second.value,
    influences: first.influences.map((influence, own) => influence - second.influences[own]),
    size: Math.min(first.size, second.size),
  };
}

export function standardError({ influences, size }: Statistic): number {
  const squares = influences.reduce((total, influence) => total + influence ** 2, 0);
  return Math.sqrt((squares * size) / degreesOf(size));
}

/** The chance of a gap so many standard errors from 0, either way, were there none. */
export function pValue(gap: number, error: number, size: number): number {
  if (error === 0) return Number(gap === 0);
  return 2 * studentt.cdf(-Math.abs(gap) / error, degreesOf(size));
}

export function differenceEstimate(statistic: Statistic): Estimate {
  const { value, size } = statistic;
  const margin = quantileFor(size) * standardError(statistic);
  return { value, low: value - margin, high: value + margin };
}

/**
 * For a figure from 0 to 1: Wilson's interval, with as many independent trials as would give its variance. It stays in
 * range, and does not shrink to a point where a few learners happen to agree.
 */
export function shareEstimate(statistic: Statistic): Estimate {
  const value = Math.max(0, Math.min(1, statistic.value));
  const [spread, variance] = [value * (1 - value), standardError(statistic) ** 2];
  const trials = spread > 1e-12 && variance > 1e-18 ? spread / variance : statistic.size;
  const pull = quantileFor(statistic.size) ** 2 / trials;
  const margin = Math.sqrt(pull * (spread + pull / 4));
  const [low, high] = [-margin, margin].map((side) => (value + pull / 2 + side) / (1 + pull));
  return { value, low: Math.max(0, Math.min(value, low)), high: Math.min(1, Math.max(value, high)) };
}

function degreesOf(size: number): number {
  return Math.max(1, size - 1);
}

function quantileFor(size: number): number {
  return studentt.inv(0.975, degreesOf(size));
}
