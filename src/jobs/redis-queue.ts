// BullMQ hands each job's id to one worker, and does no more: the entry is completed as soon as it is taken, and the
// job's lease in Neo4j takes over. So no lock in Redis can expire under a long epoch.
import { randomUUID } from 'node:crypto';
import { type Job, Queue, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { jobSetting } from '../runtime/job-settings.ts';
import { connectRedis, redisFailure } from '../runtime/redis.ts';

/** A worker with a GPU serves both lanes, in this order. */
const LANES = ['gpu', 'any'] as const;
type Lane = (typeof LANES)[number];

/** Whether any living worker serves each lane. */
export type Workforce = Record<Lane, boolean>;

export interface Inbox {
  /** The id of a job to claim, if there is one. */
  next: () => Promise<string | null>;
  /** Counts this worker among the living for the length of a lease. */
  announce: () => Promise<void>;
}

/** They only repeat what the next command will fail with. */
const ignoreErrors = () => undefined;

export class RedisQueue {
  private readonly queues: Record<Lane, Queue>;
  private readonly takers: Worker[] = [];
  private readonly leaseMs = Math.round(1000 * jobSetting('LEASE_SECONDS'));

  private constructor(
    private readonly connection: Redis,
    private readonly prefix: string,
  ) {
    const queueOf = (lane: Lane) => new Queue(lane, { connection, prefix }).on('error', ignoreErrors);
    this.queues = { gpu: queueOf('gpu'), any: queueOf('any') };
  }

  /** Installations that share a Redis are kept apart by the id of their database. */
  static async open(url: string, databaseId: string): Promise<RedisQueue> {
    const queue = new RedisQueue(await connectRedis(url), `learnergraph:${databaseId.slice(0, 16)}`);
    await queue
      .using(() => Promise.all(LANES.map((lane) => queue.queues[lane].waitUntilReady())))
      .catch(async (error: unknown) => {
        await queue.close();
        throw error;
      });
    return queue;
  }

  get isConnected(): boolean {
    return this.connection.status === 'ready';
  }

  /** An id that is in the queue already keeps its place. */
  offer(jobs: { id: string; needsGpu: boolean }[]): Promise<void> {
    return this.using(async () => {
      for (const lane of LANES) {
        const entries = jobs
          .filter(({ needsGpu }) => needsGpu === (lane === 'gpu'))
          .map(({ id }) => ({
            name: 'job',
            data: null,
            opts: { jobId: id, removeOnComplete: true, removeOnFail: true },
          }));
        if (entries.length > 0) await this.queues[lane].addBulk(entries);
      }
    });
  }

  workforce(): Promise<Workforce> {
    return this.using(async () => {
      const [gpu, any] = await this.connection.mget(LANES.map((lane) => this.presenceKey(lane)));
      return { gpu: gpu !== null, any: any !== null };
    });
  }

  async openInbox(hasGpu: boolean): Promise<Inbox> {
    const { connection, prefix, leaseMs, takers } = this;
    const lanes = LANES.filter((lane) => hasGpu || lane === 'any');
    const options = { connection, prefix, lockDuration: leaseMs, stalledInterval: leaseMs };
    takers.push(...lanes.map((lane) => new Worker(lane, null, options).on('error', ignoreErrors)));
    // For the entry of a worker that died between taking and completing it.
    await this.using(() => Promise.all(takers.map((taker) => taker.startStalledCheckTimer())));
    return {
      next: () => this.using(() => takeFirst(takers)),
      announce: () =>
        this.using(async () => {
          for (const lane of lanes) await connection.set(this.presenceKey(lane), 1, 'PX', leaseMs);
        }),
    };
  }

  async close(): Promise<void> {
    await Promise.allSettled([
      ...this.takers.map((taker) => taker.close(true)),
      ...LANES.map((lane) => this.queues[lane].close()),
    ]);
    this.connection.disconnect();
  }

  private presenceKey(lane: Lane): string {
    return `${this.prefix}:served:${lane}`;
  }

  private async using<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      if (!this.isConnected) throw new Error('the connection was lost');
      return await work();
    } catch (error) {
      throw redisFailure(this.connection, error);
    }
  }
}

async function takeFirst(takers: Worker[]): Promise<string | null> {
  const token = randomUUID();
  for (const taker of takers) {
    // Its type leaves out that the queue may be empty.
    const entry = (await taker.getNextJob(token, { block: false })) as Job | undefined;
    if (!entry?.id) continue;
    await entry.moveToCompleted(null, token, false);
    return entry.id;
  }
  return null;
}
