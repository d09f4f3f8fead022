import { beforeAll, describe, expect, it } from 'vitest';
import { nearestStage, stageDays } from '../../src/domain/stages.ts';
import { gatherExamples } from '../../src/learning/examples.ts';
import { fitAndMeasure } from '../../src/learning/fitting.ts';
import { scoreCourses } from '../../src/learning/scorer.ts';
import { parseSettings } from '../../src/learning/settings.ts';
import { emptyLabeling } from '../../src/learning/targets.ts';
import { TrainedModel } from '../../src/learning/trained-model.ts';
import { ARCHITECTURES } from '../../src/models/registry.ts';
import { Random } from '../../src/numeric/random.ts';
import { byLearner, teach } from '../support/learning.js';
import { simulatedCourses } from '../support/records.js';
import { cpu, expectClose } from '../support/reference.js';
import { ignore } from '../support/scratch.js';
import { QUICK_APP_TGN } from '../support/registry.js';

it('divides a course equally, and places any day at the nearest stage', () => {
  expect(stageDays({ end: 268 }, 5)).toEqual([54, 108, 161, 215, 268]);
  expect([-9, 80, 82, 268, 400, Infinity].map((day) => nearestStage(day, { end: 268 }, 5))).toEqual([
    1, 1, 2, 5, 5, 5,
  ]);
});

it('measures each of five stages, and is more often right at the last than at the first', async () => {
  const courses = await simulatedCourses({ learners: 900, subjects: 1, terms: 1, days: 70 });
  const { model, fits } = await teach(courses, 'MLP', { folds: 2, epochs: 8 }, { target: 'OUTCOME' });
  expect(model).toMatchObject({
    classes: ['Distinction', 'Pass', 'Fail', 'Withdrawn'],
    stageCount: 5,
    metricsByDay: [],
  });
  expect(fits.map(({ stage }) => stage)).toEqual([1, 2, 3, 4, 5].flatMap((stage) => [stage, stage, stage]));
  const [first, , , , last] = model.metricsByStage.map(({ metrics }) => metrics);
  expect(last.accuracy).toBeGreaterThan(first.accuracy + 0.05);
  expect(last.count).toBeLessThan(first.count);
});

describe.each([
  ['A_MTGCN', {}],
  ['APP_TGN', QUICK_APP_TGN],
])('with %s', (name, settings) => {
  const learnFrom = (course) =>
    teach([course], name, { ...settings, stages: 2, epochs: 1, refit: true, cuts: [60] }, { target: 'TIER' });
  let course, taught;
  beforeAll(async () => {
    [course] = await simulatedCourses({ learners: 150, subjects: 1, terms: 1, days: 42 });
    taught = await learnFrom(course);
  });

  it('predicts each learner who was trained on from the fold that never saw them', async () => {
    const served = byLearner((await taught.score(course, [42]))[0]);
    const folds = taught.fits.filter(({ heldOut, stage }) => heldOut && stage !== 1);
    expect(folds.flatMap(({ heldOut }) => heldOut).sort()).toEqual([...served.keys()]);
    for (const fold of folds) {
      const only = await TrainedModel.open(taught.trained.model, [{ ...fold, heldOut: null }]);
      const alone = byLearner((await scoreCourses(only, [{ course, days: [42] }], cpu, ignore)).scored[0]);
      expectClose(
        ...[served, alone].map((predictions) => fold.heldOut.flatMap((learner) => predictions.get(learner))),
      );
      expect(
        fold.preparation.stored?.learners.filter((learner) => fold.heldOut.includes(learner)) ?? [],
      ).toEqual([]);
    }
  });

  it("takes everyone's embedding from the one fit that saw them all", async () => {
    const [[served], [elsewhere]] = [
      await taught.score(course, [42]),
      await scoreWithoutFolds(taught, course),
    ];
    expectClose(served.embeddings.vectors.values, elsewhere.embeddings.vectors.values);
    expect(byLearner(served)).not.toEqual(byLearner(elsewhere));
  });
});

async function scoreWithoutFolds({ trained }, course) {
  return (await scoreCourses(trained.withoutFolds(), [{ course, days: [42], embeddingDay: 42 }], cpu, ignore))
    .scored;
}

it("keeps a learner's own outcome out of their fold's weights", async () => {
  const [course] = await simulatedCourses({ learners: 150, subjects: 1, terms: 1, days: 42 });
  const settings = parseSettings(ARCHITECTURES.MLP, { epochs: 1, batchSize: 32 });
  const task = { ...emptyLabeling('AT_RISK'), day: 21, stageCount: null, settings };
  const { examples } = gatherExamples([course], task);
  const heldOut = examples.slice(0, 40).map(({ observation }) => observation.learner);
  const builder = await ARCHITECTURES.MLP.load();
  const fitsOn = async (seen) => {
    const sets = {
      training: examples.slice(40),
      validation: [],
      test: [],
      seen,
      refitted: true,
      folds: [heldOut],
    };
    return (await fitAndMeasure({ ...sets, task, builder, processor: cpu, random: new Random(1) }, ignore))
      .fits;
  };
  const [refit, fold] = await fitsOn(examples);
  const [otherRefit, otherFold] = await fitsOn(
    examples.map((example, at) => (at < 40 ? { ...example, label: 1 - example.label } : example)),
  );
  expect(otherFold).toEqual(fold);
  expect(otherRefit).not.toEqual(refit);
});
