import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { beforeAll, expect, it, vi } from 'vitest';
import { hashedKey } from '../../src/domain/learner-key.ts';
import { deletionJob, forgettingJob } from '../../src/jobs/erasure-requests.ts';
import { experimentJob } from '../../src/jobs/experiment-request.ts';
import { importJob, predictionJob, trainingJob } from '../../src/jobs/requests.ts';
import { keySecret, scratchFolder } from '../../src/runtime/home.ts';
import { requireDataset } from '../../src/store/datasets.ts';
import { hideDataset } from '../../src/store/deletion.ts';
import { cancelJob, createJob, failJob, releaseJob, requireJob, startJob } from '../../src/store/jobs.ts';
import { runHere } from '../support/in-process.js';
import { uniqueName } from '../support/scratch.js';
import { useServer } from '../support/server.js';
import { useServices } from '../support/services.js';
import { writeFiles } from '../support/tables.js';

const app = useServices();
const server = useServer(app, { hearsErasures: true });
const run = (request) => runHere(app.database, request);

const [dataset, other] = [uniqueName(), uniqueName()];
const secret = await keySecret();
const tag = tagThatSortsFirst(3);
const address = (index) => `${tag}.${index}@example.org`;
const everyone = [...Array(60).keys()];
/** One is trained on, and the other tested on. */
const GONE = [3, 50];
let keys, model, foreign;

/** The split follows the order of the hashed keys. With one person always first, their part in it never changes. */
function tagThatSortsFirst(person) {
  for (;;) {
    const tried = uniqueName('s');
    const hashes = Array.from({ length: 60 }, (_, index) =>
      hashedKey(secret, `${tried}.${index}@example.org`),
    );
    if (hashes.toSorted()[0] === hashes[person]) return tried;
  }
}

async function importing(name, { people = everyone, hobby = 'chess' } = {}) {
  const rows = people.map((index) =>
    [
      keys[index],
      index % 3 ? 'Pass' : 'Fail',
      (index % 3) * 5 + index / 20,
      index === 3 ? `${tag}-falconry` : hobby,
    ].join(),
  );
  const ties = people.slice(1).map((index, place) => `${keys[index]},${keys[people[place]]}`);
  const folder = await writeFiles({
    'students.csv': ['id,outcome,hours,hobby', ...rows].join('\n'),
    'ties.csv': ['from,to', ...ties].join('\n'),
  });
  return importJob({ name, paths: [folder], key: 'id' });
}

async function trained(name, input) {
  const settings = { epochs: 1, ...input.settings };
  return (await run(trainingJob(app.database, { dataset: name, device: 'CPU', ...input, settings }))).model;
}

const score = (input) => run(predictionJob(app.database, { device: 'CPU', ...input }));

/** Every property of every node of a dataset and of their relationships, with byte arrays read as text. */
async function dump(name) {
  const rows = await app.cypher(
    `MATCH (n) WHERE n.dataset = $name OR n:Dataset AND n.name = $name
     RETURN labels(n)[0] AS label, [properties(n)] + [(n)-[r]-() | properties(r)] AS maps`,
    { name },
  );
  const textOf = (value) => (value instanceof Int8Array ? Buffer.from(value).toString() : String(value));
  return rows.map(({ label, maps }) => ({ label, text: maps.flatMap(Object.values).map(textOf).join('\n') }));
}

async function labelsHolding(name, text) {
  const holders = (await dump(name)).filter((node) => node.text.includes(text));
  return [...new Set(holders.map(({ label }) => label))].sort();
}

async function mutate(field) {
  const { job } = await server.data(`mutation { job: ${field} { id } }`);
  expect(await app.finish(job)).toMatchObject({ state: 'SUCCEEDED', error: null });
}

async function risks(name = dataset) {
  const { dataset: found } = await server.data(
    `query ($name: String!) { dataset(name: $name) { enrollments(first: 100, orderBy: RISK) {
      nodes { learner { key } prediction { risk } } } } }`,
    { name },
  );
  return found.enrollments.nodes.map(({ learner, prediction }) => [learner.key, prediction?.risk]);
}

beforeAll(async () => {
  keys = everyone.map((index) => hashedKey(secret, address(index)));
  await run(importing(dataset));
  await run(importing(other, { people: everyone.slice(4, 48) }));
  model = await trained(dataset, { architecture: 'A_MTGCN', testLearners: everyone.slice(45).map(address) });
  foreign = await trained(other, { architecture: 'LOGISTIC' });
  await score({ model });
  await score({ model });
  await score({ model: foreign, dataset });
});

