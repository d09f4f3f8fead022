import * as tf from '@tensorflow/tfjs';
import fc from 'fast-check';
import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { SECONDS_PER_DAY } from '../../src/domain/event-log.ts';
import { observer } from '../../src/features/observation.ts';
import { normalizedDense, sharedConvolutions } from '../../src/models/lie-dropout/layers.ts';
import { logCovariance } from '../../src/models/lie-dropout/lie-maps.ts';
import { logMap, windowReader } from '../../src/models/windowed/windows.ts';
import { mean } from '../../src/numeric/statistics.ts';
import { floats } from '../../src/tensor/inputs.ts';
import { Scope } from '../../src/tensor/scope.ts';
import { byLearner, teach } from '../support/learning.js';
import { networkOn } from '../support/networks.js';
import { courseOf, enrollmentOf, logOf, simulatedCourses } from '../support/records.js';
import { expectClose, expectSameGradients, randomFloats, withSession } from '../support/reference.js';

const SMALL = { window: 9, headWidth: 2, embeddingWidth: 5 };
const courses = await simulatedCourses({ learners: 400, subjects: 2, terms: 1, days: 42 });

describe('the Lie maps', () => {
  it('take 0 to 0, and are inverted by expm1', () => {
    const counts = Float32Array.of(0, 1, 7, 5000);
    logMap(counts);
    expect(counts[0]).toBe(0);
    expectClose(counts.map(Math.expm1), [0, 1, 7, 5000]);
  });

  it("give a week's covariance back under the matrix exponential, an idle week's too", () => {
    const week = fc.array(fc.oneof(fc.constant(0), fc.nat(5)), { minLength: 21, maxLength: 21 });
    fc.assert(
      fc.property(week, (days) => {
        const [a, b, c, d, e, f] = logCovariance(Float32Array.from(days), 3);
        const { eigenvectorMatrix: basis, realEigenvalues } = new EigenvalueDecomposition(
          new Matrix([
            [a, b, c],
            [b, d, e],
            [c, e, f],
          ]),
        );
        const exponential = basis.mmul(Matrix.diag(realEigenvalues.map(Math.exp))).mmul(basis.transpose());
        const centered = Matrix.from1DArray(7, 3, days).center('column');
        expectClose(
          exponential.to1DArray(),
          centered.transpose().mmul(centered).div(7).add(Matrix.eye(3).mul(0.001)).to1DArray(),
        );
      }),
      { examples: [[new Array(21).fill(0)]] },
    );
  });
});

it('reads counts by day, earlier ones as totals, and gaps under half an hour as active time', () => {
  const at = (day, minute, kind = 0) => ({ time: day * SECONDS_PER_DAY + 60 * minute, kind });
  const log = logOf([
    at(1, 0),
    at(8, 0),
    at(8, 10, 1),
    at(8, 100, 2),
    { ...at(9, 0), seconds: 120 },
    at(9, 1),
    at(10, 0),
  ]);
  const observation = observer(courseOf(), {})(enrollmentOf({ log }), 60);
  const settings = { window: 2, omit: [], isRaw: true };
  const channels = ['quiz', 'forum'];
  const preparation = { kinds: [...channels, 'page'], channels, hasActiveTime: true };
  const { days, context } = windowReader(preparation, settings)(observation, 10);
  expect([...days]).toEqual([...[1, 1, 1, 10], ...[2, 0, 0, 2]]);
  expectClose(
    context.subarray(0, 2),
    [2, 1].map((onLastDay) => onLastDay + Math.exp(-1 / 3) + Math.exp(-8 / 3)),
  );
  expect([...context.subarray(20)]).toEqual([
    ...[4, 3, 1, 1, 1, 1, 12, 2, 6, 3],
    ...[10, 1, 0, 9, 9],
    ...[1, 1, 1, 1, 1, 0, 2],
  ]);

  // Where training had no rare kind, their channel stays empty.
  const untaught = windowReader({ ...preparation, kinds: channels }, settings)(observation, 10);
  expect([...untaught.days]).toEqual([...[1, 1, 0, 10], ...[2, 0, 0, 2]]);
});

