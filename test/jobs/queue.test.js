import { beforeAll, expect, it, vi } from 'vitest';
import { JobQueue } from '../../src/jobs/queue.ts';
import { simulationJob, trainingJob } from '../../src/jobs/requests.ts';
import { watchJob } from '../../src/jobs/watch.ts';
import { createJob, publish, releaseJob, requireJob, startJob } from '../../src/store/jobs.ts';
import { listModels } from '../../src/store/models.ts';
import { processesNaming } from '../support/cli.js';
import { ignore } from '../support/scratch.js';
import { QUICK, useServices } from '../support/services.js';

const app = useServices();
const simulation = { learners: 200, subjects: 1, terms: 1, days: 28 };
const ENDLESS = { ...QUICK, epochs: 1000, patience: 1000, batchSize: 2 };
let dataset;

beforeAll(async () => {
  dataset = await app.simulate(simulation);
});

const training = (settings) => trainingJob(app.database, { dataset, device: 'CPU', settings });
const ownWorkers = async () =>
  (await processesNaming('worker.js')).filter(({ parent }) => parent === process.pid);

async function untilTraining({ id }) {
  for await (const { message } of watchJob(app.database, id)) if (message?.includes('epoch')) return;
  throw new Error('The job ended before it trained.');
}

it('cancels a running job and a waiting one, ends the worker, and stores no model', async () => {
  const running = await app.queue.submit(await training(ENDLESS));
  const waiting = await app.queue.submit(await training(ENDLESS));
  await untilTraining(running);
  expect(await ownWorkers()).toHaveLength(1);
  expect((await app.queue.cancel(waiting.id)).state).toBe('CANCELLED');

  // Through the job's node, as another process would.
  const elsewhere = new JobQueue(app.database, ignore);
  expect((await elsewhere.cancel(running.id)).state).toBe('CANCELLED');
  await Promise.all([app.queue.idle(), elsewhere.close()]);
  expect(await ownWorkers()).toEqual([]);
  expect(await listModels(app.database, { datasets: [dataset] })).toEqual([]);
});

it('fails a job whose worker is killed, and goes on to the next', async () => {
  const doomed = await app.queue.submit(await training(ENDLESS));
  const next = await app.queue.submit(await training(QUICK));
  await untilTraining(doomed);
  process.kill((await ownWorkers())[0].pid, 'SIGKILL');
  expect(await app.finish(doomed)).toMatchObject({
    state: 'FAILED',
    error: expect.stringContaining('ended with SIGKILL'),
  });
  expect((await app.finish(next)).state).toBe('SUCCEEDED');
  expect((await app.queue.cancel(next.id)).state).toBe('SUCCEEDED');
});

it('makes a job wait while its dataset is being imported', async () => {
  const holder = await createJob(app.database, simulationJob({ name: dataset, simulation }));
  expect(await startJob(app.database, holder)).toBe('RUNNING');
  const job = await app.queue.submit(await training(QUICK));
  await vi.waitFor(
    async () =>
      expect(await requireJob(app.database, job.id)).toMatchObject({
        state: 'QUEUED',
        message: expect.stringContaining('Waiting'),
      }),
    10_000,
  );
  await app.queue.cancel(holder.id);
  await releaseJob(app.database, holder);
  expect((await app.finish(job)).state).toBe('SUCCEEDED');
});

it('resumes a job whose lease has lapsed, and refuses what its first holder then publishes', async () => {
  const stale = await createJob(app.database, await training(QUICK));
  await startJob(app.database, stale);
  await app.cypher('MATCH (job:Job {id: $id}) SET job.leaseUntil = datetime() - duration("PT1S")', stale);

  const server = new JobQueue(app.database, ignore);
  server.adoptAbandoned();
  await vi.waitFor(async () => expect((await requireJob(app.database, stale.id)).attempt).toBe(2), 20_000);
  const late = publish(app.database, stale, {}, (run) =>
    run('import/begin', { dataset: stale.id, simulated: true, job: stale.id }),
  );
  await expect(late).rejects.toThrow('taken over');
  expect(await app.cypher('MATCH (d:Dataset {name: $id}) RETURN d', stale)).toEqual([]);

  expect(await app.finish(stale)).toMatchObject({ state: 'SUCCEEDED', attempt: 2 });
  await server.close();
});

it('hands an unfinished job back when it closes', async () => {
  const closing = new JobQueue(app.database, ignore);
  const job = await closing.submit(await training(ENDLESS));
  await untilTraining(job);
  await closing.close();
  expect((await requireJob(app.database, job.id)).state).toBe('QUEUED');
  await app.queue.cancel(job.id);
});
