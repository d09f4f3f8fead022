// Makes a small backup of this version, with the answers that it gives, in test/fixtures/backups. Every later version must
// restore each backup there and give the same answers, so one that has been released is never made again.
import { createWriteStream } from 'node:fs';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { executeOnce } from '../src/api/apollo.ts';
import { backUp } from '../src/jobs/backup/back-up.ts';
import { importJob, simulationJob } from '../src/jobs/requests.ts';
import { openServices } from '../src/jobs/services.ts';
import { packageFile } from '../src/runtime/settings.ts';
import { tensorFlowEngine } from '../src/runtime/tensorflow/engine.ts';
import { type NewJob, requireJob } from '../src/store/jobs.ts';

const SIMULATION = { learners: 130, subjects: 1, terms: 2, days: 28, signal: 0.9, seed: 1 };
const TABLE = `email,year,outcome\n${[1, 2, 3].map((n) => `student${n}@example.org,${n},Pass\n`).join('')}`;
const SMALL = { epochs: 2, width: 8, refit: false };

const METRICS = '{ count auc accuracy brier confusion }';
const PREDICTION = '{ id day date label risk probabilities { label probability } }';

const QUERIES = [
  `{ tokens { name role courses { dataset course } createdAt expiresAt }
    datasets { id name simulated primaryTarget forgottenCount currentModel { id }
      counts { learners courses enrollments resources assessments submissions ties events }
      lastImport { format files { name rows } } interventionRules { name suggestion }
      jobs { id kind state createdAt finishedAt model { id } }
      courses { nodes { id key start end observedUntil finished activity { day events activeLearners } } } } }`,
  `{ datasets { learners(first: 200) { nodes { key attributes { name value } enrollments {
      outcome grade registeredDay withdrawnDay events submissions { day score } activity { day events }
      followUps { id kind note by at recordedAt day risk } } } } }
    roster: dataset(name: "roster") { learner(key: "Student2@example.org") { key } } }`,
  `{ dataset(name: "simulated") {
      models { id architecture target classes stageCount settings createdAt current history { stage epoch trainingLoss }
        metrics ${METRICS} card { skill overall { auc { value low high } } } }
      experiments { id kind title trainings rows { score { mean } variant { name architecture metrics { auc accuracy } } } } } }`,
];

const OF_MODEL = `query ($model: ID!) { dataset(name: "simulated") {
  courses { nodes { scorings(model: $model) { id day learnerCount risks { mean atRisk } }
    stages(model: $model) { number day shares { label learners } } } }
  all: enrollments(first: 200) { nodes { id predictions(model: $model) ${PREDICTION} } }
  top: enrollments(first: 3, orderBy: RISK, model: $model) { nodes { embedding(model: $model)
    similar(first: 3, model: $model) { score learner { key } } used(first: 5) { nodes { events firstDay } } } } } }`;

const scratch = await mkdtemp(path.join(tmpdir(), 'learnergraph-'));
for (const name of Object.keys(process.env))
  if (/^(NEO4J_|REDIS_|LEARNERGRAPH_(?!CACHE))/.test(name)) Reflect.deleteProperty(process.env, name);
process.env.LEARNERGRAPH_HOME = path.join(scratch, 'home');
const progress = () => undefined;
const services = await openServices({
  alsoInstall: [tensorFlowEngine('cpu')],
  progress,
  onError: console.error,
});

async function ask<Data>(query: string, variables = {}): Promise<Data> {
  const { data, errors } = await executeOnce(services, query, variables);
  if (errors) throw new Error(errors[0].message);
  return data as Data;
}

/** Returns its model's id. */
async function finish(id: string): Promise<string> {
  await services.queue.idle();
  const { error, model } = await requireJob(services.database, id);
  if (error) throw new Error(error);
  return String(model);
}

async function run(job: NewJob): Promise<void> {
  await finish((await services.queue.submit(job)).id);
}

