import { readdirSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { packageFile } from '../../src/runtime/settings.ts';
import { TOKEN, useServer } from '../support/server.js';
import { useServices } from '../support/services.js';

const app = useServices();
const server = useServer(app);

const post = (body, authorization = `Bearer ${TOKEN}`) =>
  fetch(`${server.url}/graphql`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', authorization },
    body,
  });

describe('access', () => {
  it.each(['', 'Bearer ', 'Bearer wrong', TOKEN, `Bearer ${TOKEN}x`])(
    'is refused to the header "%s"',
    async (header) => {
      const response = await post('{"query": "{ datasets { name } }"}', header);
      expect(response.status).toBe(401);
      expect(await response.json()).toEqual({
        errors: [{ message: expect.stringContaining('Bearer'), extensions: { code: 'UNAUTHENTICATED' } }],
      });
    },
  );

  it('is refused to a WebSocket with the wrong token', async () => {
    await expect(server.subscribe({ query: '{ datasets { name } }' }, 'wrong')).rejects.toMatchObject({
      code: 4403,
    });
  });

  it('is on loopback, and not offered to other origins', async () => {
    const response = await post('{"query": "{ __typename }"}');
    expect(new URL(server.url).hostname).toBe('127.0.0.1');
    expect([response.status, response.headers.get('access-control-allow-origin')]).toEqual([200, null]);
  });
});

describe('errors', () => {
  it.each([
    ['broken JSON', '{"query": ', 400],
    ['no query', '{}', 400],
    ['an unknown field', '{"query": "{ nope }"}', 400],
    ['a body past the limit', JSON.stringify({ query: ' '.repeat(2 ** 21) }), 413],
  ])('explain %s without a stack trace', async (_name, body, status) => {
    const response = await post(body);
    expect(response.status).toBe(status);
    expect(await response.json()).toMatchObject({
      errors: [{ extensions: expect.not.objectContaining({ stacktrace: expect.anything() }) }],
    });
  });

  it('say that a subscription needs a WebSocket', async () => {
    expect((await server.send('subscription { jobUpdated(id: "x") { id } }')).errors[0].message).toContain(
      'WebSocket',
    );
  });

  it('keep an internal fault from the client, and hand it to the log', async () => {
    await app.cypher(`CREATE (:Job {id: 'job-damaged', request: 'private {'})`);
    const { errors } = await server.send('{ job(id: "job-damaged") { id } }');
    expect(errors).toMatchObject([
      { message: expect.not.stringContaining('private'), extensions: { code: 'INTERNAL_SERVER_ERROR' } },
    ]);
    expect(app.faults.splice(0)).toEqual([expect.any(SyntaxError)]);
  });

  it.each([
    ['train(input: {dataset: "absent"})', 'NOT_FOUND'],
    ['train(input: {dataset: "absent", architecture: APP_TGN, settings: {epochs: -1}})', 'BAD_USER_INPUT'],
    ['predict(input: {model: "absent"})', 'NOT_FOUND'],
    ['cancelJob(id: "absent")', 'NOT_FOUND'],
  ])('refuse %s at once', async (call, code) => {
    expect((await server.send(`mutation { ${call} { id } }`)).errors[0].extensions).toEqual({ code });
  });
});

describe('the sample operations', () => {
  const sample = (file) => readFileSync(packageFile('schema', 'operations', file), 'utf8');
  const files = readdirSync(packageFile('schema', 'operations'));
  const query = sample('6-jobs.graphql');
  const mutate = async (operationName, variables) =>
    (await (await post(JSON.stringify({ query, operationName, variables }))).json()).data;
  const watch = async ({ id }) =>
    (await server.subscribe({ query, operationName: 'Watch', variables: { job: id } })).map(
      ({ data }) => data.jobUpdated,
    );
  let dataset, training;

  beforeAll(async () => {
    dataset = await app.simulate({ learners: 300, days: 70 });
    training = await watch((await mutate('Train', { dataset })).train);
    await watch((await mutate('Predict', { model: training.at(-1).model.id })).predict);
    await app.predict({
      model: await app.train({ dataset, target: 'TIER', settings: { stages: 2, folds: 2, epochs: 1 } }),
    });
  });

  it('train, and report progress over WebSocket until the model is there', () => {
    expect(training.map(({ state }) => state)).toContain('RUNNING');
    expect(training.at(-1)).toMatchObject({ state: 'SUCCEEDED', progress: 1, error: null });
    expect(training.map(({ progress }) => progress)).toEqual(
      training.map(({ progress }) => progress).sort((a, b) => a - b),
    );
  });

  it('make a model current, and show it in the same request', async () => {
    const id = await app.train({ dataset, target: 'FAIL', day: 7 });
    const use = (model) => `makeCurrent(model: "${model}") { current dataset { currentModel { id } } }`;
    const first = training.at(-1).model.id;
    expect(await server.data(`mutation { a: ${use(id)} b: ${use(first)} }`)).toEqual({
      a: { current: true, dataset: { currentModel: { id } } },
      b: { current: true, dataset: { currentModel: { id: first } } },
    });
  });

  it('cancel a job', async () => {
    const { train } = await mutate('Train', { dataset });
    expect(await mutate('Cancel', { job: train.id })).toEqual({ cancelJob: { state: 'CANCELLED' } });
    expect(await watch(train)).toMatchObject([{ state: 'CANCELLED', model: null }]);
  });

  it.each(files.filter((file) => !/-(jobs|experiments)\./.test(file)))('%s finds something', async (file) => {
    const own = sample(file).replace('datasets {', `dataset(name: "${dataset}") {`);
    expect(JSON.stringify(await server.data(own))).toMatch(
      /"(risk|events|auc|embedding|score|share|threshold)":\[?-?\d/,
    );
  });

  it('reach the explorer in the order of their numbers', async () => {
    const inOrder = files.toSorted((a, b) => parseInt(a) - parseInt(b)).map(sample);
    expect(await (await fetch(`${server.url}/playground/operations.json`)).json()).toEqual(inOrder);
  });

  it('search names in any letter case and order', async () => {
    const data = await server.data(
      `{ dataset(name: "${dataset}") { learners(search: "287 LÉARNER") { nodes { name } } } }`,
    );
    expect(data.dataset.learners.nodes).toEqual([{ name: 'Simulated learner 287' }]);
  });
});
