import type { EnrollmentRecord } from '../domain/course.ts';
import { absenceAt } from '../features/observation.ts';
import { median } from '../numeric/statistics.ts';
import { activityOver } from './activity.ts';

export interface MedianActivity {
  day: number;
  /** Null where nobody was enrolled. */
  events: number | null;
  learners: number;
}

interface Course {
  kinds: string[];
  observedUntil: number;
  enrollments: Pick<EnrollmentRecord, 'log' | 'registeredDay' | 'withdrawnDay'>[];
}

/** In the periods of `activityOver`. Those who had left would drag it towards 0, so they do not count. */
export function medianActivityOver(course: Course, step: number): MedianActivity[] {
  const logs = course.enrollments.map(({ log }) => log);
  const periods = activityOver(logs, course, step).map(({ day, days }) => ({
    day,
    days,
    counts: [] as number[],
  }));
  for (const enrollment of course.enrollments) {
    const own = new Map(activityOver([enrollment.log], course, step).map(({ day, events }) => [day, events]));
    for (const { day, days, counts } of periods) {
      const isAway =
        absenceAt(enrollment, day) === 'LEFT' || absenceAt(enrollment, day + days) === 'NOT_REGISTERED';
      if (!isAway) counts.push(own.get(day) ?? 0);
    }
  }
  return periods.map(({ day, counts }) => ({
    day,
    events: counts.length > 0 ? median(counts) : null,
    learners: counts.length,
  }));
}
