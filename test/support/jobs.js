import { vi } from 'vitest';
import { watchJob } from '../../src/jobs/watch.ts';
import { processesNaming } from './cli.js';
import { QUICK } from './services.js';

export const ENDLESS = { ...QUICK, epochs: 1000, patience: 1000, batchSize: 2 };

/** The job as it first stands when `isSo` holds for it. */
export async function untilJob(database, { id }, isSo) {
  let job;
  for await (job of watchJob(database, id)) if (isSo(job)) return job;
  throw new Error(`The job ended first: ${job.state} ${job.error}`);
}

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 50 });

/** The child processes in which `parent` runs jobs. */
export async function workersOf(parent) {
  return (await processesNaming('worker.js')).filter((each) => each.parent === parent);
}
