// What an export is about, cut down to what its caller may see. Every table reads through this.
import { type Course, hasTime } from '../../domain/course.ts';
import { NO_DAY } from '../../domain/days.ts';
import { UserError } from '../../domain/errors.ts';
import { EVERYONE_HEAD } from '../../domain/everyone.ts';
import type { Model } from '../../domain/model.ts';
import type { ScoringHeader } from '../../domain/scoring.ts';
import { stageDays } from '../../domain/stages.ts';
import { listOf, plainName } from '../../domain/wording.ts';
import { isProtected } from '../../sources/table/privacy.ts';
import { listCourses } from '../../store/courses.ts';
import type { Database } from '../../store/database.ts';
import { requireModel } from '../../store/models.ts';
import { listScorings } from '../../store/scorings.ts';
import { openStoredDataset } from '../../store/stored-dataset.ts';
import { selectCourses } from '../course-selection.ts';
import { CourseReader } from '../handlers/course-reader.ts';
import { EXPORT_KINDS } from './kinds.ts';
import type { ExportRequest } from './request.ts';

export interface Subject {
  database: Database;
  request: ExportRequest;
  model: Model;
  /** Those that were asked for, and may be seen. */
  courses: Course[];
  /** The same, as the model scores them: an attribute's is the one course of everyone. */
  scored: Course[];
  /** An attribute's scoring has everyone, so there the courses choose learners. */
  showsLearner: (learner: string) => boolean;
  showsCourse: (course: string) => boolean;
  showsAttribute: (name: string) => boolean;
}

export async function openSubject(database: Database, request: ExportRequest): Promise<Subject> {
  const model = await requireModel(database, request.model);
  const allowed = request.onlyCourses && new Set(request.onlyCourses);
  const showsCourse = (course: string) => allowed?.has(course) ?? true;
  // Before the glob, whose message lists the courses.
  const visible = (await listCourses(database, [request.dataset])).filter(({ key }) => showsCourse(key));
  const courses = selectCourses(visible, request.courses);
  const showsAttribute = request.withProtected
    ? () => true
    : await unprotectedIn(database, request.dataset, model.dataset);

  const { attribute } = model;
  if (attribute !== null && !showsAttribute(attribute) && EXPORT_KINDS[request.kind].tellsOfLearners)
    throw withheld(`${model.id} infers ${attribute}`);
  const learners =
    attribute !== null && (allowed || request.courses !== null)
      ? new Set(await new CourseReader(database, request.dataset).learnersOf(courses))
      : null;
  const showsLearner = (learner: string) => learners?.has(learner) ?? true;
  const scored = attribute === null ? courses : [EVERYONE_HEAD];
  return { database, request, model, courses, scored, showsLearner, showsCourse, showsAttribute };
}

export function withheld(cause: string): UserError {
  return new UserError(
    'FORBIDDEN',
    `${cause}, and this export is without protected attributes. Export from another model.`,
  );
}

async function unprotectedIn(database: Database, ...datasets: string[]): Promise<(name: string) => boolean> {
  const hidden = new Set<string>();
  for (const dataset of new Set(datasets)) {
    for (const attribute of await (await openStoredDataset(database, dataset)).attributes())
      if (attribute.protected) hidden.add(plainName(attribute.name));
  }
  return (name) => !hidden.has(plainName(name)) && !isProtected(name);
}

/** Those of the subject's courses that no later scoring has replaced, by course and day. */
export async function standingScorings({ database, request, scored }: Subject): Promise<ScoringHeader[]> {
  const keys = new Set(scored.map(({ key }) => key));
  return (await listScorings(database, [request.model])).filter(
    ({ dataset, course, supersededIn }) =>
      dataset === request.dataset && keys.has(course) && supersededIn === null,
  );
}

export function notScored({ model }: Subject, what = 'these courses'): UserError {
  return new UserError(
    'NOT_FOUND',
    `${model.id} has not scored ${what}. Run \`predict --model ${model.id}\` first.`,
  );
}

export function requireStages({ id, stageCount }: Model): number {
  if (stageCount !== null) return stageCount;
  throw new UserError(
    'UNSUITABLE_DATA',
    `${id} has no stages. Train a model for outcome or tier without a day, or one with --set stages=5.`,
  );
}

/** Each course at the day or stage that was asked for, else at the model's one day. None lies past the end of its data. */
export function coursesAtDay({ request, model, scored }: Subject): { course: Course; day: number }[] {
  const { stage, days } = request;
  if (stage !== null && stage > requireStages(model))
    throw new UserError('BAD_USER_INPUT', `${model.id} has ${model.stageCount} stages. Choose one of them.`);
  if (days && model.attribute !== null)
    throw new UserError(
      'BAD_USER_INPUT',
      'An attribute is inferred from all that a learner did. Leave the day out.',
    );
  const dayOf = (course: Course) => {
    if (stage !== null) return stageDays(course, model.stageCount).at(stage - 1) ?? NaN;
    const day = days?.[0] ?? model.day ?? (hasTime(course) ? null : NO_DAY);
    if (day !== null) return day;
    const choice =
      model.stageCount === null ? 'a day, such as 28' : `a stage from 1 to ${model.stageCount}, or a day`;
    throw new UserError('BAD_USER_INPUT', `${model.id} reads a course at many days. Give ${choice}.`);
  };
  const all = scored.map((course) => ({ course, day: dayOf(course) }));
  const early = all.filter(({ course, day }) => !(day <= course.observedUntil));
  if (early.length === 0) return all;
  const ends = listOf(early.map(({ course }) => `${course.key} (day ${course.observedUntil})`));
  throw new UserError(
    'UNSUITABLE_DATA',
    `The data of ${ends} does not reach that ${stage === null ? 'day' : 'stage'}. Choose an earlier one, or other courses.`,
  );
}
