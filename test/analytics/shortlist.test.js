import fc from 'fast-check';
import { expect, it } from 'vitest';
import { summarizeRisks } from '../../src/analytics/risk-change.ts';
import { shortlistOf } from '../../src/analytics/shortlist.ts';
import { Random } from '../../src/numeric/random.ts';
import { mean, sum } from '../../src/numeric/statistics.ts';

// Eighths, so that ties are common and sums are exact.
const share = fc.nat(8).map((eighths) => eighths / 8);
const ranking = fc.array(share, { minLength: 1, maxLength: 12 }).map((risks) => risks.sort((a, b) => b - a));
/** Every list that a threshold can make, the shortest first. */
const listsOf = (risks) => [...new Set(risks)].map((least) => risks.filter((risk) => risk >= least));

it('finds the longest list with a precision, or says why there is none', () => {
  fc.assert(
    fc.property(ranking, share, (risks, precision) => {
      const best = listsOf(risks).findLast((list) => mean(list) >= precision);
      expect(shortlistOf(risks, { precision })).toMatchObject(
        best
          ? { size: best.length, threshold: best.at(-1), precision: { expected: mean(best) }, whyEmpty: null }
          : {
              size: 0,
              threshold: null,
              precision: null,
              whyEmpty: expect.stringContaining(`is ${risks[0]}.`),
            },
      );
    }),
  );
});

it('finds the shortest list with a recall', () => {
  fc.assert(
    fc.property(ranking, share, (risks, recall) => {
      const best = listsOf(risks).find((list) => sum(list) >= recall * sum(risks));
      expect(shortlistOf(risks, { recall })).toMatchObject({
        size: best.length,
        recall: risks[0] > 0 ? sum(best) / sum(risks) : null,
      });
    }),
  );
});

it('gives the interval that listing every outcome gives', () => {
  fc.assert(
    fc.property(ranking, (risks) => {
      const chances = new Array(risks.length + 1).fill(0);
      for (let outcomes = 0; outcomes < 2 ** risks.length; outcomes++) {
        const bits = risks.map((_, learner) => (outcomes >> learner) & 1);
        chances[sum(bits)] += risks.reduce(
          (chance, risk, learner) => chance * (bits[learner] ? risk : 1 - risk),
          1,
        );
      }
      expect(shortlistOf(risks, { top: 99 }).precision).toMatchObject({
        low: chances.findIndex((_, count) => sum(chances.slice(0, count + 1)) > 0.025) / risks.length,
        high: chances.findLastIndex((_, count) => sum(chances.slice(count)) > 0.025) / risks.length,
      });
    }),
  );
});

it.each([300, 1500])('holds the true precision of %i learners about 19 times in 20', (top) => {
  const random = new Random(top);
  const risks = Array.from({ length: 2000 }, () => random.uniform()).sort((a, b) => b - a);
  const { low, high } = shortlistOf(risks, { top }).precision;
  const held = Array.from({ length: 1000 }, () => {
    const precision = risks.slice(0, top).filter((risk) => random.chance(risk)).length / top;
    return Number(precision >= low && precision <= high);
  });
  expect(mean(held)).toBeGreaterThan(0.93);
  expect(mean(held)).toBeLessThan(0.985);
});

it('counts a newcomer as newly at risk, and nobody who left as recovered', () => {
  const before = new Map(Object.entries({ rose: 0.2, stayed: 0.5, fell: 0.9, left: 0.9 }));
  const now = new Map(Object.entries({ rose: 0.5, stayed: 0.75, fell: 0.25, joined: 1 }));
  expect(summarizeRisks(now, before, 0.5)).toEqual({
    mean: 0.625,
    median: 0.625,
    atRisk: 3,
    earlierAtRisk: 3,
    newlyAtRisk: 2,
    noLongerAtRisk: 1,
  });
});
