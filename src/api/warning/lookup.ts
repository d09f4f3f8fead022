// A list to act on, whole and with all that an adviser reads beside each name.
import type { Shortlist } from '../../analytics/shortlist.ts';
import { hasTime, isFinished } from '../../domain/course.ts';
import { UserError } from '../../domain/errors.ts';
import type { Reason } from '../../domain/explanation.ts';
import { type FollowUpStatus, statusOf } from '../../domain/follow-up.ts';
import { listOf } from '../../domain/wording.ts';
import type { StoredCourse } from '../../store/courses.ts';
import type { Context } from '../context.ts';
import { type Filters, type RiskSource, selectEnrollments } from '../enrollment/selection.ts';
import { type Loaders, required } from '../loaders.ts';
import { changeOf, dateOf } from '../prediction/history.ts';
import { predictionIn, scoringAt, scoringsOf } from '../prediction/lookup.ts';
import { reasonsFor } from './reasons.ts';

/** Under GraphQL's names for an enrollment. */
export interface Warning extends FollowUpStatus {
  /** Its `key` is the one that people know: the student number, where that came later. */
  learner: { key: string; name: string | null };
  course: { key: string };
  prediction: {
    day: number | null;
    date: string | null;
    risk: number | null;
    change: number | null;
    reasons: Reason[] | null;
  };
}

export interface WarningList {
  shortlist: Shortlist | null;
  nodes: Warning[];
}

/** `filters` must go by risk, so that everyone listed has a prediction. `daysBefore` is that of `change`. */
export async function warningsIn(
  context: Context,
  courses: StoredCourse[],
  source: RiskSource,
  filters: Filters,
  { reasonCount, daysBefore }: { reasonCount?: number; daysBefore?: number } = {},
): Promise<WarningList> {
  const [{ load }, [{ dataset }]] = [context, courses];
  const { ranked, shortlist } = await selectEnrollments(load, dataset, courses, source, filters);
  const nodes = ranked.map(async ({ course, learner }): Promise<Warning> => {
    const scoring = required(scoringAt(await scoringsOf(load, source.view, { dataset, course }), source.day));
    const prediction = required(await predictionIn(load, scoring, learner));
    const [person, followUps, date, change, reasons] = await Promise.all([
      load.learner({ dataset, key: learner }),
      load.followUps({ dataset, course, learner }),
      dateOf(load, scoring),
      changeOf(load, prediction, daysBefore),
      reasonsFor(context, prediction, { first: reasonCount }),
    ]);
    return {
      learner: { key: required(person).studentNumber ?? learner, name: required(person).name },
      course: { key: course },
      prediction: { day: prediction.day, date, risk: prediction.risk, change, reasons },
      ...statusOf(followUps),
    };
  });
  return { shortlist, nodes: await Promise.all(nodes) };
}

/** Those of `courses` that have risks at the source's day. There is at least one. */
export async function scoredCourses(
  load: Loaders,
  courses: StoredCourse[],
  { view, day }: RiskSource,
): Promise<StoredCourse[]> {
  const byCourse = await Promise.all(
    courses.map(({ dataset, key }) => scoringsOf(load, view, { dataset, course: key })),
  );
  const scored = courses.filter((_, index) => scoringAt(byCourse[index], day));
  if (scored.length > 0) return scored;
  const days = [...new Set(byCourse.flat().map((scoring) => scoring.day))]
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const others = days.length > 0 ? `, or choose a day that is scored: ${listOf(days.map(String), 50)}` : '';
  throw new UserError(
    'NOT_FOUND',
    `None of these courses is scored${day === null ? '' : ` at day ${day}`}. Run \`predict --model ${view?.model}${day === null ? '' : ` --day ${day}`}\`${others}.`,
  );
}

/** A warning comes too late for a course that is over, so those count only where no other is left. */
export function preferRunning(courses: StoredCourse[]): StoredCourse[] {
  const running = courses.filter((course) => hasTime(course) && !isFinished(course));
  return running.length > 0 ? running : courses;
}
