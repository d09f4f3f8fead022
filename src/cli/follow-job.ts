import { UserError } from '../domain/errors.ts';
import { hasEnded, type Job } from '../domain/job.ts';
import type { Progress } from '../domain/progress.ts';
import type { Services } from '../jobs/services.ts';
import { watchJob } from '../jobs/watch.ts';
import { type NewJob, requireJob } from '../store/jobs.ts';
import { printable } from './printable.ts';
import { withProgress } from './progress-bar.ts';

/** Runs a job to its end with a progress bar, and throws unless it succeeds. `stop` is aborted with a signal's name. */
export async function followJob(
  services: Services,
  title: string,
  request: NewJob,
  stop: AbortSignal,
): Promise<Job> {
  const failed = services.lost.then((loss) => Promise.reject(loss));
  const job = await withProgress(title, (progress) =>
    Promise.race([failed, follow(services, request, stop, progress)]),
  );
  for (const warning of job.warnings) console.error(`warning: ${printable(warning)}`);
  return job;
}

async function follow(
  { database, queue }: Services,
  request: NewJob,
  stop: AbortSignal,
  progress: Progress,
): Promise<Job> {
  let latest = await queue.resumeOrSubmit(request, () => progress(0, 'Taking over from an earlier run'));
  for await (latest of watchJob(database, latest.id, stop))
    progress(latest.progress, printable(latest.message ?? ''));
  if (stop.reason === 'SIGTERM') {
    progress(latest.progress, 'Finishing, or else handing it back');
    await queue.drain();
    latest = await requireJob(database, latest.id);
  } else if (stop.aborted) {
    progress(latest.progress, 'Cancelling, and tidying up');
    latest = await queue.cancel(latest.id);
  }
  await queue.idle();
  if (latest.state === 'SUCCEEDED') return latest;
  if (!hasEnded(latest))
    throw new UserError(
      'CANCELLED',
      `It was stopped before ${latest.id} had finished. Run it again to carry on.`,
    );
  throw new UserError(latest.errorCode ?? 'CANCELLED', latest.error ?? 'The job was cancelled.');
}
