import { readFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { beforeAll, expect, it } from 'vitest';
import { watchJob } from '../../src/jobs/watch.ts';
import { Random } from '../../src/numeric/random.ts';
import { packageFile } from '../../src/runtime/settings.ts';
import { cli } from '../support/cli.js';
import { uniqueName } from '../support/scratch.js';
import { useServer } from '../support/server.js';
import { useServices } from '../support/services.js';
import { writeFiles } from '../support/tables.js';

const app = useServices();
const server = useServer(app);
const dataset = uniqueName();
const settings = { epochs: 2, width: 4 };
let folder, reproduced;

const START = 'mutation ($input: ExperimentInput!) { experiment(input: $input) { id } }';
const inputOf = (input) => ({ input: { dataset, architecture: 'MLP', device: 'CPU', settings, ...input } });
const start = async (input) => (await server.data(START, inputOf(input))).experiment;
const experiments = async () =>
  (await server.data(`{ dataset(name: "${dataset}") { experiments { id } } }`)).dataset.experiments;

beforeAll(async () => {
  const random = new Random(1);
  const lines = Array.from(
    { length: 80 },
    (_, row) => `${row % 3 ? 'Pass' : 'Fail'},${(row % 3) + random.normal()}`,
  );
  folder = await writeFiles({ 'class.csv': ['Outcome,effort', ...lines].join('\n') });
  reproduced = await cli([
    ...['reproduce', 'a-mtgcn', '--data', path.join(folder, 'class.csv'), '--dataset', dataset],
    ...['--quick', '--only', 'baselines', '--set', 'width=4', '--device', 'cpu'],
    ...['--out', path.join(folder, 'scores.csv')],
  ]);
});

it('imports and reproduces a paper, with its figures beside ours and what they lean on', () => {
  expect(reproduced.exitCode).toBe(0);
  expect(reproduced.stdout).toMatch(/^a-mtgcn +[01]\.\d{3} +0\.878 .*majority baseline.*private data/ms);
  const scores = parse(readFileSync(path.join(folder, 'scores.csv')), { columns: true });
  expect(scores.find(({ variant, metric }) => variant === 'mlp' && metric === 'accuracy')).toMatchObject({
    paper: '0.8425',
    reference: 'a-mtgcn',
    splits: '1',
  });
});

it('searches, serves the tables, and stores no model', async () => {
  const vary = [{ setting: 'learningRate', min: 0.001, max: 0.1 }];
  const { id } = await app.finish(await start({ kind: 'BAYESIAN_SEARCH', vary, points: 2, folds: 2 }));
  const { job } =
    await server.data(`{ job(id: "${id}") { kind model { id } dataset { models { id } } experiment {
    id trainings job { id } winner { name trainCommand test { metrics { count } } }
    rows { variant { name metrics { count confusion } } score { mean values } majorityBaseline difference { p } }
  } } }`);
  const { rows, winner } = job.experiment;
  expect(job).toMatchObject({ kind: 'EXPERIMENT', model: null, dataset: { models: [] } });
  expect(job.experiment).toMatchObject({ trainings: 7, job: { id } });
  expect(rows.map(({ score }) => score.values.length)).toEqual([2, 2, 2]);
  expect(rows[1]).toMatchObject({ majorityBaseline: 0.5, difference: { p: null } });
  expect(rows[0].variant.metrics.count + winner.test.metrics.count).toBe(80);
  expect(rows[0].variant.metrics.confusion.map(([pass, fail]) => pass + fail)).toEqual([42, 21]);
  expect(winner.name).toBe(rows.toSorted((a, b) => b.score.mean - a.score.mean)[0].variant.name);
  expect(winner.trainCommand).toContain(`train --dataset ${dataset} --architecture mlp --target at-risk`);
  expect(await server.data(`{ node(id: "${job.experiment.id}") { __typename } }`)).toEqual({
    node: { __typename: 'Experiment' },
  });

  const sample = readFileSync(packageFile('schema', 'operations', '14-experiments.graphql'), 'utf8');
  const answer = await server.data(sample.replace('datasets {', `dataset(name: "${dataset}") {`));
  expect(answer.dataset.experiments[0].winner.test.metrics.auc).toBeGreaterThan(0);
  expect((await cli(['experiments', job.experiment.id])).stdout).toContain(
    `To train it: ${winner.trainCommand}`,
  );
});

it('leaves nothing of an experiment that is cancelled', async () => {
  const before = await experiments();
  const job = await start({ kind: 'COMPARE', folds: 20, repeats: 20 });
  for await (const { message } of watchJob(app.database, job.id))
    if (/training \d+ of 400/.test(message)) break;
  await app.queue.cancel(job.id);
  expect(await app.finish(job)).toMatchObject({ state: 'CANCELLED', experiment: null });
  expect(await experiments()).toEqual(before);
});

it.each([
  [{ kind: 'SWEEP', vary: [{ setting: 'depth', values: [1] }] }, 'BAD_USER_INPUT'],
  [{ kind: 'BY_WEEK' }, 'UNSUITABLE_DATA'],
])('refuses %j before it is queued', async (input, code) => {
  expect((await server.send(START, inputOf(input))).errors).toMatchObject([{ extensions: { code } }]);
});
