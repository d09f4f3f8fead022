import { isDeepStrictEqual } from 'node:util';
import { METRICS, type Scores, type Variant, type VariantResult } from '../../domain/experiment.ts';
import { groupBy } from '../../domain/group-by.ts';
import { mean, sum } from '../../numeric/statistics.ts';
import type { Outcome, Success } from './trial.ts';

/** A variant that fails on any split has no scores: those of the splits that it survived would flatter it. */
export function resultOf(variant: Variant, outcomes: Outcome[]): VariantResult {
  const failure = outcomes.find((outcome) => 'problem' in outcome);
  const successes = failure ? [] : (outcomes as Success[]);
  const meanOf = (figure: 'parameterCount' | 'seconds' | 'epochSeconds') =>
    failure ? null : mean(successes.map((success) => success[figure]));
  const parameterCount = meanOf('parameterCount');
  return {
    ...variant,
    problem: failure?.problem ?? null,
    leak: successes.at(0)?.leak ?? null,
    splits: successes.map(({ metrics, majorityBaseline }) => ({ metrics, majorityBaseline })),
    metricsByDay: pooledBy(
      'day',
      successes.flatMap(({ metricsByDay }) => metricsByDay),
    ),
    metricsByStage: pooledBy(
      'stage',
      successes.flatMap(({ metricsByStage }) => metricsByStage),
    ),
    parameterCount: parameterCount && Math.round(parameterCount),
    seconds: meanOf('seconds'),
    epochSeconds: meanOf('epochSeconds'),
    test: null,
  };
}

/**
 * Each score's mean, with the counts added up. The classes of an attribute may differ between splits, and the confusion
 * matrix is then of the splits that have the first one's.
 */
export function pooled(all: Scores[]): Scores {
  const [first] = all;
  const means = Object.values(METRICS).map(({ field }) => {
    const values = all.flatMap((scores) => scores[field] ?? []);
    return [field, values.length > 0 ? mean(values) : null] as const;
  });
  const alike = all.filter(({ classes }) => isDeepStrictEqual(classes, first.classes));
  return {
    ...first,
    ...Object.fromEntries(means),
    count: sum(all.map(({ count }) => count)),
    confusion: first.confusion.map((_, cell) => sum(alike.map(({ confusion }) => confusion[cell]))),
  };
}

function pooledBy<Key extends string, Entry extends Record<Key, number> & { metrics: Scores }>(
  key: Key,
  entries: Entry[],
): Entry[] {
  return [...groupBy(entries, (entry) => entry[key]).values()]
    .map((alike) => ({ ...alike[0], metrics: pooled(alike.map(({ metrics }) => metrics)) }))
    .sort((a, b) => a[key] - b[key]);
}
