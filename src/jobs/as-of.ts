import { dateOfDay, dayOfDate } from '../domain/calendar.ts';
import { type Course, hasTime } from '../domain/course.ts';
import { UserError } from '../domain/errors.ts';
import { groupBy } from '../domain/group-by.ts';
import { countOf, listOf } from '../domain/wording.ts';

/**
 * The courses that run on `date`, each with its own day of it, and what to say of the others. One whose data stops
 * earlier gets its last day, since what follows that is unknown and not silence.
 */
export function coursesAsOf<Each extends Course>(
  courses: Each[],
  date: string,
): { running: { course: Each; day: number }[]; warnings: string[] } {
  const byProblem = groupBy(courses, (course) => problemOf(course, date));
  const leftOut = [...byProblem].flatMap(([problem, own]) =>
    problem
      ? `Left out ${countOf(own.length, 'course')} ${problem}: ${listOf(own.map(({ key }) => key))}.`
      : [],
  );
  const running = (byProblem.get(null) ?? []).map((course) => ({
    course,
    day: Math.min(Number(dayOfDate(course, date)), course.observedUntil),
  }));
  if (running.length === 0) {
    throw new UserError(
      'UNSUITABLE_DATA',
      [`No course is running on ${date}.`, ...leftOut, 'Choose another date, or leave it out.'].join(' '),
    );
  }
  const behind = running.flatMap(({ course, day }) =>
    dateOfDay(course, day) === date ? [] : `${course.key} (${dateOfDay(course, day)})`,
  );
  const lag = `The data stops before ${date}, so an earlier date stands in for it in ${listOf(behind)}. Import a newer export to catch up.`;
  return { running, warnings: behind.length > 0 ? [...leftOut, lag] : leftOut };
}

function problemOf(course: Course, date: string): string | null {
  const day = dayOfDate(course, date);
  if (day === null || !hasTime(course)) return 'with no start date';
  if (day < 1) return `that had not begun before ${date}`;
  if (day > (course.end ?? day)) return `that had ended by ${date}`;
  return course.observedUntil < 1 ? 'whose data stops before its start' : null;
}
