// What is stored beside a model's weights. It is apart from `learn`, which experiments call many times.
import { compareKeys, type CourseRecord, type EnrollmentRecord } from '../../domain/course.ts';
import { NO_DAY } from '../../domain/days.ts';
import { courseOrNull, EVERYONE } from '../../domain/everyone.ts';
import { groupBy } from '../../domain/group-by.ts';
import { mapValues } from '../../domain/map-values.ts';
import type { Fit } from '../../domain/model.ts';
import {
  type ModelCard,
  type ModelDocuments,
  PARTS,
  type TestRecord,
  type Verdict,
} from '../../domain/model-card.ts';
import { partOf, type Progress } from '../../domain/progress.ts';
import { Random } from '../../numeric/random.ts';
import type { Processor } from '../../tensor/processor.ts';
import { usualCoursesOf } from '../drift.ts';
import { classCounts } from '../examples.ts';
import type { Learned, Trial } from '../learn.ts';
import { compareWithBaselines } from './baselines.ts';
import { fairnessOf } from './fairness.ts';
import { score, testRowOf, topShares } from './scores.ts';
import { enrollmentFinder, recordOf } from './test-record.ts';
import { verdictOf } from './verdict.ts';

export async function documentModel(
  courses: CourseRecord[],
  { model, fits, trial }: { model: Learned; fits: Fit[]; trial: Trial },
  processor: Processor,
  progress: Progress,
): Promise<ModelDocuments & { verdict: Verdict }> {
  progress(0, 'writing the model card');
  const { tested, parts } = trial;
  const rows = tested.map((each) => {
    const { course, learner } = each.example.observation;
    return testRowOf({ course: course.key, learner, day: each.day }, each, model.decisionWeights);
  });
  const enrollmentOf = enrollmentFinder(
    courses.map(({ key, enrollments }) => [
      key,
      enrollments.map((each): [string, EnrollmentRecord] => [each.learner, each]),
    ]),
  );
  const overall = score(rows, model);
  const scoresBy = <Key>(keyOf: (row: number) => Key | null, order: (a: Key, b: Key) => number) =>
    [...groupBy(rows.keys(), keyOf)]
      .flatMap(([key, own]) => (key === null ? [] : { key, own: own.map((row) => rows[row]) }))
      .sort((a, b) => order(a.key, b.key))
      .map(({ key, own }) => ({
        key,
        scores: (own.length === rows.length ? overall : score(own, model)).scores,
      }));
  const ascending = (a: number, b: number) => a - b;

  const random = new Random(model.seed).fork('baselines');
  const report = partOf(progress, 0.2, 0.8);
  const comparison = await compareWithBaselines(
    { ...trial, rows, overall, courses, enrollmentOf, processor, random },
    (fraction) => report(fraction, 'training the baselines'),
  );

  const test = recordOf(parts, rows);
  const counts = mapValues(test.split, (_, part) => classCounts(parts[part], model));
  const card: ModelCard = {
    courses: enrollmentsByCourse(test),
    classes: model.classes.map((label, own) => ({ label, ...mapValues(counts, (part) => part[own]) })),
    calibrations: fits.flatMap(({ stage, heldOut, calibration }) =>
      heldOut ? [] : { stage, ...calibration },
    ),
    overall: overall.scores,
    byDay: scoresBy(
      (row) => (tested[row].stage === null && rows[row].day !== NO_DAY ? rows[row].day : null),
      ascending,
    ).map(({ key, scores }) => ({ day: key, scores })),
    byStage: scoresBy((row) => tested[row].stage, ascending).map(({ key, scores }) => ({
      stage: key,
      scores,
    })),
    byCourse: scoresBy((row) => (rows[row].course === EVERYONE ? null : rows[row].course), compareKeys).map(
      ({ key, scores }) => ({ course: key, scores }),
    ),
    comparison,
    top: topShares(rows, model),
    fairness: fairnessOf(rows, model, enrollmentOf),
  };
  const learnedFrom = new Set(
    card.courses
      .filter(({ training }) => model.refitted || training > 0)
      .map(({ course }) => course ?? EVERYONE),
  );
  return {
    verdict: verdictOf(overall.listAuc, comparison.baselines),
    card,
    test,
    usualCourses: usualCoursesOf(courses.filter(({ key }) => learnedFrom.has(key))),
  };
}

function enrollmentsByCourse({ split }: TestRecord): ModelCard['courses'] {
  const parts = mapValues(split, (enrollments) => groupBy(enrollments, ([course]) => course));
  return [...new Set(PARTS.flatMap((part) => [...parts[part].keys()]))]
    .sort(compareKeys)
    .map((key) => ({ course: courseOrNull(key), ...mapValues(parts, (part) => part.get(key)?.length ?? 0) }));
}
