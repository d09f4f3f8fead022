import { hostname } from 'node:os';
import { type ErrorCode, UserError } from '../domain/errors.ts';
import type { Claim, Job, JobState } from '../domain/job.ts';
import { newId } from '../domain/new-id.ts';
import type { Database, Parameters, RunQuery } from './database.ts';

/** A job whose holder has been silent this long is taken to be abandoned. */
const LEASE_SECONDS = 15;

/** Neo4j takes the lock back from a process that is suspended while it holds it. */
const LOCK_TIMEOUT_MS = 8000;

export type NewJob = Pick<Job, 'kind' | 'dataset' | 'request' | 'model'>;

type JobRow = Omit<Job, 'request' | 'createdAt' | 'startedAt' | 'finishedAt'> & {
  request: string;
  createdAt: number;
  startedAt: number | null;
  finishedAt: number | null;
};

const holder = () => ({ machine: hostname(), leaseSeconds: LEASE_SECONDS });

export async function createJob(database: Database, job: NewJob): Promise<Job> {
  const id = newId('job');
  await database.write('jobs/create', { ...job, ...holder(), id, request: JSON.stringify(job.request) });
  return requireJob(database, id);
}

export async function listJobs(
  database: Database,
  of: { ids?: readonly string[]; datasets?: readonly string[] },
): Promise<Job[]> {
  const rows = await database.read<{ job: JobRow }>('jobs/list', { ids: [], datasets: [], ...of });
  const instant = (milliseconds: number) => new Date(milliseconds).toISOString();
  return rows.map(({ job }) => ({
    ...job,
    request: JSON.parse(job.request) as unknown,
    createdAt: instant(job.createdAt),
    startedAt: job.startedAt === null ? null : instant(job.startedAt),
    finishedAt: job.finishedAt === null ? null : instant(job.finishedAt),
  }));
}

export async function requireJob(database: Database, id: string): Promise<Job> {
  const job = (await listJobs(database, { ids: [id] })).at(0);
  if (!job)
    throw new UserError('NOT_FOUND', `There is no job "${id}". A job is deleted with its model or dataset.`);
  return job;
}

/** The imports into a dataset that succeeded, newest first. */
export async function listImports(database: Database, dataset: string): Promise<Job[]> {
  const rows = await database.read<{ id: string }>('jobs/imports', { dataset });
  return listJobs(database, { ids: rows.map(({ id }) => id) });
}

/** `QUEUED` if it has to wait, and null if the claim no longer holds. */
export async function startJob(database: Database, { id, attempt }: Claim): Promise<JobState | null> {
  return (await locked<{ state: JobState }>(database, 'jobs/start', { id, attempt })).at(0)?.state ?? null;
}

/** Extends the leases and stores the progress. Returns the ids whose claims still hold. */
export async function renewClaims(
  database: Database,
  claims: (Claim & { latest: Partial<Pick<Job, 'progress' | 'message'>> })[],
): Promise<string[]> {
  return (await locked<{ id: string }>(database, 'jobs/renew', { claims, ...holder() })).map(({ id }) => id);
}

/** Takes over abandoned jobs. `interruptions` counts how often each was cut off while it ran. */
export function adoptJobs(database: Database): Promise<{ id: string; interruptions: number }[]> {
  return locked(database, 'jobs/adopt', holder());
}

/** Ends a claim. If the job has not ended, the next server adopts it at once. */
export async function releaseJob(database: Database, { id, attempt }: Claim): Promise<void> {
  await locked(database, 'jobs/release', { id, attempt });
}

export async function failJob(
  database: Database,
  { id, attempt }: Claim,
  errorCode: ErrorCode,
  error: string,
): Promise<void> {
  await locked(database, 'jobs/finish', { id, attempt, ending: { state: 'FAILED', errorCode, error } });
}

/** Does nothing to a job that has ended. */
export async function cancelJob(database: Database, id: string): Promise<void> {
  await locked(database, 'jobs/finish', { id, attempt: null, ending: { state: 'CANCELLED' } });
}

/** Makes a job's work visible and marks it done, in one transaction, unless it was cancelled or taken over. */
export async function publish(
  database: Database,
  { id, attempt }: Claim,
  result: Partial<Pick<Job, 'model' | 'experiment' | 'warnings'>>,
  reveal: (run: RunQuery) => Promise<unknown>,
): Promise<void> {
  await database.transaction(async (run) => {
    await reveal(run);
    await run('jobs/lock');
    const ending = { ...result, state: 'SUCCEEDED', progress: 1 };
    if ((await run('jobs/finish', { id, attempt, ending })).length === 0) {
      throw new UserError('CANCELLED', 'The job was cancelled, or taken over, before it finished.');
    }
  });
}

function locked<Row>(database: Database, query: string, parameters: Parameters): Promise<Row[]> {
  return database.transaction(async (run) => {
    await run('jobs/lock');
    return run<Row>(query, parameters);
  }, LOCK_TIMEOUT_MS);
}
