import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { messageOf, UserError } from '../domain/errors.ts';
import type { Job } from '../domain/job.ts';
import type { Database } from '../store/database.ts';
import * as jobs from '../store/jobs.ts';
import { tidyUpAfter } from './tidy-up.ts';
import { Worker } from './worker/worker.ts';

interface Held {
  job: Job;
  latest: { progress?: number; message?: string };
  worker?: Worker;
  /** Set once the job is no longer ours to run. */
  lost?: boolean;
}

const BEAT_MS = 400;
const ADOPT_EVERY_MS = 5000;
const MOST_INTERRUPTIONS = 3;
const MOST_HELD = 100;

/**
 * Runs jobs one at a time, each in a worker. A job's state, progress and cancellation live in its node,
 * so any process can watch or cancel it. The queue holds a lease on each of its jobs, and renews it.
 */
export class JobQueue {
  private readonly held = new Map<string, Held>();
  private readonly closing = new AbortController();
  private readonly loops: Promise<void>[];
  private readonly oneAtATime = pLimit(1);
  private draining: Promise<void> | null = null;

  /** `onError` hears of faults that are not the user's, which a job reports only in short. */
  constructor(
    private readonly database: Database,
    private readonly onError: (error: unknown) => void,
  ) {
    this.loops = [this.every(BEAT_MS, () => this.beat())];
  }

  async submit(request: jobs.NewJob): Promise<Job> {
    if (this.held.size >= MOST_HELD) {
      throw new UserError(
        'UNAVAILABLE',
        `${MOST_HELD} jobs are waiting already. Cancel some, or try again later.`,
      );
    }
    const job = await jobs.createJob(this.database, request);
    this.hold(job);
    return job;
  }

  async cancel(id: string): Promise<Job> {
    await jobs.cancelJob(this.database, id);
    await this.beat();
    return jobs.requireJob(this.database, id);
  }

  /** From now on, also takes over the jobs of processes that have died or stopped. */
  adoptAbandoned(): void {
    const adopt = async () => {
      for (const { id, interruptions } of await jobs.adoptJobs(this.database)) {
        const job = await jobs.requireJob(this.database, id);
        if (interruptions >= MOST_INTERRUPTIONS) {
          await jobs.failJob(
            this.database,
            job,
            'INTERNAL_SERVER_ERROR',
            `It was interrupted ${interruptions} times.`,
          );
        }
        this.hold(job);
      }
    };
    this.loops.push(this.every(ADOPT_EVERY_MS, adopt));
  }

  async cancelAll(): Promise<void> {
    for (const id of [...this.held.keys()].reverse()) await this.cancel(id);
  }

  /** Resolves when every job held has ended and been tidied up after. */
  async idle(): Promise<void> {
    while (this.draining) await this.draining;
  }

  /** Stops what is running. Unfinished jobs are released, for the next server to resume. */
  async close(): Promise<void> {
    this.closing.abort();
    await Promise.all(this.loops);
    for (const held of this.held.values()) this.lose(held);
    await this.idle();
  }

  private hold(job: Job): void {
    // The same job again means that our own lease lapsed, and the attempt in hand is void.
    const lapsed = this.held.get(job.id);
    if (lapsed) this.lose(lapsed);
    this.held.set(job.id, { job, latest: {} });
    this.draining ??= this.drain();
  }

  private lose(held: Held): void {
    held.lost = true;
    void held.worker?.stop();
  }

  private async drain(): Promise<void> {
    while (this.held.size > 0) {
      const held = await this.nextToRun().catch(this.onError);
      if (!held) {
        await sleep(BEAT_MS);
        continue;
      }
      if (!held.lost) await this.run(held).catch(this.onError);
      await tidyUpAfter(this.database, held.job).catch(this.onError);
      if (this.held.get(held.job.id) === held) this.held.delete(held.job.id);
      // A beat that is under way would otherwise renew the lease after it has been ended.
      await this.oneAtATime(() => jobs.releaseJob(this.database, held.job)).catch(this.onError);
    }
    this.draining = null;
  }

  /** The oldest job that has started, or only needs tidying. One that waits for its dataset blocks no other's. */
  private async nextToRun(): Promise<Held | undefined> {
    const blocked = new Set<string>();
    for (const held of this.held.values()) {
      if (held.lost) return held;
      if (blocked.has(held.job.dataset) || this.closing.signal.aborted) continue;
      const state = await jobs.startJob(this.database, held.job);
      if (state === null) held.lost = true;
      if (state !== 'QUEUED') return held;
      blocked.add(held.job.dataset);
    }
    return undefined;
  }

  private async run(held: Held): Promise<void> {
    const worker = (held.worker = new Worker(this.database.connection));
    try {
      await worker.perform('job', held.job, (progress, message) => (held.latest = { progress, message }));
    } catch (error) {
      await worker.stop();
      if (held.lost) return;
      if (!(error instanceof UserError)) this.onError(error);
      const code = error instanceof UserError ? error.code : 'INTERNAL_SERVER_ERROR';
      await jobs.failJob(this.database, held.job, code, messageOf(error));
    } finally {
      await worker.stop();
    }
  }

  private beat(): Promise<void> {
    return this.oneAtATime(() => this.renew());
  }

  private async renew(): Promise<void> {
    const held = [...this.held.values()];
    if (held.length === 0) return;
    const claims = held.map(({ job: { id, attempt }, latest }) => ({ id, attempt, latest }));
    const kept = await jobs.renewClaims(this.database, claims);
    for (const each of held) if (!kept.includes(each.job.id)) this.lose(each);
  }

  private async every(milliseconds: number, act: () => Promise<void>): Promise<void> {
    const { signal } = this.closing;
    while (!signal.aborted) {
      await act().catch(this.onError);
      await sleep(milliseconds, null, { signal }).catch(() => null);
    }
  }
}
