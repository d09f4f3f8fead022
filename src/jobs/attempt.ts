import type { Job } from '../domain/job.ts';
import { requireRoom } from '../runtime/disk.ts';
import { jobSetting, limitExceeded } from '../runtime/job-settings.ts';
import { externalNeo4j, type Neo4jConnection } from '../runtime/settings.ts';
import { repeat } from './repeat.ts';
import { Worker } from './worker/worker.ts';

const DISK_CHECK_MS = 200;

/** One run of a job in a child process, within its limits of time and disk. */
export class Attempt {
  latest: Partial<Pick<Job, 'progress' | 'message'>> = {};
  private worker?: Worker;

  constructor(private readonly job: Job) {}

  /** The child is gone by the time that this settles. */
  async run(connection: Neo4jConnection): Promise<void> {
    const worker = (this.worker = new Worker(connection));
    const over = new AbortController();
    try {
      await Promise.race([
        worker.perform('job', this.job, (progress, message) => (this.latest = { progress, message })),
        this.breach(over.signal),
      ]);
    } finally {
      over.abort();
      await worker.stop();
    }
  }

  /** From now on it saves a checkpoint after every epoch. */
  drain(): void {
    this.worker?.drain();
  }

  async stop(): Promise<void> {
    await this.worker?.stop();
  }

  /** Rejects once a limit is passed. */
  private breach(over: AbortSignal): Promise<never> {
    const { kind } = this.job;
    return new Promise((_, reject) => {
      const hours = jobSetting('JOB_HOURS');
      const tooLong = limitExceeded(
        'JOB_HOURS',
        `It ran for the ${hours} hours that a job may take.`,
        'Ask for less',
      );
      const timer = setTimeout(() => reject(tooLong), hours * 3_600_000);
      over.addEventListener('abort', () => clearTimeout(timer));

      // An erasure frees room, and must not be refused for want of it.
      const fillsHome = kind === 'IMPORT' || (!externalNeo4j() && kind !== 'DELETE' && kind !== 'FORGET');
      const reserve = jobSetting('DISK_RESERVE_MEGABYTES');
      if (fillsHome) void repeat(DISK_CHECK_MS, over, () => requireRoom(reserve), reject);
    });
  }
}
