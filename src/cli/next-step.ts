import { currentModelOf } from '../domain/dataset.ts';
import { requireDataset } from '../store/datasets.ts';
import { requireModel } from '../store/models.ts';
import { printable } from './printable.ts';
import type { Workspace } from './workspace.ts';

/** How to get a dataset's lists, or why there are none. */
export async function nextStep({ database }: Workspace, name: string): Promise<string> {
  const id = currentModelOf(await requireDataset(database, name));
  const model = id === null ? null : await requireModel(database, id);
  if (!model)
    return 'There are no lists yet, since no model could be trained. The warnings above say what is missing.\n';
  if (model.adverseCount === 0)
    return 'There are no lists, since no outcome is known to be a bad one. Train with --set classes=A,B,C, from best to worst.\n';
  // npm says which of its scripts is running, and in a checkout there is no `learnergraph` on the PATH.
  const program = process.env.npm_lifecycle_event ? 'npm run -s cli --' : 'learnergraph';
  const dataset = /^\w[\w.-]*$/.test(name) ? name : `'${printable(name).replaceAll("'", "'\\''")}'`;
  return `To get a list of who is most at risk for each course, in another terminal or after stopping this:

  ${program} report --dataset ${dataset} --top 20 --out lists
`;
}
