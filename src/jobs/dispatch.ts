import type { Database } from '../store/database.ts';
import { listUnheld, tellWaiting, WAITING_FOR_DATASET } from '../store/jobs.ts';
import { addAssistants } from '../store/parts.ts';
import type { RedisQueue, Workforce } from './redis-queue.ts';

/**
 * Brings Redis into line with Neo4j: offers every job that nobody holds, and has each say what it waits for. That one
 * rule covers a new job, a dead worker, and a Redis that was flushed.
 */
export async function dispatch(database: Database, redis: RedisQueue): Promise<void> {
  await addAssistants(database);
  const unheld = await listUnheld(database);
  if (unheld.length === 0) return;
  let workforce: Workforce | null = null;
  try {
    await redis.offer(unheld.filter(({ mustWait }) => !mustWait));
    workforce = await redis.workforce();
  } finally {
    const changed = unheld.flatMap((job) => {
      const message = job.mustWait ? WAITING_FOR_DATASET : waitOf(job.needsGpu, workforce);
      return message === job.message ? [] : { id: job.id, message };
    });
    await tellWaiting(database, changed);
  }
}

function waitOf(needsGpu: boolean, workforce: Workforce | null): string {
  if (!workforce) return 'Waiting for Redis, which does not answer';
  if (workforce[needsGpu ? 'gpu' : 'any']) return `Waiting for a free worker${needsGpu ? ' with a GPU' : ''}`;
  return needsGpu
    ? 'Waiting for a worker with a GPU, and none is running. Start `learnergraph worker` on a machine that has one.'
    : 'Waiting for a worker, and none is running. Start `learnergraph worker` with the same Redis and Neo4j.';
}
