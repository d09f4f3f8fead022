import type { Job } from '../domain/job.ts';
import type { Device, Model } from '../domain/model.ts';
import type { Database } from '../store/database.ts';
import { listDatasets, requireDataset } from '../store/datasets.ts';
import type { NewJob } from '../store/jobs.ts';
import { requireModel } from '../store/models.ts';
import { dueScorings } from './due-scorings.ts';
import { plannedPredictionJob } from './requests.ts';
import type { Services } from './services.ts';
import { watchJob } from './watch.ts';

/** The current models, which follow an import. An attribute is inferred only when someone asks for it. */
export async function rescoredModels(database: Database, dataset: string): Promise<Model[]> {
  const { currentModels } = await requireDataset(database, dataset);
  const following = currentModels.filter(({ target }) => target !== 'ATTRIBUTE');
  return Promise.all(following.map(({ model }) => requireModel(database, model)));
}

/** What scores the days that are due, and in how many courses. Null if none is. */
export async function dueJob(
  database: Database,
  model: Model,
  { device, onlyTouched }: { device: Device; onlyTouched: boolean },
): Promise<{ job: NewJob; courseCount: number } | null> {
  const due = await dueScorings(database, model, { onlyTouched });
  if (due.length === 0) return null;
  return {
    job: await plannedPredictionJob(database, { model: model.id, device }, due),
    courseCount: due.length,
  };
}

export async function queueWhatIsDue(
  { database, queue }: Pick<Services, 'database' | 'queue'>,
  dataset: string,
): Promise<void> {
  for (const model of await rescoredModels(database, dataset)) {
    const due = await dueJob(database, model, { device: 'AUTO', onlyTouched: true });
    if (due) await queue.submit(due.job);
  }
}

/** Returns `job` at once, and queues the rescoring when it ends. What a server that stops leaves undone, the next import finds. */
export function rescoreAfter(services: Services, job: Job): Job {
  const follow = async () => {
    for await (const { state } of watchJob(services.database, job.id)) {
      if (state === 'SUCCEEDED' && (await listDatasets(services.database, [job.dataset])).length > 0)
        await queueWhatIsDue(services, job.dataset);
    }
  };
  follow().catch(services.onError);
  return job;
}
