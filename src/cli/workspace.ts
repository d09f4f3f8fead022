import { once } from 'node:events';
import type { Job } from '../domain/job.ts';
import type { Device } from '../domain/model.ts';
import { openServices, type Services } from '../jobs/services.ts';
import { reportFault } from '../runtime/faults.ts';
import { redisUrl } from '../runtime/job-settings.ts';
import { tensorFlowEngine } from '../runtime/tensorflow/engine.ts';
import { chooseBuild, listCards } from '../runtime/tensorflow/gpu.ts';
import { requireNoRestore } from '../store/backup/load.ts';
import type { NewJob } from '../store/jobs.ts';
import { followJob } from './follow-job.ts';
import { withProgress } from './progress-bar.ts';

/** What a command works with. */
export interface Workspace extends Services {
  /** Resolves on Ctrl-C or SIGTERM. */
  interrupted: Promise<unknown>;
  /** Runs a job to its end with a progress bar, and throws unless it succeeds. Ctrl-C cancels it, and SIGTERM hands it back. */
  runJob(title: string, job: NewJob): Promise<Job>;
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Sets up the engines, TensorFlow too if a `device` is named, and leaves nothing running afterward. */
export async function withWorkspace(
  device: Device | null,
  use: (workspace: Workspace) => Promise<void>,
  { isForRestore = false } = {},
): Promise<void> {
  // With Redis, the card that was asked for is a worker's.
  const alsoInstall = device
    ? [tensorFlowEngine(redisUrl() ? 'cpu' : chooseBuild(device, await listCards()))]
    : [];
  const services = await withProgress('Setting up', (progress) =>
    openServices({ alsoInstall, progress, onError: reportFault }),
  );

  const stopping = new AbortController();
  const stop = (signal: string) => {
    if (signal === 'SIGTERM') void services.queue.drain();
    // Ctrl-C does not wait out the grace time.
    else if (stopping.signal.reason === 'SIGTERM') void services.queue.handBack();
    stopping.abort(signal);
  };
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  const runJob = (title: string, job: NewJob) => followJob(services, title, job, stopping.signal);
  try {
    if (!isForRestore) await requireNoRestore(services.database);
    await use({ ...services, interrupted: once(stopping.signal, 'abort'), runJob });
  } finally {
    await services.close();
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  }
}
