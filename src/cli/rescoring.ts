import { UserError } from '../domain/errors.ts';
import type { Device, Model } from '../domain/model.ts';
import { countOf } from '../domain/wording.ts';
import { dueJob, rescoredModels } from '../jobs/rescoring-jobs.ts';
import { printable } from './printable.ts';
import type { Workspace } from './workspace.ts';

/** Has each current model score the courses that imports have touched. What a command left undone, the next finds. */
export async function rescoreTouched(workspace: Workspace, dataset: string, device: Device): Promise<void> {
  for (const model of await rescoredModels(workspace.database, dataset))
    await scoreWhatIsDue(workspace, model, { device, onlyTouched: true });
}

export async function scoreWhatIsDue(
  workspace: Workspace,
  model: Model,
  { device, onlyTouched }: { device: Device; onlyTouched: boolean },
): Promise<void> {
  const due = await dueJob(workspace.database, model, { device, onlyTouched });
  if (due)
    await unlessUnsuitable(() => workspace.runJob(`Scoring ${countOf(due.courseCount, 'course')}`, due.job));
}

/** Data that cannot be learned from or scored yet is still worth serving. */
export async function unlessUnsuitable(step: () => Promise<unknown>): Promise<void> {
  await step().catch((error: unknown) => {
    if (!(error instanceof UserError && error.code === 'UNSUITABLE_DATA')) throw error;
    console.error(`warning: ${printable(error.message)}`);
  });
}
