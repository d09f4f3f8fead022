import fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  difference,
  differenceEstimate,
  Sample,
  shareEstimate,
  standardError,
} from '../../src/numeric/clustered.ts';
import { Random } from '../../src/numeric/random.ts';
import { mean } from '../../src/numeric/statistics.ts';

function aucOf(rows, field = 'chance', lists = [[...rows.keys()]]) {
  const forecast = {
    chances: Float64Array.from(rows, (row) => row[field]),
    truths: Uint8Array.from(rows, ({ truth }) => truth),
  };
  return new Sample(rows).auc(forecast, lists);
}

it("is no surer for a learner's repeated rows", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(1), fc.nat(5)), { minLength: 2 }), (pairs) => {
      const rows = pairs.map(([truth, chance], row) => ({ learner: `r${row}`, truth, chance }));
      const repeated = [...rows, ...rows, ...rows];
      for (const statisticOf of [aucOf, (own) => new Sample(own).mean(({ truth }) => truth)]) {
        const [once, thrice] = [rows, repeated].map((own) => statisticOf(own));
        if (!once) continue;
        expect(thrice.value).toBeCloseTo(once.value, 10);
        expect(standardError(thrice)).toBeCloseTo(standardError(once), 10);
        const { low, value, high } = shareEstimate(once);
        expect([0 <= low, low <= value, value <= high, high <= 1, low < high]).not.toContain(false);
      }
    }),
  );
});

it('covers the true AUC, and a true paired difference, 95 times in 100', () => {
  // Two unit normals √2 apart are in order with probability Φ(1).
  const TRUE_AUC = 0.8413;
  const trials = Array.from({ length: 300 }, (_, seed) => {
    const random = new Random(seed);
    const rows = Array.from({ length: 90 }, (__, learner) => {
      const truth = Number(learner % 3 === 0);
      const own = Math.SQRT2 * truth + 0.8 * random.normal();
      const noisy = () => own + 0.6 * random.normal();
      return [1, 2, 3].map(() => ({ learner: `r${learner}`, truth, chance: noisy(), rival: noisy() }));
    }).flat();
    const weeks = [0, 1, 2].map((week) => [...rows.keys()].filter((row) => row % 3 === week));
    const [first, second] = ['chance', 'rival'].map((field) => aucOf(rows, field, weeks));
    const covers = ({ low, high }, truth) => Number(low <= truth && truth <= high);
    return [covers(shareEstimate(first), TRUE_AUC), covers(differenceEstimate(difference(first, second)), 0)];
  });
  for (const side of [0, 1]) {
    const coverage = mean(trials.map((trial) => trial[side]));
    expect(coverage).toBeGreaterThan(0.92);
    expect(coverage).toBeLessThan(0.99);
  }
});
