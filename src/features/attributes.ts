import { type AttributeValue, compareKeys } from '../domain/course.ts';
import { groupBy } from '../domain/group-by.ts';
import { plainName } from '../domain/wording.ts';
import { type Scale, scaleOf, standardize } from '../numeric/statistics.ts';
import type { Observation } from './observation.ts';

/** One column of a learner's vector: a category's indicator, a number's z-score, or whether the number is missing. */
export type AttributeColumn = { name: string } & ({ value: string } | { scale: Scale } | { missing: true });

/** A category gets a column only if this many share it, so that a model keeps no one learner's value. */
const RAREST = 3;
const MOST_CATEGORIES = 32;
/** A number that may be a code gets an indicator for each value that this share of its holders has. */
const RAREST_CODE = 0.01;

/** With `suspectsCodes`, a column of a few scattered whole numbers is read as categories too. */
export function fitAttributeColumns(observations: Observation[], suspectsCodes = false): AttributeColumn[] {
  const byName = new Map<string, AttributeValue[]>();
  for (const { attributes } of observations) {
    for (const attribute of attributes) {
      if (!byName.get(attribute.name)?.push(attribute)) byName.set(attribute.name, [attribute]);
    }
  }
  return [...byName]
    .sort(([a], [b]) => compareKeys(a, b))
    .flatMap(([name, values]): AttributeColumn[] => {
      const numbers = values.map(({ number }) => number).filter((number) => number !== null);
      if (numbers.length < values.length) return indicatorsOf(values, RAREST);
      return [
        { name, scale: scaleOf(numbers) },
        ...(observations.length - numbers.length >= RAREST ? [{ name, missing: true } as const] : []),
        ...(suspectsCodes && mayBeCodes(numbers)
          ? indicatorsOf(values, Math.max(RAREST, RAREST_CODE * values.length))
          : []),
      ];
    });
}

function indicatorsOf(values: AttributeValue[], rarest: number): AttributeColumn[] {
  return [...groupBy(values, ({ value }) => value)]
    .filter(([, holders]) => holders.length >= rarest)
    .sort(([a, holdersOfA], [b, holdersOfB]) => holdersOfB.length - holdersOfA.length || compareKeys(a, b))
    .slice(0, MOST_CATEGORIES)
    .map(([value, [{ name }]]) => ({ name, value }));
}

/** Counts and ratings fill their range. Codes leave most of theirs unused. */
export function mayBeCodes(numbers: number[]): boolean {
  const distinct = numbers.every(Number.isInteger) ? [...new Set(numbers)] : [];
  return (
    distinct.length > 2 &&
    distinct.length <= MOST_CATEGORIES &&
    Math.max(...distinct) - Math.min(...distinct) > 2 * distinct.length
  );
}

/** Returns what finds an item by its name as written, or else by its plain name. */
function finder<Item>(items: Map<string, Item>): (name: string) => Item | undefined {
  const byPlainName = new Map([...items].map(([name, item]) => [plainName(name), item]));
  return (name) => items.get(name) ?? byPlainName.get(plainName(name));
}

/**
 * Returns what writes attributes into a row of zeros, and says whether any of them has a column. A missing number
 * stands at the mean. A missing or unseen category sets no indicator.
 */
export function attributeEncoder(columns: AttributeColumn[]) {
  const placed = columns.map((column, position) => ({ ...column, position }));
  const missing = placed.filter((column) => 'missing' in column);
  const layouts = [...groupBy(placed, ({ name }) => name)].map(([name, own]) => {
    const indicators = new Map(
      own.flatMap((column) => ('value' in column ? [[column.value, column.position] as const] : [])),
    );
    const layout = {
      scaled: own.find((column) => 'scale' in column),
      missing: own.find((column) => 'missing' in column),
      indicatorOf: indicators.size > 0 ? finder(indicators) : null,
    };
    return [name, layout] as const;
  });
  const layoutOf = finder(new Map(layouts));

  return (attributes: AttributeValue[], row: Float32Array): boolean => {
    let isRead = false;
    for (const { position } of missing) row[position] = 1;
    for (const { name, value, number } of attributes) {
      const layout = layoutOf(name);
      if (!layout) continue;
      isRead = true;
      const indicator = layout.indicatorOf?.(value);
      if (indicator !== undefined) row[indicator] = 1;
      if (!layout.scaled || number === null) continue;
      row[layout.scaled.position] = standardize(number, layout.scaled.scale);
      if (layout.missing) row[layout.missing.position] = 0;
    }
    return isRead;
  };
}
