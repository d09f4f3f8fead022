import { MILLISECONDS_A_DAY } from '../domain/calendar.ts';
import { removeAuditDays } from '../runtime/audit-files.ts';
import { expireFaults } from '../runtime/faults.ts';
import type { Retention } from '../runtime/operation-settings.ts';
import type { Database } from '../store/database.ts';
import { pruneBefore } from '../store/upkeep.ts';

export type Pruned = Record<'scorings' | 'jobs' | 'auditFiles', number>;

/** Removes what is past its time. No answer changes, but for the lists of jobs and of their scorings. */
export async function prune(
  database: Database,
  retention: Retention,
  { dryRun = false, now = new Date() } = {},
): Promise<Pruned> {
  const past = async (days: number | null, remove: (before: Date) => Promise<number>) =>
    days === null ? 0 : remove(new Date(now.getTime() - days * MILLISECONDS_A_DAY));
  if (!dryRun) await expireFaults(now);
  return {
    scorings: await past(retention.scorings, (time) => pruneBefore(database, 'scorings', time, { dryRun })),
    jobs: await past(retention.jobs, (time) => pruneBefore(database, 'jobs', time, { dryRun })),
    auditFiles: await past(retention.audit, (time) => removeAuditDays(time, { dryRun })),
  };
}
