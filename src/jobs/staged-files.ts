import { readdir, rm } from 'node:fs/promises';
import type { Job } from '../domain/job.ts';
import { scratchFolder } from '../runtime/home.ts';
import type { Database } from '../store/database.ts';
import { listJobs } from '../store/jobs.ts';

/** Removes the working files that some imports left in this home. */
export async function removeStagedFiles(database: Database, isDone: (job: Job) => boolean): Promise<void> {
  const ids = await readdir(scratchFolder()).catch(() => []);
  for (const { id } of (await listJobs(database, { ids })).filter(isDone)) {
    await rm(scratchFolder(id), { recursive: true, force: true });
  }
}
