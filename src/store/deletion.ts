// A deletion takes its subject out of sight in one transaction, and then removes it in batches.
import type { Job } from '../domain/job.ts';
import type { Database } from './database.ts';
import { announceErasure } from './erasures.ts';

type DatasetJob = Pick<Job, 'id' | 'dataset'>;

/** With its models, experiments and jobs, and what other datasets' models scored in it. */
export async function hideDataset(database: Database, { id, dataset }: DatasetJob): Promise<void> {
  await database.transaction(async (run) => {
    await run('jobs/lock');
    await run('deletion/discard', { dataset, id: null });
    await run('deletion/hide-dataset', { dataset, job: id });
    await announceErasure(run);
  });
}

/** A model or an experiment. Where it was the current model, another takes its place. */
export async function discard(database: Database, dataset: string, id: string): Promise<void> {
  await database.transaction(async (run) => {
    await run('jobs/lock');
    await run('deletion/discard', { dataset, id });
    await run('deletion/pass-on', { dataset });
    await announceErasure(run);
  });
}

/** Removes what was discarded from a dataset, and the dataset itself if `job` hid it or never made it visible. */
export async function sweep(database: Database, { id, dataset }: DatasetJob): Promise<void> {
  await database.writeInBatches('deletion/unlink-discarded', { dataset });
  await database.writeInBatches('deletion/sweep-discarded', { dataset });
  await database.writeInBatches('deletion/graph', { dataset, job: id });
}

/** The dataset of a model or an experiment, also of one whose deletion was cut short. */
export async function ownerOf(database: Database, id: string): Promise<string | null> {
  return (await database.read<{ dataset: string }>('deletion/owner', { id })).at(0)?.dataset ?? null;
}

/** Whether anything of it is stored, even out of sight. */
export async function hasRemains(database: Database, dataset: string): Promise<boolean> {
  return (await database.read('import/state', { dataset })).length > 0;
}
