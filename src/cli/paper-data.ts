// Imports the data that a paper is reproduced on, unless it is there already.
import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../domain/errors.ts';
import type { Paper } from '../jobs/papers/paper.ts';
import { importJob } from '../jobs/requests.ts';
import type { ColumnOptions } from '../sources/table/options.ts';
import { listDatasets } from '../store/datasets.ts';
import { listImports, type NewJob } from '../store/jobs.ts';
import { maximum } from '../numeric/statistics.ts';
import { datasetNameOf } from './dataset-name.ts';
import { importReport } from './import-report.ts';
import type { Workspace } from './workspace.ts';

export interface PaperData {
  job: NewJob;
  /** Whether the user named the dataset, and so means these files to go into it. */
  isNamed: boolean;
  /** When any of the files last changed, in milliseconds. */
  changedAt: number;
}

export async function paperData(
  paper: Paper,
  paths: string[],
  name: string | undefined,
  reading: ColumnOptions & { format?: string },
): Promise<PaperData> {
  const files = (await Promise.all(paths.map(filesAt))).flat();
  const options = { ...paper.columnsOf?.(files), ...reading };
  const job = await importJob({ ...options, name: name ?? datasetNameOf(paths[0]), paths });
  const times = await Promise.all(
    files.map(async (file) => (await stat(file).catch(() => null))?.mtimeMs ?? 0),
  );
  return { job, isNamed: name !== undefined, changedAt: maximum(times) };
}

export async function importIfNeeded(
  workspace: Workspace,
  { job, isNamed, changedAt }: PaperData,
): Promise<void> {
  const { database } = workspace;
  const dataset = (await listDatasets(database, [job.dataset])).at(0);
  const pathsOf = ({ request }: NewJob) => (request as { paths?: string[] }).paths;
  const earlier = (await listImports(database, job.dataset)).find((each) =>
    isDeepStrictEqual(pathsOf(each), pathsOf(job)),
  );
  if (dataset && !earlier && !isNamed) {
    throw new UserError(
      'BAD_USER_INPUT',
      `There is a dataset "${job.dataset}" from other files already. Name another with --dataset, or leave --data out to use that one.`,
    );
  }
  const isFresh =
    earlier !== undefined &&
    JSON.stringify(earlier.request) === JSON.stringify(job.request) &&
    Date.parse(earlier.createdAt) > changedAt;
  if (isFresh && dataset?.updating === false) return;
  await workspace.runJob('Importing', job);
  for (const imported of await listDatasets(database, [job.dataset])) console.error(importReport(imported));
}

/** A place that is not there is left for the import to refuse. */
async function filesAt(place: string): Promise<string[]> {
  const inside = await readdir(place, { recursive: true }).catch(() => []);
  return [place, ...inside.map((file) => path.join(place, file))];
}
