import { afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { forgettingJob } from '../../src/jobs/erasure-requests.ts';
import { JobQueue } from '../../src/jobs/queue.ts';
import { simulationJob, trainingJob } from '../../src/jobs/requests.ts';
import { StoredLedger } from '../../src/jobs/stored-ledger.ts';
import {
  cancelJob,
  claimJobs,
  createJob,
  publish,
  releaseJob,
  renewClaims,
  requireJob,
  startJob,
} from '../../src/store/jobs.ts';
import { listModels } from '../../src/store/models.ts';
import { openParts } from '../../src/store/parts.ts';
import { learnerKeys } from '../../src/store/people.ts';
import { runHere } from '../support/in-process.js';
import { ENDLESS, untilJob, workersOf } from '../support/jobs.js';
import { ignore, uniqueName } from '../support/scratch.js';
import { useServer } from '../support/server.js';
import { QUICK, useServices } from '../support/services.js';

const app = useServices();
const server = useServer(app);
const simulation = { learners: 100, subjects: 1, terms: 1, days: 28 };
const dataset = uniqueName();

beforeAll(() => runHere(app.database, simulationJob({ name: dataset, simulation })));
afterEach(() => vi.unstubAllEnvs());

const training = (settings) => trainingJob(app.database, { dataset, device: 'CPU', settings });
const untilEpoch = (job, epoch) => untilJob(app.database, job, ({ history }) => history.length >= epoch);
const lapse = ({ id }) => app.cypher('MATCH (job:Job {id: $id}) SET job.leaseUntil = datetime()', { id });
const savedBy = ({ id }) =>
  app.cypher('MATCH (saved:Part|Checkpoint {job: $id}) RETURN labels(saved)', { id });

/** A job that this test holds, and no worker runs. */
async function started(request) {
  const job = await createJob(app.database, await request);
  expect(await startJob(app.database, job)).toBe('RUNNING');
  return job;
}

async function end(job) {
  await cancelJob(app.database, job.id);
  await releaseJob(app.database, await requireJob(app.database, job.id));
}

it('cancels a running job and a waiting one, refuses more than may wait, and leaves nothing behind', async () => {
  vi.stubEnv('LEARNERGRAPH_CHECKPOINT_SECONDS', '0');
  const running = await app.queue.submit(await training(ENDLESS));
  const waiting = await app.queue.submit(await training(ENDLESS));
  await untilEpoch(running, 2);
  expect(await workersOf(process.pid)).toHaveLength(1);
  expect(await savedBy(running)).not.toEqual([]);

  vi.stubEnv('LEARNERGRAPH_QUEUED_JOBS', '1');
  const { errors } = await server.send(`mutation { train(input: {dataset: "${dataset}"}) { id } }`);
  expect(errors).toMatchObject([
    { extensions: { code: 'LIMIT_EXCEEDED' }, message: expect.stringContaining('QUEUED_JOBS') },
  ]);
  expect((await app.queue.cancel(waiting.id)).state).toBe('CANCELLED');

  // Through the job's node, as another process would.
  const elsewhere = new JobQueue(app.database, ignore);
  expect((await elsewhere.cancel(running.id)).state).toBe('CANCELLED');
  await Promise.all([app.queue.idle(), elsewhere.close()]);
  expect(await workersOf(process.pid)).toEqual([]);
  expect(await savedBy(running)).toEqual([]);
  expect(await listModels(app.database, { datasets: [dataset] })).toEqual([]);
});

it('hands a training back with a checkpoint when it drains, resumes it, and shows its epochs as they come', async () => {
  const request = await training({ ...ENDLESS, epochs: 60 });
  const draining = new JobQueue(app.database, ignore);
  const job = await draining.submit(request);
  const [{ seconds }] = (await untilEpoch(job, 1)).history;
  vi.stubEnv('LEARNERGRAPH_DRAIN_SECONDS', String(0.3 + seconds));
  void draining.drain();
  await expect(draining.submit(request)).rejects.toThrow('is stopping');
  await draining.close();
  const handedBack = await requireJob(app.database, job.id);
  expect(handedBack.state).toBe('QUEUED');

  expect((await app.queue.resumeOrSubmit(request)).id).toBe(job.id);
  const query = `subscription { jobUpdated(id: "${job.id}") { history { epoch seconds } model { history { epoch seconds } } } }`;
  const updates = (await server.subscribe({ query })).map(({ data }) => data.jobUpdated);
  const { history, model } = updates.at(-1);
  expect(history).toHaveLength(60);
  expect(history).toEqual(model.history);
  // An epoch that had been run again would have taken another time.
  expect(history[0].seconds).toBe(seconds);
  expect(new Set(updates.map((each) => each.history.length)).size).toBeGreaterThan(2);
  await app.queue.idle();
});

it('tries a job again when its worker is killed, but not for ever', async () => {
  vi.stubEnv('LEARNERGRAPH_JOB_INTERRUPTIONS', '2');
  const job = await app.queue.submit(await training(ENDLESS));
  for (const attempt of [1, 2]) {
    await untilJob(app.database, job, (now) => now.attempt === attempt && now.state === 'RUNNING');
    process.kill((await workersOf(process.pid))[0].pid, 'SIGKILL');
  }
  expect(await app.finish(job)).toMatchObject({
    state: 'FAILED',
    error: expect.stringMatching(/interrupted 2 times.*ended with SIGKILL/),
  });
});

it.each([
  ['JOB_HOURS', '0.0001', 'LIMIT_EXCEEDED', /hours that a job may take.*JOB_HOURS/],
  ['JOB_MEGABYTES', '100', 'LIMIT_EXCEEDED', /100 MB of memory.*JOB_MEGABYTES/],
  ['DISK_RESERVE_MEGABYTES', '100000000', 'UNAVAILABLE', /disk that holds .* is full/],
])('fails a job at once, and for good, past %s', async (name, value, errorCode, message) => {
  vi.stubEnv(`LEARNERGRAPH_${name}`, value);
  const job = await app.run(training(ENDLESS));
  expect(job).toMatchObject({
    state: 'FAILED',
    attempt: 1,
    errorCode,
    error: expect.stringMatching(message),
  });
  expect(await workersOf(process.pid)).toEqual([]);
});

it('refuses a request that is too large, and a limit that is no number', async () => {
  const request = await training({ ...QUICK, classes: ['x'.repeat(2000)] });
  vi.stubEnv('LEARNERGRAPH_JOB_REQUEST_MEGABYTES', '0.001');
  await expect(app.queue.submit(request)).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
  vi.stubEnv('LEARNERGRAPH_JOB_REQUEST_MEGABYTES', '4 MB');
  await expect(app.queue.submit(request)).rejects.toThrow('LEARNERGRAPH_JOB_REQUEST_MEGABYTES is "4 MB"');
});

describe('a claim', () => {
  it('waits for an import of its dataset, running or asked for earlier', async () => {
    const importing = await createJob(app.database, simulationJob({ name: dataset, simulation }));
    const job = await createJob(app.database, await training(QUICK));
    expect(await startJob(app.database, job)).toBe('QUEUED');
    expect(await startJob(app.database, importing)).toBe('RUNNING');
    expect(await startJob(app.database, job)).toBe('QUEUED');
    await end(importing);
    expect(await startJob(app.database, job)).toBe('RUNNING');
    await end(job);
  });

  it('passes on only once its lease has lapsed, and then its first holder cannot publish', async () => {
    const stale = await started(training(QUICK));
    expect(await claimJobs(app.database, { id: stale.id })).toEqual([]);
    await lapse(stale);
    expect(await claimJobs(app.database, { id: stale.id })).toEqual([
      { id: stale.id, attempt: 2, interruptions: 1 },
    ]);
    const late = publish(app.database, stale, {}, (run) =>
      run('import/begin', { dataset: stale.id, simulated: true, job: stale.id }),
    );
    await expect(late).rejects.toThrow('taken over');
    expect(await app.cypher('MATCH (d:Dataset {name: $id}) RETURN d', { id: stale.id })).toEqual([]);
    await end(stale);
  });
});

describe('a ledger', () => {
  /** Makes an attempt at three parts, of which the one at `stopAt` is cut off after a checkpoint. Returns what ran. */
  async function attempt({ id }, basis, stopAt) {
    const job = await requireJob(app.database, id);
    await openParts(app.database, job, basis, 'CPU');
    const ran = [];
    const parts = [0, 1, 2].map((index) => async ({ last, save }) => {
      ran.push(last ? `${index} from ${last.loss}` : String(index));
      await save({ loss: Infinity });
      if (index === stopAt) throw new Error('cut off');
      return new Float32Array(100_000).fill(index);
    });
    const results = await new StoredLedger(app.database, job, ignore).complete(parts).catch(ignore);
    return { ran, results: results?.map((values) => values.at(-1)) };
  }

  async function reclaim(job) {
    await lapse(job);
    await startJob(app.database, (await claimJobs(app.database, { id: job.id }))[0]);
  }

  it('keeps finished parts and the last checkpoint, unless the data has changed', async () => {
    const job = await started(training(QUICK));
    await attempt(job, 'revision 1', 1);
    await reclaim(job);
    expect(await attempt(job, 'revision 1')).toEqual({ ran: ['1 from Infinity', '2'], results: [0, 1, 2] });
    await reclaim(job);
    expect((await attempt(job, 'revision 2')).ran).toEqual(['0', '1', '2']);
    await end(job);
    expect(await savedBy(job)).toEqual([]);
  });

  it('is voided by a forgetting, which also ends the claim of a holder that was only slow', async () => {
    const job = await started(training(QUICK));
    await attempt(job, 'revision 1', 1);
    await lapse(job);
    const keys = (await learnerKeys(app.database, dataset)).slice(0, 1);
    await runHere(app.database, forgettingJob(app.database, { dataset, keys }));
    expect(await savedBy(job)).toEqual([]);
    expect(await renewClaims(app.database, [{ id: job.id, attempt: 1, latest: {} }])).toEqual([]);
    await end(job);
  });
});
