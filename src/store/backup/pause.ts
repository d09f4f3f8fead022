// Neo4j has no snapshots. So a backup holds back the jobs that write in many transactions, by a lease that lapses if it dies.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../domain/errors.ts';
import type { Progress } from '../../domain/progress.ts';
import type { Database, RunQuery } from '../database.ts';

const LEASE_SECONDS = 30;
const RENEW_MS = 2000;
const POLL_MS = 250;

export interface Watcher {
  progress: Progress;
  signal: AbortSignal;
}

/** Throws unless the pause has held all along. Called in a transaction, it holds until that commits. */
export type RequireHeld = (run: RunQuery) => Promise<void>;

/** Runs `work` once no import, scoring or erasure is running, and lets none start until it ends. */
export async function whilePaused<Result>(
  database: Database,
  { progress, signal }: Watcher,
  work: (requireHeld: RequireHeld) => Promise<Result>,
): Promise<Result> {
  const holder = randomUUID();
  const lease = async (run: RunQuery, query: string, seconds = LEASE_SECONDS) => {
    await run('jobs/lock');
    return (await run(`backup/${query}`, { holder, seconds })).length > 0;
  };
  const requireHeld: RequireHeld = async (run) => {
    if (await lease(run, 'extend-pause')) return;
    throw new UserError(
      'UNAVAILABLE',
      `It was held up for over ${LEASE_SECONDS} seconds, in which a job may have changed the data. Run it again.`,
    );
  };

  while (!(await database.transaction((run) => lease(run, 'pause')))) {
    progress(0, 'Waiting for another backup or restore');
    await sleep(POLL_MS, null, { signal });
  }
  // A renewal that fails shows in the end, when the lease has lapsed.
  const renewal = setInterval(() => void database.transaction(requireHeld).catch(() => null), RENEW_MS);
  try {
    for (let busy; (busy = (await database.read<{ id: string }>('backup/busy')).at(0));) {
      progress(0, `Waiting for ${busy.id} to end`);
      await sleep(POLL_MS, null, { signal });
    }
    return await work(requireHeld);
  } finally {
    clearInterval(renewal);
    await database.transaction((run) => lease(run, 'extend-pause', -LEASE_SECONDS)).catch(() => null);
  }
}
