import type { Dataset, ImportReport } from '../domain/dataset.ts';
import { UserError } from '../domain/errors.ts';
import { listOf } from '../domain/wording.ts';
import type { Database } from './database.ts';

/** Those in `names`, or all. One whose first import is still under way is not among them. */
export async function listDatasets(
  database: Database,
  names: readonly string[] | null = null,
): Promise<Dataset[]> {
  const rows = await database.read<Omit<Dataset, 'lastImport'> & { lastImport: string }>('datasets/list', {
    names,
  });
  return rows.map((row) => ({ ...row, lastImport: JSON.parse(row.lastImport) as ImportReport }));
}

export async function requireDataset(database: Database, name: string): Promise<Dataset> {
  const datasets = await listDatasets(database);
  const dataset = datasets.find((each) => each.name === name);
  if (dataset) return dataset;
  const remedy =
    datasets.length > 0 ? `There are: ${listOf(datasets.map((each) => each.name))}.` : 'Import one first.';
  throw new UserError('NOT_FOUND', `There is no dataset "${name}". ${remedy}`);
}
