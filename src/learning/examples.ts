import { type CourseRecord, hasCompleted, isFinished } from '../domain/course.ts';
import { UserError } from '../domain/errors.ts';
import { groupBy } from '../domain/group-by.ts';
import type { Target } from '../domain/model.ts';
import { commandLineName, countOf, formatCount, listOf } from '../domain/wording.ts';
import { enrolledSpan, observer } from '../features/observation.ts';
import type { Span } from '../models/architecture.ts';
import type { Settings } from './settings.ts';
import { classesOf, labelOf } from './targets.ts';

/** A labelled enrollment. */
export interface Example extends Span {
  label: number;
}

export interface Task {
  target: Target;
  /** Null to learn every day of a course. */
  day: number | null;
  settings: Settings;
}

const FEWEST_EXAMPLES = 30;
const FEWEST_IN_A_CLASS = 5;

/** Every enrollment that `task` can learn from, and a sentence for each reason that courses were left out. */
export function gatherExamples(
  courses: CourseRecord[],
  task: Task,
): { examples: Example[]; leftOut: string[] } {
  const byProblem = groupBy(courses, (course) => problemOf(course, task.day));
  const leftOut = [...byProblem].flatMap(([problem, affected]) => {
    const keys = affected.map(({ key }) => key);
    return problem ? [`Left out ${countOf(keys.length, 'course')} ${problem}: ${listOf(keys)}.`] : [];
  });
  const examples = (byProblem.get(null) ?? []).flatMap((course) => examplesOf(course, task));

  const counts = classCounts(examples, task.target);
  if (examples.length >= FEWEST_EXAMPLES && counts.every((count) => count >= FEWEST_IN_A_CLASS)) {
    return { examples, leftOut };
  }
  const cause =
    courses.length === 0
      ? 'there are no courses'
      : !byProblem.has(null)
        ? 'no course can be used'
        : examples.length < FEWEST_EXAMPLES
          ? 'there are too few learners'
          : 'a class has too few learners';
  throw new UserError(
    'UNSUITABLE_DATA',
    [
      `Cannot train ${commandLineName(task.target)}${task.day === null ? '' : ` at day ${task.day}`}: ${cause}.`,
      `Found ${describeExamples(examples, task.target)}; it needs ${FEWEST_EXAMPLES}, with ${FEWEST_IN_A_CLASS} in each class.`,
      ...leftOut,
      'Import finished runs with their outcomes, or choose other courses, another day or another target.',
    ].join(' '),
  );
}

export function classCounts(examples: Example[], target: Target): number[] {
  return classesOf(target).map((_, index) => examples.filter(({ label }) => label === index).length);
}

export function describeExamples(examples: Example[], target: Target): string {
  const classes = classCounts(examples, target).map(
    (count, index) => `${formatCount(count)} ${classesOf(target)[index]}`,
  );
  return `${countOf(examples.length, 'labelled enrollment')} (${classes.join(', ')})`;
}

function problemOf(course: CourseRecord, day: number | null): string | null {
  if (course.end === null) return 'with no end date';
  if (!isFinished(course)) return 'still running';
  if (!hasResults(course)) return 'with no outcomes yet';
  if (day !== null && day > course.observedUntil) return `not observed until day ${day}`;
  return null;
}

/** Withdrawals are known early. While they are most of what is known, a course would teach that everyone leaves. */
function hasResults({ enrollments }: CourseRecord): boolean {
  const completed = enrollments.filter(hasCompleted).length;
  const [withdrawn, unknown] = ['withdrawn', null].map(
    (wanted) => enrollments.filter(({ result }) => result === wanted).length,
  );
  return completed > Math.min(withdrawn, unknown);
}

function examplesOf(course: CourseRecord, { target, day, settings }: Task): Example[] {
  const observe = observer(course, settings);
  return course.enrollments.flatMap((enrollment) => {
    const label = labelOf(target, enrollment);
    const span =
      settings.protocol === 'paper' ? { first: -Infinity, last: Infinity } : enrolledSpan(enrollment);
    const firstDay = Math.max(span.first, day ?? 1);
    const lastDay = Math.min(span.last, day ?? course.observedUntil);
    if (label === null || firstDay > lastDay) return [];
    return [{ observation: observe(enrollment, lastDay), firstDay, label }];
  });
}
