import { listDatasets } from '../../store/datasets.ts';
import { DATASET_FIELDS, printJson, selection } from '../json.ts';
import { datasetsTable } from '../reports.ts';
import { withWorkspace } from '../workspace.ts';

export function run({ json }: { json?: boolean }): Promise<void> {
  return withWorkspace(null, async (workspace) => {
    if (json) printJson(await selection(workspace, `{ datasets { ${DATASET_FIELDS} } }`));
    else console.log(datasetsTable(await listDatasets(workspace.database)));
  });
}
