import { UserError } from '../../domain/errors.ts';
import type { Device } from '../../domain/model.ts';
import { commandLineName, countOf, formatCount } from '../../domain/wording.ts';
import { experimentJob } from '../../jobs/experiment-request.ts';
import type { Paper } from '../../jobs/papers/paper.ts';
import { paperNamed } from '../../jobs/papers/registry.ts';
import { factsOf, type Step, stepsOf, type Wishes } from '../../jobs/papers/reproduction.ts';
import { sum } from '../../numeric/statistics.ts';
import type { ColumnOptions } from '../../sources/table/options.ts';
import { requireExperiment } from '../../store/experiments.ts';
import { requireWritable } from '../csv-file.ts';
import { experimentJson, writeScores } from '../experiment-output.ts';
import { experimentReport, type Shown } from '../experiment-report.ts';
import { printJson } from '../json.ts';
import { importIfNeeded, paperData } from '../paper-data.ts';
import { printable } from '../printable.ts';
import { table } from '../table.ts';
import { withWorkspace, type Workspace } from '../workspace.ts';

interface Options extends ColumnOptions, Omit<Wishes, 'dataset' | 'settings'> {
  data?: string[];
  dataset?: string;
  format?: string;
  list?: boolean;
  set?: [string, unknown][];
  out?: string;
  device?: Device;
  json?: boolean;
}

const QUICK_NOTE = 'A quick pass only shows that all works. Its scores are not to be held against the paper.';

export async function run(name: string, options: Options): Promise<void> {
  const paper = paperNamed(name);
  const { list, out, json } = options;
  const data = options.data && (await paperData(paper, options.data, options.dataset, options));
  const dataset = data?.job.dataset ?? options.dataset;
  const wishes = { ...options, dataset: dataset ?? '', settings: Object.fromEntries(options.set ?? []) };
  // A wrong setting is refused before anything is imported. Which experiments there are depends on the data.
  const usual = stepsOf(paper, paper.usualData, { ...wishes, only: undefined });
  if (list && (data || dataset === undefined)) {
    printList(paper, options.only ? stepsOf(paper, paper.usualData, wishes) : usual, json);
    return;
  }
  if (dataset === undefined)
    throw new UserError('BAD_USER_INPUT', `Give --data PATH, or --dataset NAME. It needs ${paper.needs}.`);
  if (out !== undefined) await requireWritable(out);

  await withWorkspace(list ? null : (options.device ?? 'AUTO'), async (workspace) => {
    if (data) await importIfNeeded(workspace, data);
    const steps = stepsOf(paper, await factsOf(workspace.database, dataset, options.courses ?? null), wishes);
    if (list) printList(paper, steps, json);
    else await runSteps(workspace, paper, steps, options);
  });
}

function printList(paper: Paper, steps: Step[], json?: boolean): void {
  const experiments = steps.map(({ name, title, input, trainings, leaks }) => ({
    ...{ name, title, trainings, leaks },
    kind: input.kind,
  }));
  if (json) {
    printJson({ paper: paper.architecture, provenance: paper.provenance, experiments });
    return;
  }
  const rows = experiments.map(({ name, kind, trainings, title, leaks }) => [
    name,
    commandLineName(kind),
    formatCount(trainings),
    title + (leaks ? ' (leaks)' : ''),
  ]);
  console.log(table(['experiment', 'kind', 'trainings', 'title'], rows));
  console.log(
    `\nUp to ${countOf(sum(steps.map(({ trainings }) => trainings)), 'training')} in all. It needs ${paper.needs}.`,
  );
  console.log(paper.provenance);
}

/** Each result is printed, and written, as it comes, since all of them may take hours. */
async function runSteps(workspace: Workspace, paper: Paper, steps: Step[], options: Options): Promise<void> {
  const { database } = workspace;
  const { quick = false, out, json } = options;
  const done: Shown[] = [];
  const experiments: object[] = [];
  for (const [index, { name, input, published = {}, notes = [], leaks }] of steps.entries()) {
    const remarks = [...notes, paper.provenance, ...(quick ? [QUICK_NOTE] : [])];
    const entry = { name, leaks, notes, published };
    try {
      const title = `${name} (${index + 1} of ${steps.length})`;
      const id = String((await workspace.runJob(title, await experimentJob(database, input))).experiment);
      const shown = { ...(await requireExperiment(database, id)), published };
      done.push(shown);
      if (json)
        experiments.push({ ...entry, problem: null, experiment: await experimentJson(workspace, id) });
      else console.log([experimentReport(shown), '', ...remarks].join('\n'));
      if (out !== undefined) await writeScores(out, done);
    } catch (error) {
      if (!(error instanceof UserError && error.code === 'UNSUITABLE_DATA')) throw error;
      console.error(`warning: ${name} was not run. ${printable(error.message)}`);
      experiments.push({ ...entry, problem: error.message, experiment: null });
    }
  }
  if (done.length === 0)
    throw new UserError(
      'UNSUITABLE_DATA',
      `This data suits none of the experiments. They need ${paper.needs}.`,
    );
  if (json) printJson({ paper: paper.architecture, provenance: paper.provenance, quick, experiments });
}
