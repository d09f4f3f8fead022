import { similarPairs } from '../../analytics/similar.ts';
import { inBatches } from '../../domain/batches.ts';
import { EVERYONE_HEAD } from '../../domain/everyone.ts';
import { partOf, type Progress } from '../../domain/progress.ts';
import { formatCount } from '../../domain/wording.ts';
import { needsOf } from '../../learning/cohort.ts';
import { driftWarning } from '../../learning/drift.ts';
import { scoreCourses } from '../../learning/scorer.ts';
import { TrainedModel } from '../../learning/trained-model.ts';
import { sum } from '../../numeric/statistics.ts';
import { jobSetting } from '../../runtime/job-settings.ts';
import { courseSizes, listCourses } from '../../store/courses.ts';
import { readDocument } from '../../store/model-documents.ts';
import { readFits, requireModel } from '../../store/models.ts';
import { draftScorings, listScorings, publishScorings } from '../../store/scorings.ts';
import { selectCourses } from '../course-selection.ts';
import type { PredictRequest } from '../requests.ts';
import { type CourseDays, scheduleOf } from '../scoring-days.ts';
import { challengeAgain } from './challenge.ts';
import { CourseReader } from './course-reader.ts';
import { inParts } from './in-parts.ts';

/** Ten relationships a learner would be most of the time, and of the database. */
const MOST_LINKED = 200_000;
/** A platform with a thousand new courses must not bury the other warnings. */
const MOST_UNLIKE = 20;

export const handle = inParts(async ({ database, job, dataset, processor, ledger, progress }) => {
  const request = job.request as PredictRequest;
  const model = await requireModel(database, request.model);
  const { attribute } = model;
  const schedule = scheduleOf(
    attribute === null
      ? selectCourses(await listCourses(database, [dataset.name]), request.courses)
      : [EVERYONE_HEAD],
    request,
    model,
  );
  const trained = await TrainedModel.open(model, await readFits(database, model.id));

  const scoredUntil = new Map(
    (await listScorings(database, [model.id]))
      .filter((scoring) => scoring.dataset === dataset.name)
      .map(({ course, day }) => [course, day]),
  );
  const sizes = await courseSizes(database, dataset.name);
  const sizeOf = ({ key }: { key: string }) => 1 + (sizes.get(key) ?? 0);

  const usual = await readDocument(database, model.id, 'usualCourses');
  const reader = new CourseReader(database, dataset.name);
  const draft = async (group: CourseDays[], report: Progress) => {
    report(0, 'Reading the courses');
    const records =
      attribute === null
        ? await reader.courses(group, needsOf(trained))
        : [await reader.everyone(attribute, null)];
    const courses = records.map((course, index) => {
      const { days } = group[index];
      const lastDay = days[days.length - 1];
      const isLatest = lastDay >= (scoredUntil.get(course.key) ?? -Infinity);
      return { course, days, embeddingDay: isLatest ? lastDay : null };
    });
    const { scored, warnings } = await scoreCourses(trained, courses, processor, (fraction) => {
      report(0.1 + 0.7 * fraction, 'Scoring');
    });
    report(0.8, 'Storing the predictions');
    await draftScorings(database, job, model, dataset, scored, (embeddings) => {
      if (embeddings.learners.length <= MOST_LINKED) return similarPairs(embeddings);
      warnings.push(
        `SIMILAR_TO is not written among more than ${formatCount(MOST_LINKED)} learners. \`similar\` works without it.`,
      );
      return [];
    });
    return {
      warnings,
      unlike: courses.flatMap(({ course, days }) => driftWarning(usual, course, days) ?? []),
    };
  };

  // Groups bound memory. A network may do work for each that grows with its training set, so none is smaller than that.
  const groups = inBatches(
    schedule.courses,
    Math.max(jobSetting('SCORING_GROUP'), model.split.training),
    sizeOf,
  );
  const total = sum(schedule.courses.map(sizeOf));
  let done = 0;
  const drafted = await ledger.complete(
    [...groups].map((group) => {
      const report = partOf(progress, done, (done += sum(group.map(sizeOf)) / total));
      return () => draft(group, report);
    }),
  );
  if (job.leader) return;

  const warnings = [
    ...schedule.warnings,
    ...(processor.warning ? [processor.warning] : []),
    ...drafted.flatMap((group) => group.warnings),
  ];
  const unlike = drafted.flatMap((group) => group.unlike);
  warnings.push(...unlike.slice(0, MOST_UNLIKE));
  if (unlike.length > MOST_UNLIKE)
    warnings.push(`In all, ${formatCount(unlike.length)} courses are unlike the training data.`);
  if (dataset.name === model.dataset) await challengeAgain(database, model.id);
  await publishScorings(database, job, model.id, [...new Set(warnings)]);
});
