import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { messageOf, UserError } from '../domain/errors.ts';
import { hasEnded, type Job } from '../domain/job.ts';
import { countOf } from '../domain/wording.ts';
import { noticeOf } from '../runtime/faults.ts';
import { jobSetting } from '../runtime/job-settings.ts';
import { log } from '../runtime/log.ts';
import type { Database } from '../store/database.ts';
import * as jobs from '../store/jobs.ts';
import { Attempt } from './attempt.ts';
import { repeat } from './repeat.ts';
import { tidyUpAfter } from './tidy-up.ts';
import { isInterruption } from './worker/worker.ts';

interface Held {
  job: Job;
  /** Set once it has started. */
  attempt?: Attempt;
  /** Set once the job is no longer ours to run. */
  lost?: boolean;
  isReleased?: boolean;
  /** Resolves once it has been tidied up after, and released. */
  settled?: Promise<void>;
}

const SLOWEST_BEAT_MS = 400;

/**
 * Claims jobs, renews their leases, and runs them one at a time. A job's state, progress and cancellation live in its
 * node, so any process can watch or cancel it, or take it over once the lease has lapsed.
 */
export class Runner {
  /** Set on a worker that must leave a card alone. */
  keepsToCpu = false;
  private readonly held = new Set<Held>();
  private readonly beatMs = Math.min(SLOWEST_BEAT_MS, 200 * jobSetting('LEASE_SECONDS'));
  private readonly closed = new AbortController();
  private readonly oneAtATime = pLimit(1);
  private readonly beating: Promise<void>;
  private working: Promise<void> | null = null;
  private isStopping = false;
  private isHalted = false;

  /** `onError` hears of faults that are not the user's, which a job reports only in short. */
  constructor(
    private readonly database: Database,
    private readonly onError: (error: unknown) => void,
  ) {
    this.beating = repeat(this.beatMs, this.closed.signal, () => this.beat(), this.report);
  }

  /** Oldest first. */
  get ids(): string[] {
    return this.inOrder().map(({ job }) => job.id);
  }

  /** Takes a job that this process has created. */
  hold(job: Job): void {
    const held = { job };
    this.held.add(held);
    if (hasEnded(job) || this.isStopping) this.lose(held);
    this.working ??= this.work();
  }

  /** Takes the `wanted` jobs that nobody holds, and returns how many. `cause` is why the last attempt ended, if known. */
  async claim(wanted: jobs.Wanted, cause = ''): Promise<number> {
    if (this.isStopping) return 0;
    // On a busy machine our own lease may lapse, and the next beat renews it.
    const except = this.leased().map(({ job }) => job.id);
    const claims = await jobs.claimJobs(this.database, { ...wanted, except });
    for (const claim of claims) {
      if (claim.interruptions >= jobSetting('JOB_INTERRUPTIONS')) {
        const problem = `It was interrupted ${countOf(claim.interruptions, 'time')}, and is not tried again. ${cause}`;
        await jobs.failJob(this.database, claim, 'UNAVAILABLE', problem.trim());
      }
      for (const job of await jobs.listJobs(this.database, { ids: [claim.id] }))
        this.hold({ ...job, attempt: claim.attempt });
    }
    return claims.length;
  }

  /** Renews the leases now, and so finds out what has been cancelled. */
  beat(): Promise<void> {
    return this.oneAtATime(async () => {
      const held = this.leased();
      if (held.length === 0 || this.isHalted) return;
      const claims = held.map(({ job, attempt }) => ({
        id: job.id,
        attempt: job.attempt,
        latest: attempt?.latest ?? {},
      }));
      const kept = await jobs.renewClaims(this.database, claims);
      for (const each of held)
        if (!kept.some(({ id, attempt }) => id === each.job.id && attempt === each.job.attempt))
          this.lose(each);
    });
  }

  /** Resolves when every job held has ended and been tidied up after. */
  async idle(): Promise<void> {
    while (this.working) await this.working;
  }

  /** Starts nothing more. The running job has `seconds` to finish, and whatever has not is handed back. */
  async stop(seconds: number): Promise<void> {
    this.isStopping = true;
    for (const held of this.held) {
      if (held.attempt) held.attempt.drain();
      else this.lose(held);
    }
    const deadline = setTimeout(() => this.loseAll(), 1000 * seconds);
    await this.idle();
    clearTimeout(deadline);
  }

