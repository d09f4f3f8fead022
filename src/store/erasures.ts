import type { Database, RunQuery } from './database.ts';

/** Tells every process, as the transaction commits, that what it has cached may hold something that is gone. */
export async function announceErasure(run: RunQuery): Promise<void> {
  await run('erasures/announce');
}

/** Rises whenever a learner, a model, an experiment or a dataset is removed. */
export async function countErasures(database: Database): Promise<number> {
  return (await database.read<{ count: number }>('erasures/count'))[0].count;
}
