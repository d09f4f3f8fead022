import { tidyUpAfter } from '../../src/jobs/tidy-up.ts';
import { TASKS } from '../../src/jobs/worker/tasks.ts';
import { createJob, releaseJob, requireJob, startJob } from '../../src/store/jobs.ts';
import { ignore } from './scratch.js';

/** Runs a job as the queue would, but without the second that it takes to start a worker. */
export async function runHere(database, request) {
  const job = await createJob(database, await request);
  await startJob(database, job);
  try {
    await TASKS.job(job, { openDatabase: () => database, progress: ignore });
    await tidyUpAfter(database, job);
  } finally {
    await releaseJob(database, job);
  }
  return requireJob(database, job.id);
}
