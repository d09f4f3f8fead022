import { inBatches } from '../domain/batches.ts';
import type { JobKind, JobState } from '../domain/job.ts';
import type { Database } from './database.ts';
import { announceErasure } from './erasures.ts';

const PRUNED_A_BATCH = 200;

export function tallyJobs(
  database: Database,
): Promise<{ kind: JobKind; state: JobState; count: number; oldestSeconds: number }[]> {
  return database.read('upkeep/tally-jobs');
}

/** The scorings that are waiting or running. */
export function listBeingScored(database: Database): Promise<{ model: string; dataset: string }[]> {
  return database.read('upkeep/being-scored');
}

/** True for only one of the servers that ask whether a schedule is due. A schedule's time begins when it is first asked about. */
export function takeTurn(
  database: Database,
  name: string,
  now: Date,
  isDue: (last: Date) => boolean,
): Promise<boolean> {
  const parameters = { name, now: now.getTime() };
  return database.transaction(async (run) => {
    const [{ last }] = await run<{ last: number }>('upkeep/last-turn', parameters);
    if (!isDue(new Date(last))) return false;
    await run('upkeep/take-turn', parameters);
    return true;
  });
}

/** Removes the scorings that were superseded, or the jobs that ended, before a time. Returns how many. */
export async function pruneBefore(
  database: Database,
  kind: 'scorings' | 'jobs',
  before: Date,
  { dryRun }: { dryRun: boolean },
): Promise<number> {
  const old = await database.read<{ id: string }>(`upkeep/old-${kind}`, { before: before.getTime() });
  if (dryRun) return old.length;
  let pruned = 0;
  for (const batch of inBatches(old, PRUNED_A_BATCH)) {
    pruned += await database.transaction(async (run) => {
      await run('jobs/lock');
      const [{ count }] = await run<{ count: number }>(`upkeep/prune-${kind}`, {
        ids: batch.map(({ id }) => id),
      });
      if (kind === 'scorings' && count > 0) await announceErasure(run);
      return count;
    });
  }
  return pruned;
}
