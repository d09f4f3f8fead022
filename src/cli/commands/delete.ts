import { once } from 'node:events';
import { createInterface } from 'node:readline/promises';
import { currentModelOf } from '../../domain/dataset.ts';
import { UserError } from '../../domain/errors.ts';
import { type Deletable, deletionJob } from '../../jobs/erasure-requests.ts';
import { listDatasets } from '../../store/datasets.ts';
import { listModels } from '../../store/models.ts';
import { printJson } from '../json.ts';
import { printable } from '../printable.ts';
import { targetOf } from '../reports.ts';
import { rescoreTouched } from '../rescoring.ts';
import { withWorkspace } from '../workspace.ts';

const GOES_WITH_IT: Record<Deletable, string> = {
  dataset: 'its learners, follow-ups, models and experiments, and its list of forgotten learners',
  model: 'all of its predictions',
  experiment: 'all of its scores',
};

export async function run(
  kind: Deletable,
  name: string,
  { yes, json }: { yes?: true; json?: boolean },
): Promise<void> {
  const subject = `the ${kind} "${printable(name)}"`;
  if (!yes && !process.stdin.isTTY)
    throw new UserError('BAD_USER_INPUT', `Deleting ${subject} cannot be undone. Add --yes to go ahead.`);

  await withWorkspace(null, async (workspace) => {
    const { database } = workspace;
    const job = await deletionJob(database, kind, name);
    const question = `Delete ${subject}, with ${GOES_WITH_IT[kind]}? It cannot be undone.`;
    if (!yes && !(await isConfirmed(question, workspace.interrupted)))
      throw new UserError('CANCELLED', 'Nothing was deleted.');
    const model = kind === 'model' ? (await listModels(database, { ids: [name] })).at(0) : undefined;
    await workspace.runJob('Deleting', job).catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      throw new UserError(error.code, `${error.message} A deletion that had begun is not undone.`);
    });

    const dataset = (await listDatasets(database, [job.dataset])).at(0);
    const current = model && dataset && currentModelOf(dataset, model.target, model.attribute);
    // The heir may have been scored before the latest import.
    if (current) await rescoreTouched(workspace, job.dataset, 'AUTO');
    if (json) printJson({ deleted: name, currentModel: current ?? null });
    else {
      console.log(`Deleted ${subject}.`);
      if (model) console.log(`${current ?? 'No model'} answers for ${printable(targetOf(model))}.`);
    }
  });
}

async function isConfirmed(question: string, interrupted: Promise<unknown>): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    // Ctrl-C and Ctrl-D close the terminal without an answer.
    const asked = terminal.question(`${question} [y/N] `).catch(() => null);
    const answer = await Promise.race([asked, once(terminal, 'close'), interrupted]);
    return typeof answer === 'string' && /^y(es)?$/i.test(answer.trim());
  } finally {
    terminal.close();
  }
}
