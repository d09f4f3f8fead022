import { once } from 'node:events';
import { messageOf, UserError } from '../domain/errors.ts';
import type { Job } from '../domain/job.ts';
import type { Device } from '../domain/model.ts';
import { openServices, type Services } from '../jobs/services.ts';
import { watchJob } from '../jobs/watch.ts';
import { tensorFlowEngine } from '../runtime/tensorflow/engine.ts';
import { chooseBuild, listCards } from '../runtime/tensorflow/gpu.ts';
import type { NewJob } from '../store/jobs.ts';
import { withProgress } from './progress-bar.ts';
import { printable } from './printable.ts';

/** What a command works with. */
export interface Workspace extends Services {
  /** Resolves on Ctrl-C or SIGTERM. */
  interrupted: Promise<unknown>;
  /** Runs a job to its end with a progress bar, and throws unless it succeeds. Interrupting cancels it. */
  runJob(title: string, job: NewJob): Promise<Job>;
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Sets up the engines, TensorFlow too if a `device` is named, and leaves nothing running afterward. */
export async function withWorkspace(
  device: Device | null,
  use: (workspace: Workspace) => Promise<void>,
): Promise<void> {
  const alsoInstall = device ? [tensorFlowEngine(chooseBuild(device, await listCards()))] : [];
  const services = await withProgress('Setting up', (progress) =>
    openServices({ alsoInstall, progress, onError }),
  );

  const stopping = new AbortController();
  const stop = () => stopping.abort();
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  const runJob = (title: string, job: NewJob) => follow(services, title, job, stopping.signal);
  try {
    await use({ ...services, interrupted: once(stopping.signal, 'abort'), runJob });
  } finally {
    await services.close();
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  }
}

function onError(error: unknown): void {
  console.error(error instanceof UserError ? `error: ${messageOf(error)}` : error);
}

async function follow(
  { database, queue }: Services,
  title: string,
  request: NewJob,
  signal: AbortSignal,
): Promise<Job> {
  const job = await withProgress(title, async (progress) => {
    let latest = await queue.submit(request);
    for await (latest of watchJob(database, latest.id, signal))
      progress(latest.progress, printable(latest.message ?? ''));
    if (signal.aborted) {
      progress(latest.progress, 'Cancelling, and tidying up');
      latest = await queue.cancel(latest.id);
    }
    await queue.idle();
    if (latest.state === 'SUCCEEDED') return latest;
    throw new UserError(latest.errorCode ?? 'CANCELLED', latest.error ?? 'The job was cancelled.');
  });
  for (const warning of job.warnings) console.error(`warning: ${printable(warning)}`);
  return job;
}
