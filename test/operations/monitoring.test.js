import { get } from 'node:http';
import { once } from 'node:events';
import getPort from 'get-port';
import { beforeAll, expect, it, vi } from 'vitest';
import { holdPort } from '../../src/api/monitoring/health.ts';
import { reportFault } from '../../src/runtime/faults.ts';
import { startLog } from '../../src/runtime/log.ts';
import { createJob, cancelJob, releaseJob } from '../../src/store/jobs.ts';
import { client } from '../support/cli.js';
import { uniqueName } from '../support/scratch.js';
import { TOKEN, useServer } from '../support/server.js';
import { useServices } from '../support/services.js';

const PRIVATE = 'learner583121';
vi.stubEnv('LEARNERGRAPH_METRICS_TOKEN', 'scraper');
const app = useServices();
beforeAll(() => void (app.onError = reportFault));
const server = useServer(app);
const lines = [];
beforeAll(() => startLog({ write: (line) => lines.push(line) }));

const scrape = (token) => fetch(`${server.url}/metrics`, { headers: { authorization: `Bearer ${token}` } });
const probe = async (url) => {
  const response = await fetch(url);
  return [response.status, await response.json()];
};

it('logs and counts each request, and none of what its client wrote', async () => {
  await server.data(
    `query ${PRIVATE}($name: String!) { ${PRIVATE}: dataset(name: $name) { name } me { role } }`,
    { name: PRIVATE },
  );
  await server.send(`{ ${PRIVATE} }`);
  await server.send(`mutation { cancelJob(id: "${PRIVATE}") { id } }`);
  await client(`${server.url}/graphql`, PRIVATE)('{ me { role } }');
  await server.subscribe({ query: `{ ${PRIVATE}: me { role } }` });
  await fetch(`${server.url}/playground?token=${TOKEN}`);
  await fetch(`${server.url}/graphql/${PRIVATE}?token=${TOKEN}`);
  const read = vi.spyOn(app.database, 'read').mockRejectedValue(new TypeError(`Bad row: ${PRIVATE},Fail`));
  const { errors } = await server.send('{ datasets { name } }');
  read.mockRestore();

  const metrics = await (await scrape('scraper')).text();
  const logged = lines.map((line) => JSON.parse(line));
  expect(logged.filter(({ msg }) => msg === 'request')).toMatchObject([
    {
      level: 'info',
      caller: 'owner',
      role: 'ADMIN',
      fields: 'dataset me',
      status: 200,
      code: 'OK',
      ms: expect.any(Number),
    },
    { status: 400, code: 'GRAPHQL_VALIDATION_FAILED' },
    { fields: 'cancelJob', code: 'NOT_FOUND' },
    { status: 401, code: 'UNAUTHENTICATED' },
    { caller: 'owner', fields: 'me', code: 'OK' },
    { route: '/graphql', status: 401 },
    { fields: 'datasets', code: 'INTERNAL_SERVER_ERROR' },
  ]);
  expect(logged.find(({ fault }) => fault)).toMatchObject({ level: 'error', fault: { type: 'TypeError' } });
  expect(metrics).toContain('learnergraph_graphql_requests_total{field="me",code="OK"} 2');
  expect(metrics).toContain('learnergraph_graphql_requests_total{field="none",code="UNAUTHENTICATED"} 2');
  expect(metrics).toContain('learnergraph_graphql_request_duration_seconds_count{field="cancelJob"} 1');
  expect(metrics).toMatch(/^process_resident_memory_bytes \d+/m);
  expect([metrics, ...lines, JSON.stringify(errors)].join()).not.toMatch(
    new RegExp(`${PRIVATE}|${TOKEN}|scraper|  at `),
  );
});

it('gives its metrics to the scraper and to admins, and the scraper nothing else', async () => {
  const input = { name: uniqueName('analyst'), role: 'ANALYST' };
  const { issueToken } = await server.data(
    'mutation ($input: TokenInput!) { issueToken(input: $input) { secret } }',
    { input },
  );
  const statuses = await Promise.all(
    ['', 'wrong', issueToken.secret, TOKEN].map(async (token) => (await scrape(token)).status),
  );
  expect(statuses).toEqual([401, 401, 403, 200]);
  const { errors } = await client(`${server.url}/graphql`, 'scraper')('{ me { role } }');
  expect(errors[0].extensions.code).toBe('UNAUTHENTICATED');
});

it('counts the jobs that wait', async () => {
  const job = await createJob(app.database, {
    kind: 'FORGET',
    dataset: uniqueName(),
    model: null,
    request: {},
  });
  const metrics = await (await scrape(TOKEN)).text();
  await cancelJob(app.database, job.id);
  await releaseJob(app.database, job);
  expect(metrics).toMatch(/^learnergraph_jobs\{kind="FORGET",state="QUEUED"} [1-9]/m);
  expect(metrics).toMatch(/^learnergraph_queue_depth [1-9]/m);
});

it("keeps a fault's message out of its job's error, and logs how the job ended", async () => {
  const job = await app.run({ kind: 'DELETE', dataset: uniqueName(), model: null, request: {} });
  expect(job.errorCode).toBe('INTERNAL_SERVER_ERROR');
  expect(job.error).toMatch(/^Something went wrong inside learnergraph \(\w+Error.*faults\/fault-\w+\.txt/);
  expect([job.error, ...lines].join()).not.toContain(app.faults.at(-1).message);
  expect(lines.map((line) => JSON.parse(line)).filter((line) => line.job === job.id)).toMatchObject([
    { msg: 'job started', kind: 'DELETE' },
    { msg: 'job ended', level: 'warn', outcome: 'INTERNAL_SERVER_ERROR' },
  ]);
});

it('is alive but not ready while it starts', async () => {
  const port = await getPort({ host: '127.0.0.1' });
  const release = await holdPort(port, '127.0.0.1');
  const url = `http://127.0.0.1:${port}`;
  expect(await probe(`${url}/healthz`)).toEqual([200, { alive: true }]);
  expect(await probe(`${url}/readyz`)).toEqual([503, { ready: false, obstacles: ['starting'] }]);
  expect(await probe(`${url}/graphql`)).toMatchObject([
    503,
    { errors: [{ extensions: { code: 'UNAVAILABLE' } }] },
  ]);
  await expect(holdPort(port, '127.0.0.1')).rejects.toThrow('is in use');
  await release();
  await (
    await holdPort(port, '127.0.0.1')
  )();
});

it('is ready, under any host name, unless Neo4j or Redis is away or it drains', async () => {
  const expectObstacles = (obstacles) =>
    vi.waitFor(async () => {
      const ready = obstacles.length === 0;
      expect(await probe(`${server.url}/readyz`)).toEqual([ready ? 200 : 503, { ready, obstacles }]);
    }, 20_000);
  await expectObstacles([]);
  const [response] = await once(get(`${server.url}/healthz`, { headers: { host: 'server' } }), 'response');
  expect(response.resume().statusCode).toBe(200);

  const read = vi.spyOn(app.database, 'read').mockRejectedValue(new Error('It is gone.'));
  app.queue.redis = { isConnected: false };
  await expectObstacles(['neo4j', 'redis']);
  expect(await (await scrape('scraper')).text()).toContain('learnergraph_neo4j_up 0');
  read.mockRestore();
  app.queue.redis = null;

  await app.queue.drain();
  await expectObstacles(['draining']);
  expect((await probe(`${server.url}/healthz`))[0]).toBe(200);
});
