// In a home of its own, since workers and servers take any job that nobody holds, and Neo4j gets killed.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { fingerprint } from '../../scripts/bench/kills/fingerprint.ts';
import { Installation } from '../../scripts/bench/kills/installation.ts';
import { ordeal } from '../../scripts/bench/kills/ordeal.ts';
import { experimentJob } from '../../src/jobs/experiment-request.ts';
import { predictionJob, simulationJob, trainingJob } from '../../src/jobs/requests.ts';
import { connectRedis } from '../../src/runtime/redis.ts';
import { databaseId, requireJob, underLock } from '../../src/store/jobs.ts';
import { RedisQueue } from '../../src/jobs/redis-queue.ts';
import { listModels } from '../../src/store/models.ts';
import { cli, processesNaming } from '../support/cli.js';
import { runAssisted } from '../support/assisted.js';
import { runHere } from '../support/in-process.js';
import { ENDLESS, eventually, untilJob, workersOf } from '../support/jobs.js';
import { startRedis } from '../support/redis.js';
import { newFolder } from '../support/scratch.js';
import { useServer } from '../support/server.js';
import { useServices } from '../support/services.js';

const LEASE_MS = 2000;
const WORKER_ENVIRONMENT = {
  LEARNERGRAPH_LEASE_SECONDS: String(LEASE_MS / 1000),
  LEARNERGRAPH_JOB_INTERRUPTIONS: '100',
};

const home = newFolder();
let installation;

beforeAll(async () => {
  vi.stubEnv('LEARNERGRAPH_HOME', home);
  installation = await Installation.open();
});
afterAll(async () => {
  await installation.close();
  expect(await processesNaming(home)).toEqual([]);
});

