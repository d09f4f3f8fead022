import { DEFAULT_THRESHOLD, newlyAtRisk } from '../../analytics/risk-change.ts';
import { requireShare } from '../../analytics/shortlist.ts';
import { dayOfDate, requireDate } from '../../domain/calendar.ts';
import { hasTime } from '../../domain/course.ts';
import { UserError } from '../../domain/errors.ts';
import type { ScoringHeader } from '../../domain/scoring.ts';
import type { StoredCourse } from '../../store/courses.ts';
import type { Loaders } from '../loaders.ts';
import { risksIn } from '../prediction/history.ts';
import { scoringAt, scoringsOf, type View } from '../prediction/lookup.ts';
import type { NewlyAtRiskFilter } from './type.ts';

/** Weekly scoring begins here. Before it, a course without a scoring has not missed one. */
const FIRST_SCORED_DAY = 7;

export function requireSoundSince({ since, sinceDay, sincePrevious, threshold }: NewlyAtRiskFilter): void {
  if ([since != null, sinceDay != null, sincePrevious].filter(Boolean).length !== 1)
    throw new UserError(
      'BAD_USER_INPUT',
      '`newlyAtRisk` takes exactly one of `since`, `sinceDay` and `sincePrevious`.',
    );
  if (since != null) requireDate(since);
  if (threshold != null) requireShare('threshold', threshold);
}

/** Those of a course who are at risk at `day`, or its latest scored, and were not at the filter's time. */
export async function newlyAtRiskIn(
  load: Loaders,
  course: StoredCourse,
  { view, day }: { view: View | null; day: number | null },
  filter: NewlyAtRiskFilter,
): Promise<Set<string>> {
  const scorings = await scoringsOf(load, view, { dataset: course.dataset, course: course.key });
  const scoring = scoringAt(scorings, day);
  if (!scoring) return new Set();
  const baseline = filter.sincePrevious
    ? (scorings.findLast((earlier) => earlier.day < scoring.day) ?? scoring)
    : baselineOf(course, scorings, Math.min(scoring.day, sinceDayOf(course, filter)));
  const [now, before] = await Promise.all([risksIn(load, scoring), baseline && risksIn(load, baseline)]);
  return new Set(
    newlyAtRisk(now, before ?? new Map<string, number>(), filter.threshold ?? DEFAULT_THRESHOLD),
  );
}

function sinceDayOf(course: StoredCourse, { since, sinceDay }: NewlyAtRiskFilter): number {
  if (!hasTime(course))
    throw new UserError(
      'UNSUITABLE_DATA',
      `The data of ${course.key} has no days, so nobody is newly at risk. Ask for a shortlist.`,
    );
  const day = since == null ? sinceDay : dayOfDate(course, since);
  if (day != null) return day;
  throw new UserError(
    'UNSUITABLE_DATA',
    `${course.key} has no start date. Give a day of the course instead of a date.`,
  );
}

/** What an adviser could have seen on that day. Null where the course had hardly begun. */
function baselineOf(course: StoredCourse, scorings: ScoringHeader[], day: number): ScoringHeader | null {
  const baseline = scorings.findLast((scoring) => scoring.day <= day);
  if (baseline || day < FIRST_SCORED_DAY) return baseline ?? null;
  // Otherwise a model that is new would make everyone at risk look new.
  throw new UserError(
    'NOT_FOUND',
    `${scorings[0].model} has not scored ${course.key} on or before day ${day}, so there is nothing to compare with. Score that day with \`predict --day ${day}\`, or every week with \`predict --weekly\`.`,
  );
}
