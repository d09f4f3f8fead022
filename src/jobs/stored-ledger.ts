import { setTimeout as sleep } from 'node:timers/promises';
import type { Job } from '../domain/job.ts';
import type { Epoch } from '../domain/model.ts';
import type { Ledger, Part } from '../learning/ledger.ts';
import { jobSetting } from '../runtime/job-settings.ts';
import type { Database } from '../store/database.ts';
import { showHistory } from '../store/jobs.ts';
import { type Hands, readParts, savePart, takePart } from '../store/parts.ts';
import { draining } from './worker/draining.ts';

const POLL_MS = 200;
const SHOW_EVERY_MS = 250;
/** An assistant that has had nothing to do for this long frees its worker. */
const LONGEST_IDLE_MS = 10_000;
/** After this long it goes to the back of the queue, so that one experiment cannot keep every worker for days. */
const LONGEST_TURN_MS = 600_000;

/** Ends an assistant's work. */
export class Dismissal extends Error {}

/** A ledger in Neo4j, which any machine can carry on with. */
export class StoredLedger implements Ledger {
  private readonly hands: Hands;
  private readonly openedAt = performance.now();
  private asked = 0;
  private hasWorked = false;
  private unshown: Epoch[] | null = null;
  private isShowing = false;

  /** `onWait` hears how many parts are left, while all of them are in others' hands. */
  constructor(
    private readonly database: Database,
    private readonly job: Job,
    private readonly onWait: (unfinished: number) => void,
  ) {
    const own = { id: job.id, attempt: job.attempt };
    this.hands = { own, leader: job.leader ?? own };
  }

  async complete<Result, State>(parts: Part<Result, State>[]): Promise<Result[]> {
    const numbers = parts.map(() => ++this.asked);
    const results = new Map<number, unknown>();
    let idleSince = performance.now();
    while (results.size < parts.length) {
      this.leaveIf(this.hasWorked && performance.now() - this.openedAt > LONGEST_TURN_MS);
      const { taken, unfinished } = await takePart(this.database, this.hands, {
        first: numbers[0],
        last: this.asked,
      });
      if (unfinished === 0) break;
      if (taken === null) {
        this.leaveIf(performance.now() - idleSince > LONGEST_IDLE_MS);
        this.onWait(unfinished);
        await sleep(POLL_MS);
      } else {
        results.set(taken, await this.run(taken, parts[taken - numbers[0]]));
        idleSince = performance.now();
      }
      this.leaveIf(draining.signal.aborted);
    }
    const others = await readParts(
      this.database,
      this.hands.leader,
      numbers.filter((number) => !results.has(number)),
    );
    return numbers.map((number) => (results.get(number) ?? others.get(number)) as Result);
  }

  show(history: Epoch[]): void {
    this.unshown = history;
    if (!this.isShowing) void this.keepShowing();
  }

  private async run<Result, State>(number: number, part: Part<Result, State>): Promise<Result> {
    const { database, hands } = this;
    const saved = await readParts(database, hands.leader, [number]);
    const everyMs = 1000 * jobSetting('CHECKPOINT_SECONDS');
    let savedAt = performance.now();
    const result = await part({
      last: (saved.get(number) ?? null) as State | null,
      isDue: () => draining.signal.aborted || performance.now() - savedAt >= everyMs,
      async save(value) {
        await savePart(database, hands, { number, done: false, value });
        savedAt = performance.now();
      },
    });
    await savePart(database, hands, { number, done: true, value: result });
    this.hasWorked = true;
    return result;
  }

  private leaveIf(isTime: boolean): void {
    if (isTime && this.job.leader) throw new Dismissal();
  }

  /** Beside the training, which never waits for it. A write that fails is made good by the next. */
  private async keepShowing(): Promise<void> {
    this.isShowing = true;
    while (this.unshown) {
      const history = this.unshown;
      this.unshown = null;
      await showHistory(this.database, this.hands.leader, history).catch(() => null);
      await sleep(SHOW_EVERY_MS);
    }
    this.isShowing = false;
  }
}
