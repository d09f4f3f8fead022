import { readdir, rm } from 'node:fs/promises';
import { hasEnded, type Job } from '../domain/job.ts';
import { scratchFolder } from '../runtime/home.ts';
import type { Database } from '../store/database.ts';
import { discardFirstImport } from '../store/import-writer.ts';
import { listJobs, requireJob } from '../store/jobs.ts';
import { tidyScorings } from '../store/scorings.ts';

/** Removes what an attempt at a job leaves behind, however it ended. Its worker must be gone. */
export async function tidyUpAfter(database: Database, job: Job): Promise<void> {
  if (job.kind === 'PREDICT') await tidyScorings(database, job, job.model);
  if (job.kind !== 'IMPORT') return;

  // Those of other imports too: one that was killed has nobody left to tidy up after it.
  const ids = await readdir(scratchFolder()).catch(() => []);
  for (const { id } of (await listJobs(database, { ids })).filter(hasEnded)) {
    await rm(scratchFolder(id), { recursive: true, force: true });
  }
  const { state } = await requireJob(database, job.id);
  if (state === 'FAILED' || state === 'CANCELLED') await discardFirstImport(database, job);
}
