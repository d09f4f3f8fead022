import type { NodeKey } from './catalog.ts';
import type { Database } from './database.ts';
import type { EnrollmentKey } from './enrollments.ts';
import type { OwnedPage, Range } from './lists.ts';

export interface UsePosition {
  learner: string;
  course: string;
  resource: string;
}

/** One `USED` or `WATCHED`. What the source does not say is absent. */
export interface StoredUse extends EnrollmentKey, UsePosition {
  events: number;
  firstDay?: number;
  lastDay?: number;
  seconds?: number;
  covered?: number;
}

export interface UseTotals {
  owner: UseOwner;
  learners: number;
  events: number;
  seconds: number | null;
  firstDay: number | null;
  lastDay: number | null;
  /** Nobody counts for more than the video's duration. */
  meanCovered: number | null;
}

/** A learner or a resource, in some courses or in all. */
export interface UseOwner extends NodeKey {
  courses?: string[] | null;
}

/** In order of learner and course. */
export function usesOfResources(
  database: Database,
  owners: readonly UseOwner[],
  range: Range<UsePosition>,
): Promise<OwnedPage<StoredUse, UseOwner>[]> {
  return database.read('uses/of-resources', { owners, ...range });
}

/** In order of course and resource. */
export function usesOfLearners(
  database: Database,
  owners: readonly UseOwner[],
  request: Range<UsePosition> & { onlyVideos: boolean },
): Promise<OwnedPage<StoredUse, UseOwner>[]> {
  return database.read('uses/of-learners', { owners, ...request });
}

export function useTotals(database: Database, keys: readonly UseOwner[]): Promise<UseTotals[]> {
  return database.read('uses/totals', { keys });
}
