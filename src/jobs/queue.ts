import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../domain/errors.ts';
import { type Job, JOB_KINDS, PORTABLE_KINDS } from '../domain/job.ts';
import { jobSetting } from '../runtime/job-settings.ts';
import type { Database } from '../store/database.ts';
import * as jobs from '../store/jobs.ts';
import { dispatch } from './dispatch.ts';
import type { RedisQueue } from './redis-queue.ts';
import { repeat } from './repeat.ts';
import { Runner } from './runner.ts';

const POLL_MS = 250;
const SLOWEST_LEASE_POLL_MS = 5000;

/**
 * Decides where a job runs: in this process's runner or, given Redis, in that of whichever worker takes its id.
 * Everything else about a job is the runner's business, and the same in both cases.
 */
export class JobQueue {
  private readonly runner: Runner;
  private readonly stopping = new AbortController();
  private readonly loops: Promise<void>[] = [];
  private readonly ownKinds;
  private isDispatching = false;
  private awaited?: string;
  private drained?: Promise<void>;

  constructor(
    private readonly database: Database,
    private readonly onError: (error: unknown) => void,
    readonly redis: RedisQueue | null = null,
  ) {
    this.runner = new Runner(database, onError);
    this.ownKinds = JOB_KINDS.filter((kind) => !redis || !PORTABLE_KINDS.includes(kind));
  }

  get isStopping(): boolean {
    return this.stopping.signal.aborted;
  }

  async submit(request: jobs.NewJob): Promise<Job> {
    if (this.isStopping)
      throw new UserError('UNAVAILABLE', 'learnergraph is stopping. Try again once it has restarted.');
    const isHeld = this.ownKinds.includes(request.kind);
    const job = await jobs.createJob(this.database, request, { isHeld });
    if (isHeld) this.runner.hold(job);
    else this.keepDispatching();
    return job;
  }

  /**
   * For a command, which runs one job at a time and waits for it. If an earlier run of the command was killed, this
   * carries on with the job that it left. `onWait` is called if it must first see that job's lease lapse.
   */
  async resumeOrSubmit(request: jobs.NewJob, onWait?: () => void): Promise<Job> {
    await this.runner.claim({ onlyEnded: true });
    const job = (await this.resume(request, onWait)) ?? (await this.submit(request));
    const isFirst = !this.awaited;
    this.awaited = job.id;
    // After an outage of Neo4j the job may be nobody's, and there need be no server to adopt it.
    if (isFirst)
      this.every(leasePollMs(), () => this.runner.claim({ id: this.awaited, kinds: this.ownKinds }));
    return job;
  }

  async cancel(id: string): Promise<Job> {
    await jobs.cancelJob(this.database, id);
    await this.runner.beat();
    // If nobody held it, nobody else is about to tidy up after it.
    await this.runner.claim({ id });
    return jobs.requireJob(this.database, id);
  }

  async cancelAll(): Promise<void> {
    for (const id of this.runner.ids.reverse()) await this.cancel(id);
  }

  /** From now on, also takes over the jobs of processes that have died or stopped. */
  adoptAbandoned(): void {
    this.every(leasePollMs(), () => this.runner.claim({ kinds: this.ownKinds }));
    this.keepDispatching();
  }

  /** From now on, runs the jobs whose ids come through Redis. */
  async work({ hasGpu, keepsToCpu }: Record<'hasGpu' | 'keepsToCpu', boolean>): Promise<void> {
    if (!this.redis) throw new Error('A worker needs Redis.');
    this.runner.keepsToCpu = keepsToCpu;
    const inbox = await this.redis.openInbox(hasGpu);
    this.every(leasePollMs(), inbox.announce);
    this.every(POLL_MS, async () => {
      const id = await inbox.next();
      if (id !== null && (await this.runner.claim({ id })) > 0) await this.runner.idle();
    });
    this.keepDispatching();
  }

  /** Resolves when every job that this process holds has ended and been tidied up after. */
  idle(): Promise<void> {
    return this.runner.idle();
  }

  /** Takes no more work, and gives the running job the grace time before it is handed back. `close` waits for that. */
  drain(): Promise<void> {
    this.stopping.abort();
    return (this.drained ??= this.runner.stop(jobSetting('DRAIN_SECONDS')));
  }

  /** Ends the grace time. Unfinished jobs are handed back, to be resumed from their checkpoints. */
  handBack(): Promise<void> {
    this.stopping.abort();
    return this.runner.stop(0);
  }

  /** For when Neo4j is gone for good. */
  halt(): void {
    this.stopping.abort();
    this.runner.halt();
  }

  async close(): Promise<void> {
    await (this.drained ?? this.handBack());
    await Promise.all(this.loops);
    await this.runner.close();
  }

  private async resume(request: jobs.NewJob, onWait?: () => void): Promise<Job | null> {
    const first = await jobs.findTwin(this.database, request);
    if (first && !this.ownKinds.includes(request.kind)) {
      this.keepDispatching();
      return jobs.requireJob(this.database, first.id);
    }
    let twin = first;
    // A lease that is renewed meanwhile has a living holder.
    while (twin && twin.leaseUntil === first?.leaseUntil && !this.stopping.signal.aborted) {
      if (twin.hasLapsed && (await this.runner.claim({ id: twin.id })) > 0)
        return jobs.requireJob(this.database, twin.id);
      onWait?.();
      await sleep(POLL_MS);
      twin = await jobs.findTwin(this.database, request);
    }
    return null;
  }

  /** Every process that waits for a job, or could run one, does this, so it depends on none of them. */
  private keepDispatching(): void {
    const { redis } = this;
    if (redis && !this.isDispatching) this.every(2 * POLL_MS, () => dispatch(this.database, redis));
    this.isDispatching = true;
  }

  private every(milliseconds: number, act: () => Promise<unknown>): void {
    const { signal } = this.stopping;
    this.loops.push(repeat(milliseconds, signal, act, (error) => signal.aborted || this.onError(error)));
  }
}

/** Several times in the length of a lease. */
function leasePollMs(): number {
  return Math.min(SLOWEST_LEASE_POLL_MS, 250 * jobSetting('LEASE_SECONDS'));
}
