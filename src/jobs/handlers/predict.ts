import { inBatches } from '../../domain/batches.ts';
import { partOf } from '../../domain/progress.ts';
import { countOf } from '../../domain/wording.ts';
import { scoreCourses } from '../../learning/scorer.ts';
import { sum } from '../../numeric/statistics.ts';
import { listCourses, readRosters } from '../../store/courses.ts';
import { readFit, requireModel } from '../../store/models.ts';
import { draftScorings, listScorings, publishScorings } from '../../store/scorings.ts';
import { openProcessor } from '../../tensor/processor.ts';
import { selectCourses } from '../course-selection.ts';
import type { PredictRequest } from '../requests.ts';
import { scheduleOf } from '../scoring-days.ts';
import { type Handler, readCourses, requireWholeDataset } from './handler.ts';

/** Courses are scored in groups of about this many enrollments: one compilation each, and bounded memory. */
const GROUP_ENROLLMENTS = 10_000;

export const handle: Handler = async (database, job, progress) => {
  const request = job.request as PredictRequest;
  const dataset = await requireWholeDataset(database, job.dataset);
  const model = await requireModel(database, request.model);
  const schedule = scheduleOf(
    selectCourses(await listCourses(database, [dataset.name]), request.courses),
    request,
    model,
  );
  const processor = await openProcessor(request.device, partOf(progress, 0, 0.01));
  const fit = await readFit(database, model.id);

  const earlier = (await listScorings(database, [model.id])).filter(
    (scoring) => scoring.dataset === dataset.name,
  );
  const rosters = await readRosters(
    database,
    schedule.courses.map(({ key }) => ({ dataset: dataset.name, course: key })),
  );
  const sizes = new Map(rosters.map(({ course, learners }) => [course, 1 + learners.length]));
  const sizeOf = ({ key }: { key: string }) => sizes.get(key) ?? 1;

  const unreadable = new Set<string>();
  const total = sum(sizes.values());
  let done = 0;
  for (const group of inBatches(schedule.courses, GROUP_ENROLLMENTS, sizeOf)) {
    const report = partOf(progress, done, (done += sum(group.map(sizeOf)) / total));
    report(0, 'Reading the courses');
    const courses = (await readCourses(database, dataset.name, group)).map((course, index) => {
      const { days } = group[index];
      const lastDay = days[days.length - 1];
      const isLatest = !earlier.some((scoring) => scoring.course === course.key && scoring.day > lastDay);
      return { course, days, embeddingDay: isLatest ? lastDay : null };
    });
    const scored = await scoreCourses(model, fit, courses, processor, (fraction) => {
      report(0.1 + 0.7 * fraction, 'Scoring');
    });
    report(0.8, 'Storing the predictions');
    await draftScorings(database, job, model, dataset, scored);
    for (const day of scored) for (const learner of day.unreadable) unreadable.add(learner);
  }

  const warnings = [...schedule.warnings, ...(processor.warning ? [processor.warning] : [])];
  if (unreadable.size > 0) {
    warnings.push(
      `${countOf(unreadable.size, 'learner')} went unscored: the model has never seen their kinds of activity, or with nodes=sites their sites. Train one on courses like theirs.`,
    );
  }
  await publishScorings(database, job, model.id, warnings);
};
