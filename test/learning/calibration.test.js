import fc from 'fast-check';
import { expect, it } from 'vitest';
import { likeliest } from '../../src/domain/scoring.ts';
import { calibrate, decisionWeightsOf, undoing } from '../../src/learning/calibration.ts';
import { Random } from '../../src/numeric/random.ts';
import { mean, sum } from '../../src/numeric/statistics.ts';
import { byLearner, tableOf, teach } from '../support/learning.js';

const NONE = { temperature: 1, biases: [0, 0] };

function softmax(logits, { temperature, biases }) {
  const odds = logits.map((logit, own) => Math.exp(logit / temperature + biases[own]));
  return odds.map((each) => each / sum(odds));
}

/** Outcomes drawn from true log-odds, which the network reports as `distort` has them. */
function validation(count, distort, seed = 1, start = NONE) {
  const random = new Random(seed);
  return Array.from({ length: count }, () => {
    const truth = 1.5 * random.normal() - 1;
    return {
      label: Number(random.chance(softmax([0, truth], NONE)[1])),
      probabilities: softmax([0, distort(truth)], start),
    };
  });
}

it('recovers a planted temperature and bias, wherever it starts', () => {
  for (const start of [NONE, undoing([0.5, 3])]) {
    const judged = validation(5000, (truth) => 2 * (truth + 1), 1, start);
    const { temperature, biases } = calibrate(judged, judged.length, start);
    expect(Math.abs(temperature - 2)).toBeLessThan(0.15);
    expect(Math.abs(biases[1] - biases[0] + 1)).toBeLessThan(0.15);
  }
});

it('nearly always leaves sound probabilities alone on a tiny validation set, however many weeks each person has', () => {
  const moved = Array.from({ length: 100 }, (_, seed) => {
    const weeks = validation(8, (truth) => truth, seed).flatMap((each) => new Array(30).fill(each));
    return calibrate(weeks, 8, NONE) !== NONE;
  });
  expect(sum(moved)).toBeLessThan(5);
});

it('never reverses the order or raises the validation loss, and its decision weights keep every label', () => {
  const row = fc.record({
    label: fc.nat(2),
    logits: fc.array(fc.integer({ min: -40, max: 40 }), { minLength: 3, maxLength: 3 }),
  });
  fc.assert(
    fc.property(fc.array(row, { minLength: 1 }), fc.integer({ min: 1, max: 1e5 }), (drawn, people) => {
      const rows = drawn.map(({ label, logits }) => ({
        label,
        logits: logits.map((logit, own) => logit / 2 + own / 10),
      }));
      const start = undoing([1, 2, 0.5]);
      const judged = rows.map(({ label, logits }) => ({ label, probabilities: softmax(logits, start) }));
      const fitted = calibrate(judged, people, start);
      const lossWith = (calibration) =>
        mean(rows.map(({ label, logits }) => -Math.log(softmax(logits, calibration)[label])));
      expect(fitted.temperature).toBeGreaterThan(0);
      expect(lossWith(fitted)).toBeLessThanOrEqual(lossWith(start));
      for (const { logits } of rows)
        expect(likeliest(softmax(logits, fitted), decisionWeightsOf([fitted]))).toBe(likeliest(logits));
    }),
  );
});

it('serves true chances under class weights, and still names the rare class', async () => {
  const random = new Random(1);
  const rows = Array.from({ length: 1000 }, (_, row) => ({
    late: row % 2,
    outcome: random.chance(row % 2 ? 0.3 : 0.02) ? 'Fail' : 'Pass',
  }));
  const course = tableOf(rows);
  const { model, fits, score } = await teach([course], 'LOGISTIC', { classBalance: 1, refit: true });
  const [, risk] = byLearner((await score(course))[0]).get('r1');
  expect(Math.abs(risk - 0.3)).toBeLessThan(0.07);
  expect(model.metrics.recall).toBeGreaterThan(0.8);
  expect(model.decisionWeights).toEqual(decisionWeightsOf([fits[0].calibration]));
});
