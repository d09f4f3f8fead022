import { NOTHING_STORED, type StoredAttribute, type StoredDataset } from '../domain/stored-dataset.ts';
import { listCourses, readCourse, readRosters } from './courses.ts';
import type { Database } from './database.ts';
import { listDatasets } from './datasets.ts';

/** What an unfinished first import left behind does not count. */
export async function openStoredDataset(database: Database, dataset: string): Promise<StoredDataset> {
  if ((await listDatasets(database, [dataset])).length === 0) return NOTHING_STORED;
  const courses = await listCourses(database, [dataset]);
  const [{ columnOptions }] = await database.read<{ columnOptions: string | null }>('import/state', {
    dataset,
  });
  return {
    courses,
    columnOptions: JSON.parse(columnOptions ?? '{}') as unknown,
    memory: async () =>
      (await database.read<{ entry: string }>('import/memory', { dataset })).map(({ entry }) => entry),
    rosters: () =>
      readRosters(
        database,
        courses.map(({ key }) => ({ dataset, course: key })),
      ),
    attributes: () => database.read<StoredAttribute>('import/stored-attributes', { dataset }),
    resourceIds: () => database.read('import/stored-resource-ids', { dataset }),
    async outcomes() {
      const rows = await database.read<{ outcome: string }>('import/stored-outcomes', { dataset });
      return rows.map(({ outcome }) => outcome);
    },
    read: (course) => readCourse(database, { dataset, course }, { withOwnAttributes: false }),
  };
}
