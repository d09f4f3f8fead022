import { type ErrorCode, UserError } from '../domain/errors.ts';
import {
  type Claim,
  type Job,
  JOB_KINDS,
  type JobKind,
  type JobState,
  PORTABLE_KINDS,
} from '../domain/job.ts';
import type { Device, Epoch } from '../domain/model.ts';
import { newId } from '../domain/new-id.ts';
import { countOf } from '../domain/wording.ts';
import { homeId } from '../runtime/home-id.ts';
import { jobSetting, limitExceeded } from '../runtime/job-settings.ts';
import type { Database, Parameters, RunQuery } from './database.ts';

/** Neo4j takes the lock back from a process that is suspended while it holds it. */
const LOCK_TIMEOUT_MS = 8000;

/** They need the files and the secret of the home that asked for them. */
const HOMEBOUND_KINDS: JobKind[] = ['IMPORT', 'FORGET'];

export const WAITING_FOR_DATASET = 'Waiting for another job on this dataset';

export type NewJob = Pick<Job, 'kind' | 'dataset' | 'request' | 'model'>;

type JobRow = Omit<Job, 'request' | 'history' | 'createdAt' | 'startedAt' | 'finishedAt'> & {
  request: string;
  history: string | null;
  createdAt: number;
  startedAt: number | null;
  finishedAt: number | null;
};

const lease = () => ({ leaseSeconds: jobSetting('LEASE_SECONDS') });

/** The caller holds the new job, unless it leaves it to a worker. */
export async function createJob(database: Database, job: NewJob, { isHeld = true } = {}): Promise<Job> {
  const [id, request] = [newId('job'), JSON.stringify(job.request)];
  const [megabytes, mostWaiting] = [jobSetting('JOB_REQUEST_MEGABYTES'), jobSetting('QUEUED_JOBS')];
  if (Buffer.byteLength(request) > megabytes * 2 ** 20)
    throw limitExceeded(
      'JOB_REQUEST_MEGABYTES',
      `A job's settings and lists may take ${megabytes} MB.`,
      'Shorten them',
    );
  const created = await locked(database, 'jobs/create', {
    ...{ ...job, id, request, mostWaiting },
    ...(isHeld ? lease() : { leaseSeconds: 0 }),
    device: (job.request as { device?: Device }).device ?? 'AUTO',
    home: HOMEBOUND_KINDS.includes(job.kind) ? await homeId() : null,
  });
  if (created.length > 0) return requireJob(database, id);
  throw limitExceeded(
    'QUEUED_JOBS',
    `The queue is full, with ${countOf(mostWaiting, 'job')} waiting.`,
    'Cancel some, try again later',
  );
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
    history: JSON.parse(job.history ?? '[]') as Epoch[],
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

/** An unfinished job that was asked to do the very same: of several, the one whose holder has been silent longest. */
export async function findTwin(database: Database, job: NewJob) {
  type Twin = { id: string; leaseUntil: number; hasLapsed: boolean };
  const wanted = { ...job, request: JSON.stringify(job.request), home: await homeId() };
  return (await database.read<Twin>('jobs/twin', wanted)).at(0);
}

/** `QUEUED` if it has to wait, and null if the claim no longer holds. */
export function startJob(database: Database, { id, attempt }: Claim): Promise<JobState | null> {
  return underLock(database, async (run) => {
    type Row = Pick<Job, 'state' | 'kind' | 'dataset'>;
    const job = (await run<Row>('jobs/start', { id, attempt, waiting: WAITING_FOR_DATASET })).at(0);
    if (job?.state === 'RUNNING' && job.kind === 'FORGET') await run('parts/void', { dataset: job.dataset });
    return job?.state ?? null;
  });
}

/** Extends the leases and stores the progress. Returns the claims that still hold. */
export function renewClaims(
  database: Database,
  claims: (Claim & { latest: Partial<Pick<Job, 'progress' | 'message'>> })[],
): Promise<Claim[]> {
  return locked(database, 'jobs/renew', { claims, ...lease() });
}

export interface Wanted {
  id?: string;
  except?: string[];
  kinds?: readonly JobKind[];
  /** Only those that are left to tidy up after. */
  onlyEnded?: boolean;
}

/** Takes jobs that nobody holds, oldest first. `interruptions` counts how often each was cut off while it ran. */
export async function claimJobs(
  database: Database,
  wanted: Wanted,
): Promise<(Claim & { interruptions: number })[]> {
  const all = { id: null, except: [], kinds: JOB_KINDS, onlyEnded: false };
  return locked(database, 'jobs/claim', { ...all, ...wanted, ...lease(), home: await homeId() });
}

/** Ends a claim. If the job has not ended, it can be claimed again at once. */
export async function releaseJob(
  database: Database,
  { id, attempt }: Claim,
  { wasCutOff = false } = {},
): Promise<void> {
  await underLock(database, async (run) => {
    await run('jobs/release', { id, attempt, wasCutOff });
    await run('parts/sweep');
  });
}

/** The portable jobs that nobody holds, oldest first. */
export function listUnheld(database: Database) {
  type Unheld = Pick<Job, 'id' | 'message'> & { needsGpu: boolean; mustWait: boolean };
  return database.read<Unheld>('jobs/unheld', { kinds: PORTABLE_KINDS });
}

export async function tellWaiting(
  database: Database,
  messages: Pick<Job, 'id' | 'message'>[],
): Promise<void> {
  if (messages.length > 0) await locked(database, 'jobs/tell', { messages });
}

export async function showHistory(
  database: Database,
  { id, attempt }: Claim,
  history: Epoch[],
): Promise<void> {
  await database.write('jobs/show-history', { id, attempt, history: JSON.stringify(history) });
}

/** The same for every process that works on this database, and for no other. */
export async function databaseId(database: Database): Promise<string> {
  const [{ id }] = await database.read<{ id: string }>('jobs/database-id');
  return id;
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
    const ending = { ...result, state: 'SUCCEEDED', progress: 1, history: null };
    if ((await run('jobs/finish', { id, attempt, ending })).length === 0) throw claimLost();
  });
}

export function claimLost(): UserError {
  return new UserError('CANCELLED', 'The job was cancelled, or taken over, before it finished.');
}

/** For whatever changes who holds a job or a part. It must be brief, since every lease is renewed under the same lock. */
export function underLock<Result>(
  database: Database,
  work: (run: RunQuery) => Promise<Result>,
): Promise<Result> {
  return database.transaction(async (run) => {
    await run('jobs/lock');
    return work(run);
  }, LOCK_TIMEOUT_MS);
}

function locked<Row>(database: Database, query: string, parameters: Parameters): Promise<Row[]> {
  return underLock(database, (run) => run<Row>(query, parameters));
}
