import { importJob } from '../../jobs/requests.ts';
import type { ColumnOptions } from '../../sources/table/options.ts';
import { requireDataset } from '../../store/datasets.ts';
import type { NewJob } from '../../store/jobs.ts';
import { importReport } from '../import-report.ts';
import { DATASET_FIELDS, printJson, selection } from '../json.ts';
import { rescoreTouched } from '../rescoring.ts';
import { withWorkspace } from '../workspace.ts';

export async function run(
  paths: string[],
  options: ColumnOptions & { name: string; format?: string; json?: boolean },
): Promise<void> {
  await runImport(await importJob({ ...options, paths }), options);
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
