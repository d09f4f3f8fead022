import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { hasEnded, type Job } from '../domain/job.ts';
import type { Database } from '../store/database.ts';
import { requireJob } from '../store/jobs.ts';

const POLL_MS = 200;

/** Yields a job now and after each change, until it ends. It reads the job's node, so any process may be running it. */
export async function* watchJob(
  database: Database,
  id: string,
  signal?: AbortSignal,
): AsyncGenerator<Job, undefined> {
  let last: Job | undefined;
  while (!signal?.aborted) {
    const job = await requireJob(database, id);
    if (!isDeepStrictEqual(job, last)) yield job;
    if (hasEnded(job)) return;
    last = job;
    await sleep(POLL_MS);
  }
}
