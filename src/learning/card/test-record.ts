import { groupBy } from '../../domain/group-by.ts';
import { mapValues } from '../../domain/map-values.ts';
import { matrixOf, rowOf } from '../../domain/matrix.ts';
import type { ByPart, TestRecord } from '../../domain/model-card.ts';
import type { Classes } from '../../domain/scoring.ts';
import type { Example } from '../examples.ts';
import { type TestRow, testRowOf } from './scores.ts';

/** Returns what finds an item by its course and learner. */
export function enrollmentFinder<Item>(courses: [course: string, [learner: string, Item][]][]) {
  const byCourse = new Map(courses.map(([course, items]) => [course, new Map(items)]));
  return ({ course, learner }: Pick<TestRow, 'course' | 'learner'>) =>
    byCourse.get(course)?.get(learner) as Item;
}

export function recordOf({ training, validation, test }: ByPart<Example[]>, rows: TestRow[]): TestRecord {
  const split = mapValues({ training, validation, test }, (examples) =>
    [...groupBy(examples, ({ observation }) => observation.course.key)].flatMap(([course, own]) =>
      [...new Set(own.map(({ observation }) => observation.learner))].map((learner): [string, string] => [
        course,
        learner,
      ]),
    ),
  );
  const placeOf = enrollmentFinder(
    [...groupBy(split.test.entries(), ([, [course]]) => course)].map(([course, own]) => [
      course,
      own.map(([place, [, learner]]): [string, number] => [learner, place]),
    ]),
  );
  return {
    split,
    enrollments: new Float32Array(rows.map(placeOf)),
    days: new Float32Array(rows.map(({ day }) => day)),
    labels: new Float32Array(rows.map(({ label }) => label)),
    probabilities: matrixOf(rows.map(({ probabilities }) => probabilities)).values,
  };
}

export function rowsOf(record: TestRecord, { classes, decisionWeights }: Classes): TestRow[] {
  const matrix = { width: classes.length, values: record.probabilities };
  return Array.from(record.enrollments, (place, row) => {
    const [course, learner] = record.split.test[place];
    const judged = { label: record.labels[row], probabilities: rowOf(matrix, row) };
    return testRowOf({ course, learner, day: record.days[row] }, judged, decisionWeights);
  });
}
