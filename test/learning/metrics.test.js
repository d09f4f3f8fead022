import fc from 'fast-check';
import { expect, it } from 'vitest';
import { measure, scoresByClass } from '../../src/learning/metrics.ts';

const BINARY = { classes: ['Pass', 'Fail'], adverseCount: 1 };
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
    BINARY,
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
    ece: (0.1 + 2 * 0.1 + 0.6 + 0.1) / 5,
    averagePrecision: (1 + 2 / 4) / 2,
  };
  for (const [name, value] of Object.entries(expected)) expect(metrics[name], name).toBeCloseTo(value, 10);
  expect(metrics.reliability[1]).toEqual({ count: 2, promised: 0.4, observed: 0.5 });
  expect(metrics.roc.map(Object.values)).toEqual([
    [1, 0, 0],
    [0.9, 0, 0.5],
    [0.6, 1 / 3, 0.5],
    [0.4, 2 / 3, 1],
    [0.1, 1, 1],
  ]);
});

it('labels by the decision weights, and ranks without them', () => {
  const metrics = measure(
    judged([
      [1, 0.3],
      [0, 0.2],
    ]),
    { ...BINARY, decisionWeights: [1, 3] },
  );
  expect(metrics).toMatchObject({ accuracy: 1, auc: 1, confusion: [1, 0, 0, 1] });
});

it('thins a long ROC curve, and keeps its ends', () => {
  const { roc } = measure(judged(Array.from({ length: 999 }, (_, row) => [row % 2, row / 999])), BINARY);
  expect(roc.length).toBeLessThanOrEqual(41);
  expect([roc[0].recall, roc.at(-1)]).toEqual([0, { threshold: 0, falseAlarmRate: 1, recall: 1 }]);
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
        expect(measure(judged(pairs), BINARY).auc).toBe(
          wins.length > 0 ? wins.reduce((a, b) => a + b) / wins.length : null,
        );
      },
    ),
  );
});

const THREE = [
  [0, [0.7, 0.2, 0.1]],
  [0, [0.3, 0.5, 0.2]],
  [1, [0.2, 0.5, 0.3]],
  [1, [0.1, 0.3, 0.6]],
  [2, [0.5, 0.1, 0.4]],
].map(([label, probabilities]) => ({ label, probabilities }));

it('takes several adverse classes as one, and scores each class too', () => {
  const metrics = measure(THREE, { classes: ['Pass', 'Fail', 'Withdrawn'], adverseCount: 2 });
  expect(metrics).toMatchObject({
    accuracy: 0.4,
    precision: 2 / 3,
    recall: 2 / 3,
    auc: 5 / 6,
    macroF1: 1 / 3,
  });
  expect(metrics.brier).toBeCloseTo((0.09 + 0.49 + 0.04 + 0.01 + 0.25) / 5, 10);
  expect(scoresByClass(metrics)).toEqual([
    { label: 'Pass', actual: 2, predicted: 2, precision: 0.5, recall: 0.5, f1: 0.5 },
    { label: 'Fail', actual: 2, predicted: 2, precision: 0.5, recall: 0.5, f1: 0.5 },
    { label: 'Withdrawn', actual: 1, predicted: 1, precision: 0, recall: 0, f1: 0 },
  ]);
});

it('averages over the classes where none is adverse', () => {
  const metrics = measure(THREE, { classes: ['A', 'B', 'C'], adverseCount: 0 });
  expect(metrics).toMatchObject({ precision: 1 / 3, recall: 1 / 3, roc: [] });
  expect(metrics.brier).toBeCloseTo((0.14 + 0.78 + 0.38 + 0.86 + 0.62) / 10, 10);
  expect(metrics.ece).toBeCloseTo((0.3 + 0.5 + 0.6) / 5, 10);
  expect(metrics.auc).toBeCloseTo((5 / 6 + 4.5 / 6 + 3 / 4) / 3, 10);
});
