import { NO_DAY } from '../../src/domain/days.ts';
import { rowOf } from '../../src/domain/matrix.ts';
import { resultOfOutcome } from '../../src/domain/outcomes.ts';
import { observer } from '../../src/features/observation.ts';
import { explain } from '../../src/learning/explainer.ts';
import { learn } from '../../src/learning/learn.ts';
import { scoreCourses } from '../../src/learning/scorer.ts';
import { parseSettings } from '../../src/learning/settings.ts';
import { TrainedModel } from '../../src/learning/trained-model.ts';
import { ARCHITECTURES } from '../../src/models/registry.ts';
import { courseOf, enrollmentOf } from './records.js';
import { cpu } from './reference.js';
import { ignore } from './scratch.js';

/** Trains in this process, with no database, and returns the model with shorthands that use it. */
export async function teach(courses, name, settings = {}, more = {}) {
  const architecture = ARCHITECTURES[name];
  const lesson = { architecture, target: null, day: null, seed: 1, test: null, ...more };
  const { model, fits } = await learn(
    courses,
    { ...lesson, settings: parseSettings(architecture, { refit: false, ...settings }) },
    cpu,
    ignore,
  );
  const trained = await TrainedModel.open({ ...model, architecture: name }, fits);
  const scoring = (course, days = [NO_DAY]) =>
    scoreCourses(trained, [{ course, days, embeddingDay: days[0] }], cpu, ignore);
  return {
    model,
    fits,
    trained,
    scoring,
    score: async (course, days) => (await scoring(course, days)).scored,
    explainer(course) {
      const [observe, network] = [observer(course, trained.settings), trained.networkOf(fits[0])];
      const explained = { ...model, network, weights: fits[0].weights };
      return (enrollment, counts = { peers: 2, features: 2 }, day = NO_DAY) =>
        explain(explained, observe(enrollment, day), counts, cpu);
    },
  };
}

/** Each learner's probabilities, in order of key. */
export function byLearner({ learners, probabilities }) {
  const matrix = { width: probabilities.length / learners.length, values: probabilities };
  return new Map(learners.map((learner, row) => [learner, [...rowOf(matrix, row)]]).sort());
}

export function attributesOf(values) {
  return Object.entries(values).map(([name, value]) => ({
    name,
    value: String(value),
    number: typeof value === 'number' ? value : null,
    protected: name === 'gender',
  }));
}

/** A course without time, from rows of `{ learner, outcome, grade, ties, ...attributes }`. */
export function tableOf(rows) {
  const enrollments = rows.map(({ learner, outcome = null, grade = null, ties = [], ...values }, row) =>
    enrollmentOf({
      learner: learner ?? `r${row}`,
      outcome,
      grade,
      result: outcome && resultOfOutcome(outcome),
      attributes: attributesOf(values),
      ties: ties.map((tie) => ({ layer: 'talk', day: null, weight: 1, ...tie })),
    }),
  );
  return courseOf({ key: 'all', end: null, observedUntil: NO_DAY, kinds: [], enrollments });
}
