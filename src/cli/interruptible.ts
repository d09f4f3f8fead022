import { UserError } from '../domain/errors.ts';
import type { Watcher } from '../store/backup/pause.ts';
import { withProgress } from './progress-bar.ts';
import type { Workspace } from './workspace.ts';

/** For work that is no job. It has a progress bar, and a signal for Ctrl-C, after which the user is told `outcome`. */
export async function interruptibly<Result>(
  { interrupted }: Workspace,
  { title, outcome }: Record<'title' | 'outcome', string>,
  work: (watcher: Watcher) => Promise<Result>,
): Promise<Result> {
  const stopping = new AbortController();
  void interrupted.then(() => stopping.abort());
  return withProgress(title, (progress) => work({ progress, signal: stopping.signal })).catch(
    (error: unknown) => {
      throw stopping.signal.aborted ? new UserError('CANCELLED', `It was stopped. ${outcome}`) : error;
    },
  );
}
