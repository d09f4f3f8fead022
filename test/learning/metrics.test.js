import fc from 'fast-check';
import { expect, it } from 'vitest';
import { measure } from '../../src/learning/metrics.ts';

const judged = (pairs) => pairs.map(([label, risk]) => ({ label, probabilities: [1 - risk, risk] }));

it('gives the figures worked out by hand', () => {
  const metrics = measure(
    judged([
      [1, 0.9],
      [1, 0.4],
      [0, 0.6],
      [0, 0.4],
      [0, 0.1],
    ]),
  );
  const expected = {
    count: 5,
    auc: 4.5 / 6,
    accuracy: 0.6,
    precision: 0.5,
    recall: 0.5,
    f1: 0.5,
    macroF1: 7 / 12,
    weightedF1: 0.6,
    brier: 0.18,
  };
  for (const [name, value] of Object.entries(expected)) expect(metrics[name], name).toBeCloseTo(value, 10);
});

it('has the AUC of comparing every pair, and none for one class', () => {
  fc.assert(
    fc.property(
      fc.array(
        fc.tuple(
          fc.nat(1),
          fc.nat(5).map((fifths) => fifths / 5),
        ),
        { minLength: 1 },
      ),
      (pairs) => {
        const [others, adverse] = [0, 1].map((wanted) =>
          pairs.filter(([label]) => label === wanted).map(([, risk]) => risk),
        );
        const wins = adverse.flatMap((a) => others.map((b) => (Math.sign(a - b) + 1) / 2));
        expect(measure(judged(pairs)).auc).toBe(
          wins.length > 0 ? wins.reduce((a, b) => a + b) / wins.length : null,
        );
      },
    ),
  );
});
