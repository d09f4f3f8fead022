import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import { JOB_KINDS, JOB_STATES } from '../../domain/job.ts';
import { maximum, sum } from '../../numeric/statistics.ts';
import type { Database } from '../../store/database.ts';
import { tallyJobs } from '../../store/upkeep.ts';
import { succeedsInTime } from './health.ts';

const BUCKET_SECONDS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 120];

/** Every label's values come from a closed list, so none holds a client's text and their number is bounded. */
export class Metrics {
  private readonly registry = new Registry();

  readonly responses = new Counter({
    ...this.named('http_responses_total', 'HTTP responses.'),
    labelNames: ['route', 'status'],
  });
  readonly inFlight = new Gauge(this.named('http_requests_in_flight', 'HTTP requests being answered.'));
  readonly operations = new Counter({
    ...this.named('graphql_requests_total', 'GraphQL requests, once for each of their root fields.'),
    labelNames: ['field', 'code'],
  });
  readonly durations = new Histogram({
    ...this.named('graphql_request_duration_seconds', 'The time that a GraphQL request takes.'),
    labelNames: ['field'],
    buckets: BUCKET_SECONDS,
  });

  private readonly neo4jUp = new Gauge(this.named('neo4j_up', 'Whether Neo4j answered for this scrape.'));
  private readonly jobs = new Gauge({
    ...this.named('jobs', 'Jobs in the database. Every server gives the same.'),
    labelNames: ['kind', 'state'],
  });
  private readonly depth = new Gauge(this.named('queue_depth', 'Jobs that wait to run.'));
  private readonly wait = new Gauge(this.named('queue_wait_seconds', 'The age of the oldest that waits.'));

  constructor(private readonly database: Database) {
    collectDefaultMetrics({ register: this.registry });
  }

  get contentType(): string {
    return this.registry.contentType;
  }

  /** Without Neo4j, the figures of jobs stay as they last were. */
  async scrape(): Promise<string> {
    this.neo4jUp.set(Number(await succeedsInTime(this.countJobs())));
    return this.registry.metrics();
  }

  private async countJobs(): Promise<void> {
    const tallies = await tallyJobs(this.database);
    for (const kind of JOB_KINDS) for (const state of JOB_STATES) this.jobs.set({ kind, state }, 0);
    for (const { kind, state, count } of tallies) this.jobs.set({ kind, state }, count);
    const waiting = tallies.filter(({ state }) => state === 'QUEUED');
    this.depth.set(sum(waiting.map(({ count }) => count)));
    this.wait.set(maximum([0, ...waiting.map(({ oldestSeconds }) => oldestSeconds)]));
  }

  private named(name: string, help: string) {
    return { name: `learnergraph_${name}`, help, registers: [this.registry] };
  }
}