it('finds a learner with a hashed key by their address, however it is spelled', async () => {
  const { dataset: found } = await server.data(
    `query ($dataset: String!, $text: String!) { dataset(name: $dataset) {
      learner(key: $text) { key } listed: learners(keys: [$text]) { nodes { key } }
      searched: learners(search: $text) { nodes { key } } course(key: "all") { enrollment(learner: $text) { learner { key } } } } }`,
    { dataset, text: ` ${address(7).toUpperCase()}` },
  );
  const learner = { key: keys[7] };
  expect(found).toEqual({
    learner,
    listed: { nodes: [learner] },
    searched: { nodes: [learner] },
    course: { enrollment: { learner } },
  });
  expect(await labelsHolding(dataset, '@example.org')).toEqual([]);
});

it('refuses to import, or to forget, with another secret', async () => {
  vi.stubEnv('LEARNERGRAPH_KEY_SECRET', 'another');
  const refusal = /hashed with another secret.*LEARNERGRAPH_KEY_SECRET/;
  try {
    await expect(run(importing(dataset))).rejects.toThrow(refusal);
    await expect(forgettingJob(app.database, { dataset, keys: [keys[0]] })).rejects.toThrow(refusal);
  } finally {
    vi.unstubAllEnvs();
  }
});

it('forgets nobody if a key is unknown, and waits for a running job', async () => {
  await expect(forgettingJob(app.database, { dataset, keys: [keys[0], 'typo'] })).rejects.toThrow(/"typo"/);
  const running = await createJob(app.database, await predictionJob(app.database, { model, dataset: other }));
  await startJob(app.database, running);
  for (const request of [
    await forgettingJob(app.database, { dataset, keys: [address(3)] }),
    await deletionJob(app.database, 'model', model),
  ]) {
    const waiting = await createJob(app.database, request);
    expect(await startJob(app.database, waiting)).toBe('QUEUED');
    await cancelJob(app.database, waiting.id);
  }
  await cancelJob(app.database, running.id);
  await releaseJob(app.database, running);
});

it('leaves no trace of a forgotten learner, and changes nobody else', async () => {
  const contact = (learner, note) =>
    server.data(`mutation ($input: FollowUpInput!) { recordContact(input: $input) { id } }`, {
      input: { dataset, learner, note },
    });
  await contact(address(3), `${tag}-private`);
  await contact(address(4), `Works with ${address(3)} and ${address(5)}.`);
  const failed = await createJob(app.database, await importing(dataset));
  await failJob(app.database, failed, 'BAD_DATA', `Two rows disagree about ${keys[3]}.`);
  await mkdir(scratchFolder(failed.id), { recursive: true });
  const similar = async () => {
    const query = `query ($dataset: String!, $key: String!) { dataset(name: $dataset) { course(key: "all") {
      enrollment(learner: $key) { similar(first: 100) { learner { key } score } } } } }`;
    return (await server.data(query, { dataset, key: keys[6] })).dataset.course.enrollment.similar;
  };
  const before = { risks: await risks(), similar: await similar() };
  const gone = GONE.map((index) => keys[index]);
  expect(await labelsHolding(dataset, keys[3])).toEqual([
    'DocumentPart',
    'Embeddings',
    'Job',
    'Learner',
    'Scoring',
    'Weights',
  ]);

  // The first attempt dies between the scorings and the learners.
  const request = await forgettingJob(app.database, { dataset, keys: GONE.map(address) });
  const transaction = app.database.transaction.bind(app.database);
  let left = 4;
  const dying = vi
    .spyOn(app.database, 'transaction')
    .mockImplementation((work, timeout) =>
      timeout || left-- > 0 ? transaction(work, timeout) : Promise.reject(new Error('killed')),
    );
  await expect(run(request)).rejects.toThrow('killed');
  dying.mockRestore();
  await mutate(`forgetLearners(dataset: "${dataset}", keys: ${JSON.stringify(GONE.map(address))})`);

  for (const trace of [...gone, address(3), `${tag}-private`, `${tag}-falconry`])
    expect(await labelsHolding(dataset, trace), trace).toEqual([]);
  expect(await labelsHolding(dataset, `Works with (forgotten) and ${address(5)}.`)).toEqual(['FollowUp']);
  expect(existsSync(scratchFolder(failed.id))).toBe(false);
  expect(await risks()).toEqual(before.risks.filter(([key]) => !gone.includes(key)));
  expect(await similar()).toEqual(before.similar.filter(({ learner }) => !gone.includes(learner.key)));
  expect((await requireDataset(app.database, dataset)).counts).toMatchObject({
    learners: 58,
    enrollments: 58,
    ties: 55,
  });

  await run(forgettingJob(app.database, { dataset, keys: [address(3)] }));
  expect(await labelsHolding(dataset, keys[3])).toEqual([]);
  await score({ model });
  expect((await risks()).filter(([, risk]) => risk > 0 && risk < 1)).toHaveLength(58);
});

