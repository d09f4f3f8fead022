import DataLoader from 'dataloader';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import type {
  EventShap,
  Explanation,
  ExplanationRequest,
  LearnerRequest,
  Neighbor,
  Reason,
  ShapRequest,
} from '../domain/explanation.ts';
import type { ScoringSubject } from '../domain/scoring.ts';
import type { CatalogEmbeddings, Embeddings } from '../domain/similarity.ts';
import type { Neo4jConnection } from '../runtime/settings.ts';
import type { TaskInput, TaskName, TaskResult } from './worker/protocol.ts';
import { Worker } from './worker/worker.ts';

const IDLE_MS = 60_000;
const CACHED_LEARNERS = 200_000;
/** The largest page. */
const REASONS_A_CALL = 10_000;

function noAnswers() {
  return {
    cache: new LRUCache<string, { result: unknown }>({ maxSize: CACHED_LEARNERS }),
    pending: new Map<string, Promise<unknown>>(),
  };
}

/** Computes, in one worker, what a request needs and no scoring stores. Answers are kept for the next request. */
export class OnRequest {
  private worker: Worker | null = null;
  private idleTimer?: NodeJS.Timeout;
  private readonly oneAtATime = pLimit(1);
  private answers = noAnswers();
  private readonly reasonsLoader = new DataLoader(
    (requests: readonly LearnerRequest[]) => this.oneAtATime(() => this.perform('reasons', [...requests])),
    { cache: false, maxBatchSize: REASONS_A_CALL },
  );

  constructor(private readonly connection: Neo4jConnection) {}

  /** Null where nobody can be scored. */
  embeddings(scoring: ScoringSubject): Promise<Embeddings | null> {
    return this.once('embed', scoring, scoring, (result) => result?.learners.length ?? 0);
  }

  explanation(request: ExplanationRequest): Promise<Explanation | null> {
    return this.once('explain', request, request, () => 5);
  }

  catalogEmbeddings(subject: ScoringSubject): Promise<CatalogEmbeddings | null> {
    return this.once('embedCatalog', subject, subject, (result) => result?.resources.size ?? 0);
  }

  attention(request: LearnerRequest): Promise<Neighbor[] | null> {
    return this.once('attention', request, request, (result) => (result?.length ?? 0) / 4);
  }

  shap(request: ShapRequest): Promise<EventShap[]> {
    return this.once('shap', request, request, ({ length }) => 5 * length);
  }

  /** Those that are asked for together share one call of the worker. Null where the learner cannot be scored. */
  reasons(request: LearnerRequest): Promise<Reason[] | null> {
    return this.remembered(
      ['reasons', request],
      () => this.reasonsLoader.load(request),
      (result) => (result?.length ?? 0) / 2,
    );
  }

  /** `source` names the rows, which are too many to serve as a key themselves. */
  projection(source: unknown, input: TaskInput<'project'>): Promise<[number, number][]> {
    return this.once('project', [source, input.method, input.seed], input, ({ length }) => length / 10);
  }

  /** Drops every answer, also those under way, and the worker with the courses and the model that it holds. */
  forgetAll(): void {
    this.answers = noAnswers();
    void this.oneAtATime(() => this.stopWorker());
  }

  async close(): Promise<void> {
    this.oneAtATime.clearQueue();
    await this.stopWorker();
  }

  private once<Name extends TaskName>(
    task: Name,
    key: unknown,
    input: TaskInput<Name>,
    sizeOf: (result: TaskResult<Name>) => number,
  ): Promise<TaskResult<Name>> {
    return this.remembered([task, key], () => this.oneAtATime(() => this.perform(task, input)), sizeOf);
  }

  private async remembered<Result>(
    key: unknown,
    compute: () => Promise<Result>,
    sizeOf: (result: Result) => number,
  ): Promise<Result> {
    const id = JSON.stringify(key);
    const { cache, pending } = this.answers;
    const known = cache.get(id);
    if (known) return known.result as Result;
    if (!pending.has(id)) {
      const computed = compute().then((result) => {
        cache.set(id, { result }, { size: 1 + Math.ceil(sizeOf(result)) });
        return result;
      });
      pending.set(
        id,
        computed.finally(() => pending.delete(id)),
      );
    }
    return pending.get(id) as Promise<Result>;
  }

  private async perform<Name extends TaskName>(
    task: Name,
    input: TaskInput<Name>,
  ): Promise<TaskResult<Name>> {
    clearTimeout(this.idleTimer);
    try {
      const result = await (this.worker ??= new Worker(this.connection)).perform(task, input);
      this.idleTimer = setTimeout(() => void this.stopWorker(), IDLE_MS);
      return result;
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
