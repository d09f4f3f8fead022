// Which days of which courses a model must score, for its predictions to agree with the data as it now is.
import { type Course, hasTime, isFinished } from '../domain/course.ts';
import { groupBy } from '../domain/group-by.ts';
import type { Model } from '../domain/model.ts';
import type { ScoringHeader } from '../domain/scoring.ts';
import { courseChanges, listCourses } from '../store/courses.ts';
import type { Database } from '../store/database.ts';
import { listScorings } from '../store/scorings.ts';
import { type CourseDays, defaultDays, everyWeek, withWeekBefore } from './scoring-days.ts';

type Habits = Pick<Model, 'day' | 'stageCount' | 'target'>;
type Scored = Pick<ScoringHeader, 'day' | 'stale' | 'datasetRevision'>;

/** With `onlyTouched`, a course that no import has changed since the training gets only its stale days. */
export async function dueScorings(
  database: Database,
  model: Model,
  { onlyTouched }: { onlyTouched: boolean },
): Promise<CourseDays[]> {
  const [courses, changes, scorings] = await Promise.all([
    listCourses(database, [model.dataset]),
    courseChanges(database, model.dataset),
    standingScorings(database, model.id, model.dataset),
  ]);
  return courses.flatMap((course) => {
    const changedIn = changes.get(course.key)?.changedIn ?? 0;
    const own = scorings.get(course.key) ?? [];
    const days =
      onlyTouched && changedIn <= model.datasetRevision
        ? own.filter(({ stale }) => stale).map(({ day }) => day)
        : dueDays({ ...course, changedIn }, model, own);
    return days.length > 0 ? { key: course.key, days } : [];
  });
}

/** Those of the `wanted` days that have no scoring, or a stale one. */
export async function unscored(
  database: Database,
  { model, dataset }: { model: string; dataset: string },
  wanted: CourseDays[],
): Promise<CourseDays[]> {
  const scorings = await standingScorings(database, model, dataset);
  return wanted.flatMap(({ key, days: all }) => {
    const days = all.filter((day) => !isFresh(scorings.get(key) ?? [], day));
    return days.length > 0 ? { key, days } : [];
  });
}

/**
 * The days that the model usually scores and has not, and those that an import made stale. The others keep their
 * scorings, but for the last: it holds the embeddings, and may have read a catalog that has grown since.
 */
function dueDays(course: Course & { changedIn: number }, model: Habits, scorings: Scored[]): number[] {
  const scored = scorings.map(({ day }) => day);
  const days = [...new Set([...usualDays(course, model, scored), ...scored])].sort((a, b) => a - b);
  const isLastOutdated = scorings.some(
    ({ day, datasetRevision }) => day === days.at(-1) && datasetRevision < course.changedIn,
  );
  return days.filter((day) => !isFresh(scorings, day) || (isLastOutdated && day === days.at(-1)));
}

function usualDays(course: Course, model: Habits, scored: number[]): number[] {
  const isRunning = hasTime(course) && !isFinished(course);
  const recent = isRunning ? withWeekBefore(course.observedUntil) : [];
  if (model.day === null && model.stageCount === null && model.target !== 'INACTIVITY')
    return [...everyWeek(course), ...recent];
  const own = defaultDays(course, model).filter((day) => day <= course.observedUntil);
  if (model.day !== null) return own;
  // A model with stages follows the weeks only for someone who has asked it for another day before.
  return model.stageCount === null || scored.some((day) => !own.includes(day)) ? [...own, ...recent] : own;
}

function isFresh(scorings: Scored[], day: number): boolean {
  return scorings.some((scoring) => scoring.day === day && !scoring.stale);
}

async function standingScorings(database: Database, model: string, dataset: string) {
  const standing = (await listScorings(database, [model])).filter(
    (scoring) => scoring.dataset === dataset && scoring.supersededIn === null,
  );
  return groupBy(standing, ({ course }) => course);
}