it("carries an impulse to days 0, ±2, ±3 and ±5, and to no other learner's", async () => {
  const scope = new Scope();
  const convolve = sharedConvolutions(scope, 1, [2, 3, 5]);
  const x = new Float32Array(2 * 15);
  x[2 * 7] = 1;
  const { y } = await withSession(scope, (session) =>
    session.compile({ x: floats(30, 1) }, (inputs) => ({ y: tf.addN(convolve(inputs.x, 2)) }))({ x }),
  );
  expect([...y.keys()].filter((row) => y[row] !== 0).map((row) => row / 2 - 7)).toEqual([
    -5, -3, -2, 0, 2, 3, 5,
  ]);
});

it('folds layer norm into the next product without changing it', async () => {
  const scope = new Scope();
  const mix = normalizedDense(scope, 2, 3);
  const values = { layout: scope.layout, values: randomFloats(6 + 18 + 3) };
  const compute = ({ x }) => {
    const [gain, kernel, bias] = tf.split(tf.tensor1d(values.values), [6, 18, 3]);
    const { mean: center, variance } = tf.moments(x, 1, true);
    const plain = x
      .sub(center)
      .div(variance.add(1e-5).sqrt())
      .mul(gain)
      .matMul(kernel.reshape([6, 3]))
      .add(bias);
    return { plain, folded: mix(tf.split(x, 2, 1)) };
  };
  const x = randomFloats(24, 2).map((value) => value + 2);
  const { plain, folded } = await withSession(
    scope,
    (session) => session.compile({ x: floats(4, 6) }, compute)({ x }),
    values,
  );
  expectClose(folded, plain);
});

it('gives every weight a gradient, the one that plain TF.js gives', async () => {
  const observations = courses.flatMap((course) =>
    observer(course, {})(course.enrollments[0], 20).classmates(),
  );
  const { network, questions } = await networkOn(observations, 'LIE_DROPOUT', { ...SMALL, covariance: true });
  const plan = network.plan(questions, 8, {});
  const [{ feed }] = plan.shards(questions.slice(0, 6));
  const gradients = await expectSameGradients(network.scope, plan.shapes, feed, (inputs) =>
    plan.forward(inputs).logits.mul(inputs.mask).sin().sum(),
  );
  for (const [weight, gradient] of Object.entries(gradients))
    expect(gradient.some(Boolean), weight).toBe(true);
});

it('predicts differently with each ablation', async () => {
  const ablations = ['no-lie', 'no-pdc', 'local', 'context'].map((ablation) => ({ ablation }));
  const variants = [{}, ...ablations, { classBalance: 0 }, { covariance: true }, { courseIds: false }];
  const outputs = new Set();
  for (const variant of variants) {
    const { score } = await teach(
      courses,
      'LIE_DROPOUT',
      { ...SMALL, blocks: 1, epochs: 1, ...variant },
      { day: 20 },
    );
    outputs.add(String((await score(courses[0], [20]))[0].probabilities));
  }
  expect(outputs.size).toBe(variants.length);
});

it('weights a rare class up, and still gives risks that average to its share', async () => {
  const enrollments = Array.from({ length: 600 }, (_, row) =>
    enrollmentOf({
      learner: `r${row}`,
      result: row % 10 === 0 ? 'withdrawn' : 'passed',
      log: logOf([{ day: row % 3 }]),
    }),
  );
  const course = courseOf({ enrollments });
  const meanRisk = async (settings) => {
    const { score } = await teach(
      [course],
      'LIE_DROPOUT',
      { ...SMALL, blocks: 1, epochs: 4, ...settings },
      { day: 5, target: 'DROPOUT' },
    );
    return mean([...byLearner((await score(course, [5]))[0]).values()].map(([, risk]) => risk));
  };
  expect(await meanRisk({})).toBeCloseTo(0.1, 1);
});

it('does not overstate early risks for the sake of those who leave early', async () => {
  const enrollments = Array.from({ length: 600 }, (_, row) =>
    enrollmentOf({
      learner: `r${row}`,
      log: logOf([{}]),
      ...(row % 4 === 0 ? { result: 'withdrawn', withdrawnDay: 12 } : { result: 'passed' }),
    }),
  );
  const course = courseOf({ enrollments });
  const { score } = await teach(
    [course],
    'LIE_DROPOUT',
    { ...SMALL, embeddingWidth: 64, blocks: 1, epochs: 6, dropout: 0, classBalance: 0 },
    { target: 'DROPOUT' },
  );
  const [[, risk]] = byLearner((await score(course, [6]))[0]).values();
  expect(Math.abs(risk - 0.25)).toBeLessThan(0.12);
});
