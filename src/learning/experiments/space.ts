// The settings that an experiment varies, and the values that each may take.
import type { Random } from '../../numeric/random.ts';

export type Dimension =
  { setting: string; values: unknown[] } | { setting: string; min: number; max: number; whole: boolean };

/** A value for each dimension, by its setting's name. */
export type Point = Record<string, unknown>;

/** A range this many times as high as it is low is searched by ratio, as a learning rate must be. */
const LOGARITHMIC_FROM = 8;

/** How many different points there are, which for a range of real numbers is Infinity. */
export function sizeOf(space: Dimension[]): number {
  const counts = space.map((each) =>
    'values' in each ? each.values.length : each.whole ? each.max - each.min + 1 : Infinity,
  );
  return counts.reduce((product, count) => product * count, 1);
}

/** Every combination, with the last dimension changing fastest. Ranges have no part in it. */
export function gridOf(space: Dimension[]): Point[] {
  return space.reduce<Point[]>(
    (points, each) =>
      'values' in each
        ? points.flatMap((point) => each.values.map((value) => ({ ...point, [each.setting]: value })))
        : points,
    [{}],
  );
}

export function randomPoint(space: Dimension[], random: Random): Point {
  return Object.fromEntries(space.map((each) => [each.setting, valueAt(each, random.uniform())]));
}

/** Moves each range by about `step` of its length, and now and then draws a listed value again. */
export function pointNear(space: Dimension[], point: Point, step: number, random: Random): Point {
  const moved = (each: Dimension) => {
    const value = point[each.setting];
    if ('values' in each) return random.chance(1 / space.length) ? random.pick(each.values) : value;
    return valueAt(each, shareOf(each, Number(value)) + step * random.normal());
  };
  return Object.fromEntries(space.map((each) => [each.setting, moved(each)]));
}

/** In the unit cube. Listed numbers lie evenly in their order, and other listed values are all equally far apart. */
export function coordinatesOf(space: Dimension[], point: Point): number[] {
  return space.flatMap((each) => {
    const value = point[each.setting];
    if (!('values' in each)) return shareOf(each, Number(value));
    const { values } = each;
    if (!values.every((other) => typeof other === 'number'))
      return values.map((other) => Number(other === value) / Math.SQRT2);
    return values.filter((other) => other < Number(value)).length / Math.max(1, values.length - 1);
  });
}

type Range = Extract<Dimension, { min: number }>;

/** Whole numbers reach half a step further, so that rounding gives the two ends their fair share. */
function scaleOf({ min, max, whole }: Range) {
  const [warp, unwarp] = min > 0 && max >= LOGARITHMIC_FROM * min ? [Math.log, Math.exp] : [Number, Number];
  const margin = whole ? 0.5 : 0;
  return { warp, unwarp, from: warp(min - margin), to: warp(max + margin) };
}

function shareOf(range: Range, value: number): number {
  const { warp, from, to } = scaleOf(range);
  return (warp(value) - from) / (to - from);
}

function valueAt(dimension: Dimension, share: number): unknown {
  if ('values' in dimension) return dimension.values[Math.floor(share * dimension.values.length)];
  const { min, max, whole } = dimension;
  const { unwarp, from, to } = scaleOf(dimension);
  const value = unwarp(from + share * (to - from));
  // Short enough to type, and no search can tell finer values apart.
  const grain = 10 ** Math.floor(Math.log10(Math.min(Math.abs(value) || Infinity, max - min) / 100));
  const rounded = whole ? Math.round(value) : Number((Math.round(value / grain) * grain).toPrecision(12));
  return Math.min(max, Math.max(min, rounded));
}
