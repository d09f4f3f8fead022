import { UserError } from '../../domain/errors.ts';
import type { Metric } from '../../domain/experiment.ts';
import { commandLineName, formatCount } from '../../domain/wording.ts';
import { listDatasets, requireDataset } from '../../store/datasets.ts';
import { listExperiments, requireExperiment } from '../../store/experiments.ts';
import { requireWritable } from '../csv-file.ts';
import { EXPERIMENT_HEAD, experimentJson, writeScores } from '../experiment-output.ts';
import { experimentReport } from '../experiment-report.ts';
import { printJson, selection } from '../json.ts';
import { printable } from '../printable.ts';
import { table } from '../table.ts';
import { withWorkspace, type Workspace } from '../workspace.ts';

interface Options {
  dataset?: string;
  metric?: Metric;
  out?: string;
  json?: boolean;
}

export async function run(id: string | undefined, options: Options): Promise<void> {
  const { metric, out, json } = options;
  if (id === undefined && (metric ?? out) !== undefined)
    throw new UserError('BAD_USER_INPUT', '--metric and --out go with one experiment. Give its id.');
  if (out !== undefined) await requireWritable(out);
  await withWorkspace(null, async (workspace) => {
    if (id === undefined) return list(workspace, options);
    const shown = await requireExperiment(workspace.database, id);
    for (const warning of shown.experiment.warnings) console.error(`warning: ${printable(warning)}`);
    if (json) printJson(await experimentJson(workspace, id, metric));
    else console.log(experimentReport(shown, metric));
    if (out !== undefined) await writeScores(out, [shown]);
  });
}

async function list(workspace: Workspace, { dataset, json }: Options): Promise<void> {
  const { database } = workspace;
  const datasets =
    dataset === undefined ? await listDatasets(database) : [await requireDataset(database, dataset)];
  const names = datasets.map(({ name }) => name);
  if (json) {
    const query = `{ datasets { name experiments { ${EXPERIMENT_HEAD} } } }`;
    const all = await selection<{ datasets: { name: string }[] }>(workspace, query);
    printJson({ datasets: all.datasets.filter(({ name }) => names.includes(name)) });
    return;
  }
  const rows = (await listExperiments(database, { datasets: names })).map((experiment) => [
    experiment.id,
    experiment.dataset,
    commandLineName(experiment.kind),
    experiment.attribute ?? commandLineName(experiment.target),
    formatCount(experiment.trainings),
    experiment.createdAt.slice(0, 10),
    experiment.title,
  ]);
  console.log(table(['experiment', 'dataset', 'kind', 'target', 'trainings', 'ended', 'title'], rows));
}
