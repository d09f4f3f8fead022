import { hasEnded, type Job } from '../domain/job.ts';
import type { Database } from '../store/database.ts';
import { sweep } from '../store/deletion.ts';
import { listJobs } from '../store/jobs.ts';
import { tidyScorings } from '../store/scorings.ts';
import { removeStagedFiles } from './staged-files.ts';

/** Removes what an attempt at a job leaves behind, however it ended. Its worker must be gone. */
export async function tidyUpAfter(database: Database, job: Job): Promise<void> {
  // The scorings that a model's new ones overtook are left to the job that published those.
  if (job.kind === 'PREDICT') await tidyScorings(database, job, job.leader ? null : job.model);
  if (job.kind !== 'IMPORT' && job.kind !== 'DELETE') return;

  // Those of other imports too: one that was killed has nobody left to tidy up after it.
  await removeStagedFiles(database, hasEnded);
  // A first import that stopped is undone, and a deletion that stopped is completed. One that never started has no
  // claim on its dataset, and one that is gone went with it.
  const now = (await listJobs(database, { ids: [job.id] })).at(0);
  if (now?.startedAt && (now.state === 'FAILED' || now.state === 'CANCELLED')) await sweep(database, job);
}