it('keeps them out of the next import, until they are allowed again', async () => {
  const { revision } = await requireDataset(app.database, dataset);
  await run(importing(dataset));
  const { lastImport, ...after } = await requireDataset(app.database, dataset);
  expect(after).toMatchObject({ revision, counts: { learners: 58 } });
  for (const { notes } of lastImport.files)
    expect(notes).toContain('Left out the rows of 2 forgotten learners.');

  expect(
    await server.data(`mutation { allowLearners(dataset: "${dataset}", keys: ["${address(50)}", "x"]) }`),
  ).toEqual({ allowLearners: 1 });
  await run(importing(dataset));
  expect(await server.data(`{ dataset(name: "${dataset}") { forgottenCount counts { learners } } }`)).toEqual(
    {
      dataset: { forgottenCount: 1, counts: { learners: 59 } },
    },
  );
});

it('deletes an experiment, and a model, whose place another takes', async () => {
  const { experiment } = await run(
    experimentJob(app.database, {
      dataset,
      kind: 'COMPARE',
      architecture: 'LOGISTIC',
      variants: [{ architecture: 'MLP' }],
      splitting: 'RANDOM',
      device: 'CPU',
      settings: { epochs: 1 },
    }),
  );
  await run(deletionJob(app.database, 'experiment', experiment));
  const heir = await trained(dataset, { architecture: 'LOGISTIC' });
  const outcome = await trained(dataset, { architecture: 'LOGISTIC', target: 'OUTCOME' });
  expect(await server.data(`{ dataset(name: "${dataset}") { currentModel { id } } }`)).toEqual({
    dataset: { currentModel: { id: model } },
  });

  await mutate(`deleteModel(id: "${model}")`);
  expect(await labelsHolding(dataset, model)).toEqual(['Job']);
  expect(await labelsHolding(other, model)).toEqual([]);
  expect((await requireDataset(app.database, dataset)).currentModels.map((each) => each.model)).toEqual([
    heir,
    outcome,
  ]);
  expect((await risks()).filter(([, risk]) => risk !== undefined)).toEqual([]);

  await run(deletionJob(app.database, 'model', heir));
  expect(await requireDataset(app.database, dataset)).toMatchObject({ primaryTarget: 'OUTCOME' });
  await run(deletionJob(app.database, 'model', outcome));
  expect(await requireDataset(app.database, dataset)).toMatchObject({
    primaryTarget: null,
    currentModels: [],
  });
  // What is left of models is the other dataset's scoring of this one.
  expect(await labelsHolding(dataset, '')).toEqual([
    'Attribute',
    'Course',
    'Dataset',
    'Embeddings',
    'FollowUp',
    'Forgotten',
    'Job',
    'Learner',
    'Scoring',
  ]);
});

it('deletes a dataset but for the job that did it, and serves a new one of its name', async () => {
  expect(await risks(other)).toHaveLength(44);
  await run(deletionJob(app.database, 'dataset', other));
  expect((await dump(other)).map(({ label }) => label)).toEqual(['Job']);
  expect(await labelsHolding(dataset, foreign)).toEqual([]);
  await run(importing(other, { people: [0, 1, 2] }));
  expect(await risks(other)).toHaveLength(3);
});

it('makes an import wait for a deletion that was asked for earlier', async () => {
  const deletion = await createJob(app.database, await deletionJob(app.database, 'dataset', other));
  const later = await createJob(app.database, await importing(other));
  expect(await startJob(app.database, later)).toBe('QUEUED');
  await cancelJob(app.database, deletion.id);
  expect(await startJob(app.database, later)).toBe('RUNNING');
  await cancelJob(app.database, later.id);
  await releaseJob(app.database, later);
});

it('lets an import complete a deletion that was killed, which then never resumes', async () => {
  const killed = await createJob(app.database, await deletionJob(app.database, 'dataset', dataset));
  await hideDataset(app.database, killed);
  await releaseJob(app.database, killed);
  expect(await server.data(`{ dataset(name: "${dataset}") { name } }`)).toEqual({ dataset: null });

  await run(importing(dataset, { people: [2, 3] }));
  expect(await requireJob(app.database, killed.id)).toMatchObject({ state: 'FAILED' });
  expect(await labelsHolding(dataset, '')).toEqual(['Attribute', 'Course', 'Dataset', 'Job', 'Learner']);
  expect(await risks()).toHaveLength(2);
  expect(app.faults).toEqual([]);
});
