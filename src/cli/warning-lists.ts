import { contextFactory } from '../api/context.ts';
import type { Filters, RiskSource } from '../api/enrollment/selection.ts';
import { warningsIn } from '../api/warning/lookup.ts';
import { MOST_REASONS } from '../api/warning/reasons.ts';
import { UserError } from '../domain/errors.ts';
import type { StoredCourse } from '../store/courses.ts';
import { printable } from './printable.ts';
import { withProgress } from './progress-bar.ts';
import type { CourseList } from './warning-report.ts';
import type { Workspace } from './workspace.ts';

export const USUAL_TOP = 10;

export function requireReasonCount(count: number): void {
  if (!Number.isInteger(count) || count < 0 || count > MOST_REASONS)
    throw new UserError('BAD_USER_INPUT', `--reasons must be a whole number from 0 to ${MOST_REASONS}.`);
}

/** A list for each group of courses, one after the other. */
export function makeLists(
  workspace: Workspace,
  groups: { courses: StoredCourse[]; source: RiskSource }[],
  filters: Filters,
  details: Parameters<typeof warningsIn>[4],
): Promise<CourseList[]> {
  const newContext = contextFactory(workspace);
  const interrupted = workspace.interrupted.then(() => null);
  return withProgress('Finding reasons', async (progress) => {
    const lists: CourseList[] = [];
    for (const { courses, source } of groups) {
      progress(lists.length / groups.length, printable(courses[0].key));
      const list = await Promise.race([
        warningsIn(newContext(), courses, source, filters, details),
        interrupted,
      ]);
      if (!list) throw new UserError('CANCELLED', 'Interrupted.');
      lists.push({ courses: courses.map(({ key }) => key), ...list });
    }
    return lists;
  });
}
