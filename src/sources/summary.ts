import type { Stage } from './stage.ts';

/** What the stage holds of one course. */
export interface CourseSummary {
  key: string;
  start: string | null;
  end: number | null;
  observedUntil: number | null;
  enrollments: number;
  outcomes: number;
  events: number;
  marks: number;
  ties: number;
}

export function summarizeCourses(stage: Stage): Promise<CourseSummary[]> {
  const of = (table: string, total: string) =>
    `(SELECT coalesce(${total}, 0)::DOUBLE FROM ${table} WHERE course = courses.key)`;
  return stage.rows<CourseSummary>(`
    SELECT key, start, "end", observedUntil, ${of('enrollments', 'count(*)')} AS enrollments,
      ${of('enrollments', 'count(outcome)')} AS outcomes, ${of('submissions', 'count(*)')} AS marks,
      ${of('(SELECT DISTINCT course, learner, "to", layer, day FROM ties)', 'count(*)')} AS ties,
      ${of(
        `(SELECT course, max(count) AS count FROM (
          SELECT course, learner, time, resource, kind, spanStart, spanEnd, file, sum(count) AS count FROM events
          WHERE id IS NULL AND count > 0 GROUP BY ALL)
        GROUP BY course, learner, time, resource, kind, spanStart, spanEnd
        UNION ALL SELECT course, count FROM events WHERE id IS NOT NULL)`,
        'sum(count)',
      )} AS events
    FROM courses ORDER BY key`);
}
