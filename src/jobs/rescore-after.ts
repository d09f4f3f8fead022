// A command waits for its job and then rescores. A server answers at once, so it queues the rescoring when the job ends.
import type { Job } from '../domain/job.ts';
import { listDatasets } from '../store/datasets.ts';
import { currentScorers, dueScorings } from './due-scorings.ts';
import { plannedPredictionJob } from './requests.ts';
import type { Services } from './services.ts';
import { watchJob } from './watch.ts';

/** Returns `job` at once. What a server that stops leaves undone, the next import or report finds. */
export function rescoreAfter(services: Services, job: Job): Job {
  queueWhatIsDue(services, job).catch(services.onError);
  return job;
}

async function queueWhatIsDue({ database, queue }: Services, { id, dataset }: Job): Promise<void> {
  let hasSucceeded = false;
  for await (const { state } of watchJob(database, id)) hasSucceeded = state === 'SUCCEEDED';
  if (!hasSucceeded || (await listDatasets(database, [dataset])).length === 0) return;
  for (const model of await currentScorers(database, dataset)) {
    const due = await dueScorings(database, model, { onlyTouched: true });
    if (due.length > 0) await queue.submit(await plannedPredictionJob(database, { model: model.id }, due));
  }
}
