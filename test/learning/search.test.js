import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { nextPoint } from '../../src/learning/experiments/bayesian-search.ts';
import { coordinatesOf, gridOf, pointNear, randomPoint } from '../../src/learning/experiments/space.ts';
import { Random } from '../../src/numeric/random.ts';
import { median } from '../../src/numeric/statistics.ts';

function search(space, count, scoreOf, next) {
  const tried = [];
  while (tried.length < count) {
    const point = next(space, tried);
    tried.push({ point, score: scoreOf(point) });
  }
  return tried;
}

function bayesian(seed) {
  const random = new Random(seed);
  return (space, tried) => nextPoint(space, tried, random);
}

describe('a Bayesian search', () => {
  const plane = [
    { setting: 'x', min: -5, max: 10, whole: false },
    { setting: 'y', min: 0, max: 15, whole: false },
  ];
  /** How far Branin's function lies above its least value. */
  const regret = ({ x, y }) =>
    (y - (5.1 * x ** 2) / (4 * Math.PI ** 2) + (5 * x) / Math.PI - 6) ** 2 +
    10 * (1 - 1 / (8 * Math.PI)) * Math.cos(x) +
    10 -
    0.397887;

  it("beats random search on Branin's function", () => {
    const regrets = (nextFor) =>
      Array.from({ length: 15 }, (_, index) => {
        const tried = search(plane, 25, (point) => -regret(point), nextFor(index + 1));
        return Math.min(...tried.map(({ point }) => regret(point)));
      });
    const atRandom = (seed) => (space, tried) => randomPoint(space, new Random(`${seed}/${tried.length}`));
    expect(median(regrets(bayesian))).toBeLessThan(median(regrets(atRandom)) / 5);
  });

  it('follows its seed', () => {
    const run = (seed) => search(plane, 7, (point) => -regret(point), bayesian(seed));
    expect(run(1)).toEqual(run(1));
    expect(run(1)).not.toEqual(run(2));
  });

  it('tries every point of a small space once, whichever fail', () => {
    const space = [
      { setting: 'layers', min: 1, max: 4, whole: true },
      { setting: 'memory', values: ['gru', 'lstm'] },
    ];
    const tried = search(space, 8, ({ layers }) => (layers === 2 ? null : layers), bayesian(1));
    expect(new Set(tried.map(({ point }) => JSON.stringify(point))).size).toBe(8);
  });
});

describe('a space', () => {
  it('keeps every point within its range, whole where it must be, and in the unit cube', () => {
    const ends = fc.tuple(fc.integer({ min: -50, max: 50 }), fc.integer({ min: 1, max: 5000 }));
    fc.assert(
      fc.property(ends, fc.constantFrom(1, 0.013, 1e-6), fc.integer(), ([from, length], unit, seed) => {
        const range = { setting: 'a', min: from * unit, max: (from + length) * unit, whole: unit === 1 };
        const random = new Random(seed);
        const first = randomPoint([range], random);
        for (const point of [first, pointNear([range], first, 0.5, random)]) {
          expect(point.a >= range.min && point.a <= range.max).toBe(true);
          expect(!range.whole || Number.isInteger(point.a)).toBe(true);
          expect(Math.abs(coordinatesOf([range], point)[0] - 0.5)).toBeLessThan(0.5001);
        }
      }),
    );
  });

  it('draws a rate by ratio', () => {
    const [rate, random] = [{ setting: 'rate', min: 1e-4, max: 1, whole: false }, new Random(1)];
    const rates = Array.from({ length: 500 }, () => randomPoint([rate], random).rate);
    expect(Math.log10(median(rates))).toBeCloseTo(-2, 0);
  });

  it('has every combination in its grid', () => {
    const space = [
      { setting: 'a', values: [1, 2] },
      { setting: 'b', values: ['x', 'y'] },
    ];
    expect(gridOf(space).map(({ a, b }) => a + b)).toEqual(['1x', '1y', '2x', '2y']);
  });
});