  /** For when Neo4j is gone for good: stops the work, and leaves the leases to lapse. */
  halt(): void {
    this.isStopping = this.isHalted = true;
    this.loseAll();
  }

  async close(): Promise<void> {
    await this.stop(0);
    this.closed.abort();
    await this.beating;
  }

  private readonly report = (error: unknown): void => {
    if (!this.isHalted) this.onError(error);
  };

  private leased(): Held[] {
    return [...this.held].filter(({ isReleased }) => !isReleased);
  }

  private inOrder(): Held[] {
    return [...this.held].sort((a, b) => a.job.createdAt.localeCompare(b.job.createdAt));
  }

  private loseAll(): void {
    for (const held of this.held) this.lose(held);
  }

  /** One that has not started is settled at once, and not after whatever is running. */
  private lose(held: Held): void {
    held.lost = true;
    if (held.attempt) void held.attempt.stop();
    else held.settled ??= this.settle(held, null);
  }

  private async work(): Promise<void> {
    do {
      const held = await this.startNext().catch(this.report);
      if (held) await this.settle(held, await this.run(held));
      else if (this.held.size > 0)
        await Promise.race([sleep(this.beatMs), ...this.inOrder().flatMap(({ settled }) => settled ?? [])]);
    } while (this.held.size > 0);
    this.working = null;
  }

  /** The oldest job that may start. One that waits for its dataset blocks no other's. */
  private async startNext(): Promise<Held | undefined> {
    const blocked = new Set<string>();
    for (const held of this.inOrder()) {
      if (held.settled || blocked.has(held.job.dataset)) continue;
      // In turn with its release, should it be lost meanwhile.
      const state = await this.oneAtATime(() => jobs.startJob(this.database, held.job));
      if (state === 'RUNNING' && !held.lost) return held;
      if (state === 'QUEUED') blocked.add(held.job.dataset);
      else this.lose(held);
    }
    return undefined;
  }

  /** Returns why it was cut off, if it was, and is worth another attempt. */
  private async run(held: Held): Promise<string | null> {
    const { job } = held;
    held.attempt = new Attempt(this.keepsToCpu && job.device === 'AUTO' ? { ...job, device: 'CPU' } : job);
    const logEnd = logAttempt(job);
    try {
      await held.attempt.run(this.database.connection);
      logEnd('SUCCEEDED');
      return null;
    } catch (error) {
      const code = error instanceof UserError ? error.code : 'INTERNAL_SERVER_ERROR';
      logEnd(held.lost ? 'STOPPED' : isInterruption(error) ? 'INTERRUPTED' : code);
      if (held.lost) return null;
      // Nobody reads an assistant's node.
      if (!(error instanceof UserError) || job.leader) this.report(error);
      if (isInterruption(error)) return messageOf(error);
      return jobs.failJob(this.database, job, code, noticeOf(error)).then(() => null, noticeOf);
    }
  }

  /** Tidies up, releases the job, and claims it again if it is unfinished and nobody else has. */
  private async settle(held: Held, interruption: string | null): Promise<void> {
    const { job } = held;
    try {
      if (this.isHalted) return;
      // If this fails the lease lapses instead, and whoever then claims the job tidies again.
      await tidyUpAfter(this.database, job);
      await this.oneAtATime(async () => {
        await jobs.releaseJob(this.database, job, { wasCutOff: interruption !== null });
        // Before the next beat, which would renew the lease.
        held.isReleased = true;
      });
      if (interruption !== null || held.lost) await this.claim({ id: job.id }, interruption ?? '');
    } catch (error) {
      this.report(error);
    } finally {
      this.held.delete(held);
    }
  }
}

/** Returns what logs how it ended. A job's error may name a learner, and stays on its node. */
function logAttempt({ id, kind, attempt }: Job): (outcome: string) => void {
  const [line, startedAt] = [{ job: id, kind, attempt }, performance.now()];
  log.info(line, 'job started');
  return (outcome) => {
    const level = outcome === 'SUCCEEDED' || outcome === 'STOPPED' ? 'info' : 'warn';
    log[level]({ ...line, outcome, ms: Math.round(performance.now() - startedAt) }, 'job ended');
  };
}
