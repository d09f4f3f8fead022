import { makeCurrent } from '../../store/models.ts';
import { printModelJson } from '../json.ts';
import { printable } from '../printable.ts';
import { targetOf } from '../reports.ts';
import { withWorkspace } from '../workspace.ts';

export function run(id: string, { json }: { json?: boolean }): Promise<void> {
  return withWorkspace(null, async (workspace) => {
    const model = await makeCurrent(workspace.database, id);
    if (model.verdict.skill !== 'BETTER_THAN_CHANCE') console.error(`warning: ${model.verdict.text}`);
    if (json) await printModelJson(workspace, id);
    else console.log(`${id} now answers for ${printable(targetOf(model))} in ${printable(model.dataset)}.`);
  });
}
