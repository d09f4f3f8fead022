import { UserError } from '../../domain/errors.ts';
import { countOf, listOf } from '../../domain/wording.ts';
import { checkBackup, restore } from '../../jobs/backup/restore.ts';
import { sum } from '../../numeric/statistics.ts';
import { listDatasets } from '../../store/datasets.ts';
import { interruptibly } from '../interruptible.ts';
import { printJson } from '../json.ts';
import { printable } from '../printable.ts';
import { withProgress } from '../progress-bar.ts';
import { withWorkspace, type Workspace } from '../workspace.ts';

export async function run(file: string, { dryRun, json }: { dryRun?: true; json?: boolean }): Promise<void> {
  const backup = await withProgress('Checking the file', () => checkBackup(file));
  const { createdAt, version } = backup.header;
  if (dryRun) {
    if (json) printJson({ createdAt, version });
    else console.log(printable(`The backup of ${createdAt}, by learnergraph ${version}, is whole.`));
    return;
  }

  const fill = async (workspace: Workspace) => {
    const { forgettings, revokedTokens } = await interruptibly(
      workspace,
      { title: 'Restoring', outcome: 'Nothing was restored.' },
      (watcher) => restore(workspace, backup, watcher),
    );
    for (const job of forgettings) {
      await workspace.runJob('Forgetting again', job).catch((error: unknown) => {
        if (!(error instanceof UserError)) throw error;
        const state = 'The backup is restored, but still holds learners who were forgotten after it.';
        throw new UserError(error.code, `${error.message} ${state} Forget them again.`);
      });
    }
    const forgottenAgain = sum(forgettings.map(({ request }) => request.learners.length));
    const datasets = (await listDatasets(workspace.database)).map(({ name }) => name);
    const since =
      forgottenAgain + revokedTokens.length === 0
        ? "If a learner was forgotten or a token revoked after that, do so again: this home's audit log knows of none."
        : `Left out ${countOf(forgottenAgain, 'learner')} and ${countOf(revokedTokens.length, 'token')} that this home's audit log shows were forgotten or revoked after that.`;
    if (json) printJson({ createdAt, version, datasets, forgottenAgain, revokedTokens });
    else
      console.log(
        printable(
          `Restored ${listOf(datasets) || 'the backup'} as of ${createdAt}.\n` +
            `${since}\n` +
            "The home now has the backup's secrets, so restart any server that is running.",
        ),
      );
  };
  await withWorkspace(null, fill, { isForRestore: true });
}