describe('with Redis', () => {
  let redis, endless;
  const workers = [];
  beforeAll(async () => {
    redis = await startRedis();
    vi.stubEnv('REDIS_URL', redis.url);
    vi.stubEnv('LEARNERGRAPH_SCORING_GROUP', '1');
  });
  afterAll(async () => {
    await Promise.all(workers.map((worker) => (worker.kill('SIGKILL'), worker)));
    await redis.stop();
    vi.stubEnv('REDIS_URL', '');
  });
  const app = useServices();
  const server = useServer(app);

  async function startWorker() {
    const worker = cli(['worker', '--json', '--device', 'cpu'], WORKER_ENVIRONMENT);
    workers.push(worker);
    const first = await Promise.race([once(worker.stdout, 'data'), worker]);
    if (!Array.isArray(first)) throw new Error(first.stderr);
  }

  const simulation = { learners: 150, subjects: 2, terms: 2, days: 21 };
  const staged = {
    architecture: 'MLP',
    device: 'CPU',
    settings: { epochs: 2, width: 8, stages: 1, folds: 4 },
  };
  const modelOf = async (dataset) => (await listModels(app.database, { datasets: [dataset] }))[0].id;
  const requests = {
    training: (dataset) => trainingJob(app.database, { ...staged, dataset }),
    scoring: async (dataset) =>
      predictionJob(app.database, { model: await modelOf(dataset), device: 'CPU', days: [7] }),
    experiment: (dataset) =>
      experimentJob(app.database, {
        ...staged,
        dataset,
        day: 7,
        settings: { epochs: 2, width: 8 },
        kind: 'COMPARE',
        folds: 10,
      }),
  };
  const partsOf = ({ id }) =>
    app.cypher('MATCH (part:Part {job: $id}) RETURN part.holder AS holder, part.done AS done', { id });
  const children = async () => (await Promise.all(workers.map(({ pid }) => workersOf(pid)))).flat();
  const waitingFor = (job, text) => untilJob(app.database, job, ({ message }) => message?.includes(text));

  beforeAll(async () => {
    for (const name of ['alone', 'shared']) await runHere(app.database, simulationJob({ name, simulation }));
    for (const request of Object.values(requests)) await runHere(app.database, request('alone'));
  });

  it('names what is wrong with REDIS_URL, and never its password', async () => {
    const client = await connectRedis(redis.url);
    await client.config('SET', 'maxmemory-policy', 'allkeys-lru');
    await expect(connectRedis(redis.url)).rejects.toThrow('Set its maxmemory-policy to noeviction');
    await client.config('SET', 'maxmemory-policy', 'noeviction');
    client.disconnect();
    for (const [url, cause] of [
      [redis.url.replace('@', '-wrong@'), 'refused the password'],
      [redis.url.replace('redis:', 'http:'), 'must look like redis://'],
      [redis.url.replace('@', '#1@'), 'percent-encode'],
    ]) {
      const error = await connectRedis(url).catch((thrown) => thrown);
      expect(error.message).toContain(cause);
      expect(JSON.stringify([error.stack, error.cause])).not.toContain(redis.password);
    }
  });

  it('shares out folds and courses, and does again what an assistant left unfinished', async () => {
    expect(await runAssisted(app, requests.training('shared'))).toEqual({
      state: 'SUCCEEDED',
      byAssistant: 4,
    });
    expect(await runAssisted(app, requests.scoring('shared'))).toMatchObject({
      state: 'SUCCEEDED',
      byAssistant: expect.toSatisfy((count) => count > 0),
    });
  });

  it('keeps a job while Redis is lost and there is no worker, and a GPU job for a worker that has one', async () => {
    const onGpu = await app.queue.submit(
      await trainingJob(app.database, { dataset: 'shared', device: 'GPU' }),
    );
    endless = await app.queue.submit(
      await trainingJob(app.database, { dataset: 'shared', settings: ENDLESS }),
    );
    await waitingFor(endless, 'Waiting for a worker, and none is running');
    await redis.stop();
    await expect(connectRedis(redis.url)).rejects.toThrow(
      /Cannot use Redis at 127.0.0.1:\d+: connect ECONNREFUSED/,
    );
    await waitingFor(endless, 'Waiting for Redis');
    await redis.start();
    await Promise.all([startWorker(), startWorker()]);
    await waitingFor(endless, 'epoch');

    await waitingFor(onGpu, 'Waiting for a worker with a GPU, and none is running');
    const withGpu = await RedisQueue.open(redis.url, await databaseId(app.database));
    const inbox = await withGpu.openInbox(true);
    await eventually(async () => expect(await inbox.next()).toBe(onGpu.id));
    await Promise.all([withGpu.close(), app.queue.cancel(onGpu.id)]);
  });

  it('serves the old predictions through an epoch longer than the lease, a kill and a cancel', async () => {
    const served = () =>
      server.data(
        '{ dataset(name: "shared") { models { id } enrollments(first: 5, orderBy: RISK) { nodes { prediction { risk } } } } }',
      );
    const before = await served();
    expect(before.dataset.enrollments.nodes[0].prediction.risk).toBeGreaterThan(0);
    const [[child], { attempt }] = [await children(), await requireJob(app.database, endless.id)];

    process.kill(child.pid, 'SIGSTOP');
    const [meanwhile] = await Promise.all([served(), sleep(1.5 * LEASE_MS)]);
    expect(meanwhile).toEqual(before);
    expect(await requireJob(app.database, endless.id)).toMatchObject({ state: 'RUNNING', attempt });
    expect(await children()).toEqual([child]);

    process.kill(child.pid, 'SIGKILL');
    await untilJob(app.database, endless, (job) => job.attempt > attempt && job.state === 'RUNNING');
    await server.data(`mutation { cancelJob(id: "${endless.id}") { state } }`);
    await eventually(async () => expect(await children()).toEqual([]));
    expect(await served()).toEqual(before);
  });

  it('gives the results of one worker when two share the work, and one of them is killed', async () => {
    const job = await app.queue.submit(await requests.experiment('shared'));
    await eventually(async () => expect(await children()).toHaveLength(1));
    const [leader] = await children();
    await eventually(async () => expect((await partsOf(job)).length).toBeGreaterThan(1));
    // Or it would finish alone while the other starts. Under the lock, so that it is not paused holding that.
    await underLock(app.database, () => process.kill(leader.pid, 'SIGSTOP'));
    try {
      await eventually(async () =>
        expect(await partsOf(job)).toContainEqual({ holder: expect.not.stringMatching(job.id), done: true }),
      );
    } finally {
      process.kill(leader.parent, 'SIGKILL');
      process.kill(leader.pid, 'SIGCONT');
    }
    expect(await app.finish(job)).toMatchObject({ state: 'SUCCEEDED' });
    const leftovers = `MATCH (left:Job|Part|Checkpoint)
      WHERE NOT left:Job OR left.leaseUntil IS NOT NULL OR left.leader IS NOT NULL RETURN properties(left)`;
    await eventually(async () => expect(await app.cypher(leftovers)).toEqual([]));
    expect(await fingerprint(app.database, 'shared')).toEqual(await fingerprint(app.database, 'alone'));

    const survivor = workers.find(({ pid }) => pid !== leader.parent);
    survivor.kill('SIGTERM');
    expect(await survivor).toMatchObject({
      exitCode: 0,
      stderr: expect.not.stringContaining(redis.password),
    });
  });
});

it('loses and doubles nothing when Neo4j, the server and the worker are killed', async () => {
  const workload = {
    steps: ['import', 'training', 'scoring'],
    learners: 120,
    settings: { epochs: 4, width: 8, refit: false },
  };
  const kills = [
    { step: 'import', victim: 'worker', moment: 0.5 },
    { step: 'training', victim: 'server', moment: 0.5 },
    { step: 'scoring', victim: 'neo4j', moment: 0.5 },
  ];
  const made = [];
  for await (const kill of ordeal(installation, workload, kills)) made.push(kill);
  expect(made).toHaveLength(kills.length);
}, 600_000);
