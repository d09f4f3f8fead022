import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { expectedImprovement, gaussianProcess } from '../../src/numeric/gaussian-process.ts';
import { estimate, holm } from '../../src/numeric/paired-tests.ts';

const FIVE = [0.021, -0.004, 0.013, 0.03, 0.008];
const TEN = [0.05, 0.041, 0.062, 0.048, 0.055, 0.039, 0.058, 0.044, 0.051, 0.047];

describe('the corrected resampled t-test', () => {
  // From scipy.stats.t. With a ratio of 0 it is the plain test, scipy.stats.ttest_1samp.
  it.each([
    [FIVE, 0.25, -0.010418256178, 0.037618256178, 0.191023488766],
    [FIVE, 0, -0.002412170785, 0.029612170785, 0.077816893647],
    [TEN, 0.25, 0.039700944884, 0.059299055116, 1.166558354889e-6],
    [[-0.01, -0.03], 1, -0.240077921744, 0.200077921744, 0.454371051657],
  ])('agrees with SciPy on %j', (values, ratio, low, high, p) => {
    const found = estimate(values, ratio);
    expect([found.low, found.high, found.p / p]).toEqual(
      [low, high, 1].map((each) => expect.closeTo(each, 6)),
    );
  });

  it('tests nothing without a second split, a ratio or any spread', () => {
    for (const [values, ratio] of [
      [[0.1], 0.25],
      [FIVE, null],
      [[0.1, 0.1], 1],
    ])
      expect(estimate(values, ratio)).toMatchObject({ low: null, high: null, p: null });
    expect(estimate([0, 0, 0], 0.5).p).toBe(1);
  });
});

describe("Holm's correction", () => {
  it('steps down, and passes over what was not tested', () => {
    expect(holm([0.04, null, 0.01, 0.03, 0.5])).toEqual([0.09, null, 0.04, 0.09, 0.5]);
  });

  it("keeps the order, and lies between no correction and Bonferroni's", () => {
    fc.assert(
      fc.property(fc.array(fc.double({ min: 0, max: 1, noNaN: true })), (ps) => {
        const adjusted = holm(ps);
        return ps.every(
          (p, own) =>
            p <= adjusted[own] &&
            adjusted[own] <= Math.min(1, p * ps.length) &&
            ps.every((q, other) => q > p || adjusted[other] <= adjusted[own]),
        );
      }),
    );
  });
});

describe('a Gaussian process', () => {
  it('interpolates a smooth curve, and is unsure far from what it saw', () => {
    const places = [0, 0.1, 0.2, 0.3, 0.4, 0.5];
    const believe = gaussianProcess(
      places.map((x) => [x]),
      places.map((x) => Math.sin(6 * x)),
    );
    expect(believe([0.25]).mean).toBeCloseTo(Math.sin(1.5), 1);
    expect(believe([1]).deviation).toBeGreaterThan(10 * believe([0.25]).deviation);
  });

  it("expects the improvement that SciPy's integral gives", () => {
    expect(expectedImprovement({ mean: 0.3, deviation: 0.5 }, 0.6)).toBeCloseTo(0.0843363661, 8);
  });
});