async function change(field: string, type: string, input: object): Promise<string> {
  const mutation = `mutation ($input: ${type}!) { result: ${field}(input: $input) { id } }`;
  return (await ask<{ result: { id: string } }>(mutation, { input })).result.id;
}

try {
  const [dataset, device] = ['simulated', 'CPU'];
  await run(simulationJob({ name: dataset, simulation: SIMULATION }));
  await writeFile(path.join(scratch, 'roster.csv'), TABLE);
  await run(await importJob({ name: 'roster', paths: [path.join(scratch, 'roster.csv')], key: 'email' }));

  const models = [];
  for (const recipe of [
    { settings: { ...SMALL, embeddingWidth: 4 } },
    { architecture: 'A_MTGCN', target: 'TIER', settings: { ...SMALL, stages: 2, folds: 2 } },
  ]) {
    const model = await finish(await change('train', 'TrainInput', { dataset, device, ...recipe }));
    await finish(await change('predict', 'PredictInput', { model, device }));
    models.push(model);
  }
  // This also supersedes the first scorings.
  await finish(await change('predict', 'PredictInput', { model: models[0], device, weekly: true }));
  const comparison = {
    kind: 'COMPARE',
    architecture: 'LOGISTIC',
    variants: [{ architecture: 'MLP' }],
    folds: 2,
  };
  await finish(
    await change('experiment', 'ExperimentInput', {
      dataset,
      device,
      ...comparison,
      settings: { epochs: 2 },
    }),
  );

  type Riskiest = { dataset: { enrollments: { nodes: Record<'learner' | 'course', { key: string }>[] } } };
  const { nodes } = (
    await ask<Riskiest>(
      '{ dataset(name: "simulated") { enrollments(first: 3, orderBy: RISK) { nodes { learner { key } course { key } } } } }',
    )
  ).dataset.enrollments;
  const [contacted, cleared, forgotten] = nodes.map(({ learner, course }) => ({
    dataset,
    learner: learner.key,
    course: course.key,
  }));
  await change('recordContact', 'FollowUpInput', {
    ...contacted,
    note: 'Rang; will catch up ✓',
    by: 'tutor',
  });
  await change('markFlagWrong', 'FollowUpInput', cleared);
  const { issueToken, forgetLearners } = await ask<{
    issueToken: { secret: string };
    forgetLearners: { id: string };
  }>(
    `mutation ($token: TokenInput!, $key: String!) {
      addInterventionRules(dataset: "simulated", preset: CONTENT_BY_AGE) { id }
      issueToken(input: $token) { secret }
      forgetLearners(dataset: "simulated", keys: [$key]) { id } }`,
    { token: { name: 'tutor', role: 'TEACHER', dataset, courses: contacted.course }, key: forgotten.learner },
  );
  await finish(forgetLearners.id);

  const answers = [];
  const requests = [
    ...QUERIES.map((query) => ({ query, variables: {} })),
    ...models.map((model) => ({ query: OF_MODEL, variables: { model } })),
  ];
  for (const { query, variables } of requests)
    answers.push({ query, variables, data: await ask(query, variables) });

  const { version } = JSON.parse(await readFile(packageFile('package.json'), 'utf8')) as { version: string };
  const folder = packageFile('test', 'fixtures', 'backups', version);
  await mkdir(folder, { recursive: true });
  const signal = new AbortController().signal;
  await backUp(services.database, createWriteStream(path.join(folder, 'backup.gz')), { progress, signal });
  const facts = {
    simulation: SIMULATION,
    table: TABLE,
    models,
    forgotten: forgotten.learner,
    token: issueToken.secret,
  };
  await writeFile(path.join(folder, 'expected.json'), `${JSON.stringify({ ...facts, answers })}\n`);
  console.log(`Wrote ${folder}`);
} finally {
  await services.close();
  await rm(scratch, { recursive: true, force: true });
}
