import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import type { ScoringSubject } from '../domain/scoring.ts';
import type { Neo4jConnection } from '../runtime/settings.ts';
import { Worker } from './worker/worker.ts';

const IDLE_MS = 60_000;
const CACHED_EMBEDDINGS = 200_000;

/** Computes, in a worker, the embeddings of days for which none are stored. */
export class Embedder {
  private worker: Worker | null = null;
  private idleTimer?: NodeJS.Timeout;
  private readonly oneAtATime = pLimit(1);
  private readonly cache = new LRUCache<string, Map<string, Float32Array>>({
    maxSize: CACHED_EMBEDDINGS,
    sizeCalculation: (embeddings) => 1 + embeddings.size,
  });
  private readonly pending = new Map<string, Promise<Map<string, Float32Array>>>();

  constructor(private readonly connection: Neo4jConnection) {}

  async embeddingsOf(scoring: ScoringSubject): Promise<Map<string, Float32Array>> {
    const id = JSON.stringify(scoring);
    const known = this.cache.get(id) ?? this.pending.get(id);
    if (known) return known;
    const computed = this.oneAtATime(() => this.compute(id, scoring)).finally(() => this.pending.delete(id));
    this.pending.set(id, computed);
    return computed;
  }

  async close(): Promise<void> {
    this.oneAtATime.clearQueue();
    await this.stopWorker();
  }

  private async compute(id: string, scoring: ScoringSubject): Promise<Map<string, Float32Array>> {
    clearTimeout(this.idleTimer);
    try {
      const embeddings = await (this.worker ??= new Worker(this.connection)).perform('embed', scoring);
      this.cache.set(id, embeddings);
      this.idleTimer = setTimeout(() => void this.stopWorker(), IDLE_MS);
      return embeddings;
    } catch (error) {
      await this.stopWorker();
      throw error;
    }
  }

  private async stopWorker(): Promise<void> {
    const { worker } = this;
    clearTimeout(this.idleTimer);
    this.worker = null;
    await worker?.stop();
  }
}
