import { UserError } from '../../domain/errors.ts';
import { NOTHING_STORED } from '../../domain/stored-dataset.ts';
import { importJob } from '../../jobs/requests.ts';
import type { ReadRequest } from '../../sources/read.ts';
import { requireDataset } from '../../store/datasets.ts';
import { Forgotten } from '../../store/forgotten.ts';
import type { NewJob } from '../../store/jobs.ts';
import { openStoredDataset } from '../../store/stored-dataset.ts';
import { importReport } from '../import-report.ts';
import { DATASET_FIELDS, printJson, selection } from '../json.ts';
import { rescoreTouched } from '../rescoring.ts';
import { withWorkspace } from '../workspace.ts';

interface Options extends Omit<ReadRequest, 'paths'> {
  name?: string;
  dryRun?: boolean;
  out?: string;
  rescore?: boolean;
  json?: boolean;
}

export async function run(paths: string[], { name, dryRun: isDry, ...options }: Options): Promise<void> {
  if (!isDry) {
    if (name === undefined)
      throw new UserError('BAD_USER_INPUT', 'Add --name <name>: the dataset to create, or to add to.');
    if (options.out !== undefined)
      throw new UserError(
        'BAD_USER_INPUT',
        '--out is where --dry-run writes its drafts. Add that, or leave it out.',
      );
    return runImport(await importJob({ ...options, name, paths }), options);
  }
  const request = (await importJob({ ...options, name: name ?? 'dry run', paths })).request as ReadRequest;
  const { dryRun } = await import('../dry-run.ts');
  // Only a dataset that is there already needs the database.
  if (name === undefined) return dryRun(request, { stored: NOTHING_STORED }, options);
  return withWorkspace(null, async ({ database }) =>
    dryRun(
      request,
      { stored: await openStoredDataset(database, name), forgotten: await Forgotten.open(database, name) },
      options,
    ),
  );
}

export function runImport(
  job: NewJob,
  { json, rescore = true }: { json?: boolean; rescore?: boolean },
): Promise<void> {
  return withWorkspace(null, async (workspace) => {
    const { dataset: name } = await workspace.runJob('Importing', job);
    if (json) {
      const query = `query ($name: String!) { dataset(name: $name) { ${DATASET_FIELDS} } }`;
      printJson((await selection(workspace, query, { name })).dataset);
    } else console.log(importReport(await requireDataset(workspace.database, name)));
    if (rescore) await rescoreTouched(workspace, name, 'AUTO');
  });
}
