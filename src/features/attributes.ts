import { type AttributeValue, compareKeys } from '../domain/course.ts';
import { groupBy } from '../domain/group-by.ts';
import { type Scale, scaleOf, standardize } from '../numeric/statistics.ts';
import type { Observation } from './observation.ts';

/** One column of a learner's vector: a category's indicator, or a number's z-score. */
export type AttributeColumn = { name: string; value: string } | { name: string; scale: Scale };

/** A category gets a column only if this many share it, so that a model keeps no one learner's value. */
const RAREST = 3;
const MOST_CATEGORIES = 32;

export function fitAttributeColumns(observations: Observation[]): AttributeColumn[] {
  const byName = groupBy(
    observations.flatMap(({ attributes }) => attributes),
    ({ name }) => name,
  );
  return [...byName]
    .sort(([a], [b]) => compareKeys(a, b))
    .flatMap(([name, values]): AttributeColumn[] => {
      const numbers = values.flatMap(({ number }) => number ?? []);
      if (numbers.length === values.length) return [{ name, scale: scaleOf(numbers) }];
      return [...groupBy(values, ({ value }) => value)]
        .filter(([, holders]) => holders.length >= RAREST)
        .sort(
          ([a, holdersOfA], [b, holdersOfB]) => holdersOfB.length - holdersOfA.length || compareKeys(a, b),
        )
        .slice(0, MOST_CATEGORIES)
        .map(([value]) => ({ name, value }));
    });
}

/** A missing number stands at the mean. A missing or unseen category sets no indicator. */
export function encodeAttributes(attributes: AttributeValue[], columns: AttributeColumn[]): number[] {
  return columns.map((column) => {
    const own = attributes.find(({ name }) => name === column.name);
    if ('value' in column) return Number(own?.value === column.value);
    return own?.number == null ? 0 : standardize(own.number, column.scale);
  });
}
