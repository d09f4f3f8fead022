import { readFile, stat, writeFile } from 'node:fs/promises';
import { get } from 'node:http';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { evaluateFile } from '../../src/jobs/evaluate-file.ts';
import { exportBytes } from '../../src/jobs/exports/bytes.ts';
import { wantedExport } from '../../src/jobs/exports/request.ts';
import { predictionJob, simulationJob, trainingJob } from '../../src/jobs/requests.ts';
import { Worker } from '../../src/jobs/worker/worker.ts';
import { listCourses } from '../../src/store/courses.ts';
import { embeddingSlices } from '../../src/store/embedding-slices.ts';
import { requireModel } from '../../src/store/models.ts';
import { writeEmbeddings } from '../../src/store/scorings.ts';
import { cli } from '../support/cli.js';
import { readParquet } from '../support/exported.js';
import { runHere } from '../support/in-process.js';
import { ignore, newFolder, uniqueName } from '../support/scratch.js';
import { TOKEN, useServer } from '../support/server.js';
import { useServices } from '../support/services.js';

const app = useServices();
const server = useServer(app);
const dataset = uniqueName();
const headers = { authorization: `Bearer ${TOKEN}` };
let model, inferring, courses;

async function bytesOf(kind, { onlyCourses, withProtected = true, ...input } = {}) {
  const wanted = await wantedExport(app.database, { kind, format: 'csv', model: model.id, ...input });
  return buffer(exportBytes(app.database, { ...wanted, onlyCourses, withProtected }));
}
const exported = async (...request) => parse(await bytesOf(...request), { columns: true });
const distinct = (rows, column) => [...new Set(rows.map((row) => row[column]))].sort();
const ofCourse = async (fields) =>
  (await server.data(`{ dataset(name: "${dataset}") { course(key: "${courses[0]}") { ${fields} } } }`))
    .dataset.course;

async function trained(input) {
  const { model: id } = await runHere(
    app.database,
    trainingJob(app.database, { dataset, device: 'CPU', ...input }),
  );
  await runHere(app.database, predictionJob(app.database, { model: id, device: 'CPU' }));
  return requireModel(app.database, id);
}

beforeAll(async () => {
  await runHere(
    app.database,
    simulationJob({ name: dataset, simulation: { learners: 150, subjects: 2, terms: 1, days: 42 } }),
  );
  courses = (await listCourses(app.database, [dataset])).map(({ key }) => key);
  const quick = { epochs: 2, shards: 1, refit: false };
  model = await trained({
    architecture: 'MLP',
    target: 'AT_RISK',
    settings: { ...quick, width: 8, stages: 2, folds: 2, protectedAttributes: true },
  });
  inferring = await trained({ attribute: 'gender', settings: quick });
});

describe('an export', () => {
  it('gives the predictions, trajectories, transitions and embeddings that GraphQL does', async () => {
    const only = { courses: courses[0] };
    const [predictions, trajectories, transitions, embeddings] = await Promise.all(
      ['predictions', 'trajectories', 'transitions', 'embeddings'].map((kind) => exported(kind, only)),
    );
    const { stageTransitions } = await ofCourse('stageTransitions { cells { from to learners } }');
    expect(transitions.map(({ from, to, learners }) => ({ from, to, learners: Number(learners) }))).toEqual(
      stageTransitions[0].cells,
    );

    for (const { learner } of [trajectories[0], trajectories.find(({ left }) => left === 'true')]) {
      const { enrollment } = await ofCourse(
        `enrollment(learner: "${learner}") { embedding trajectory { day left prediction { label risk } } }`,
      );
      const own = (rows) => rows.filter((row) => row.learner === learner);
      const read = ({ label, risk }) => (label ? { label, risk: expect.closeTo(Number(risk), 7) } : null);
      expect(enrollment.trajectory).toEqual(
        own(trajectories).map((row) => ({
          day: Number(row.day),
          left: row.left === 'true',
          prediction: read(row),
        })),
      );
      expect(enrollment.trajectory.flatMap(({ prediction }) => prediction ?? [])).toEqual(
        own(predictions).map(read),
      );
      expect(own(embeddings).map((row) => Object.values(row).slice(3).map(Math.fround))[0] ?? null).toEqual(
        enrollment.embedding,
      );
    }
  });

  it('computes the embeddings of an earlier stage, and those of courses and resources', async () => {
    expect(distinct(await exported('embeddings', { stage: 1 }), 'day')).toEqual(['21']);
    const ofGender = { model: inferring.id };
    expect(distinct(await exported('course-embeddings', ofGender), 'course')).toEqual(courses);
    const [videos, resources] = [
      await exported('video-embeddings', ofGender),
      await exported('resource-embeddings', ofGender),
    ];
    expect(videos.map(Object.values)).toEqual(
      resources.filter(({ kind }) => kind === videos[0].kind).map(Object.values),
    );
    expect(videos.length).toBeLessThan(resources.length);
  });

  it('reads stored embeddings in slices that need not end where their parts do', async () => {
    const learners = Array.from({ length: 11_000 }, (_, row) => `𝒜 learner with a long key, ${row}`);
    const vectors = { width: 101, values: new Float32Array(101 * learners.length).map((_, cell) => cell) };
    const scoring = { id: uniqueName('scoring'), learnerCount: learners.length };
    await app.cypher('CREATE (:Scoring {id: $id, learnerCount: toInteger($learnerCount)})', scoring);
    await writeEmbeddings(app.database.write, scoring.id, { before: new Float32Array(3), learners, vectors });
    const slices = [];
    for await (const slice of embeddingSlices(app.database, scoring)) slices.push(slice);
    const cells = slices.flatMap((slice) => [...slice.vectors.values]);
    expect([slices.length, slices.flatMap((slice) => slice.learners).join()]).toEqual([2, learners.join()]);
    expect([cells.length, cells.every((value, cell) => value === cell)]).toEqual([
      vectors.values.length,
      true,
    ]);

    const reading = embeddingSlices(app.database, scoring);
    await reading.next();
    await app.cypher('MATCH (scoring:Scoring {id: $id})-->(part) DETACH DELETE scoring, part', scoring);
    await expect(reading.next()).rejects.toThrow('were replaced');
  });

  it('gives a view the labels and the split of the stored test', async () => {
    const [nodes, tested, split] = [
      await exported('nodes', { stage: 1 }),
      await exported('test-predictions', { days: [21] }),
      await exported('split'),
    ];
    expect(
      nodes
        .filter((node) => node.split === 'test')
        .map(({ course, learner, label }) => [course, learner, label])
        .sort(),
    ).toEqual(tested.map(({ course, learner, actual }) => [course, learner, actual]).sort());
    for (const part of ['training', 'validation', 'test'])
      expect(split.filter((row) => row.split === part)).toHaveLength(model.split[part]);
  });

  it("keeps to the caller's courses, in every table that has them", async () => {
    const onlyCourses = [courses[1]];
    for (const kind of [
      'predictions',
      'trajectories',
      'transitions',
      'embeddings',
      'split',
      'test-predictions',
    ])
      expect(distinct(await exported(kind, { onlyCourses }), 'course')).toEqual(onlyCourses);
    await expect(exported('predictions', { onlyCourses, courses: 'x' })).rejects.toThrow(
      `The courses are: ${courses[1]}.`,
    );

    const roster = await app.cypher(
      'MATCH (learner)-[:ENROLLED_IN]->(:Course {dataset: $dataset, key: $key}) RETURN learner.key AS learner',
      { dataset, key: courses[1] },
    );
    for (const kind of ['predictions', 'embeddings', 'nodes']) {
      const rows = await exported(kind, { model: inferring.id, onlyCourses });
      expect(distinct(rows, 'learner').filter(Boolean)).toEqual(distinct(roster, 'learner'));
      expect(distinct(rows, 'course')).not.toContain(courses[0]);
    }
  });

  it('withholds what comes from protected attributes', async () => {
    const columnsOf = async (withProtected) =>
      Object.keys((await exported('features', { stage: 1, withProtected }))[0]).join();
    expect([await columnsOf(true), await columnsOf(false)]).toEqual([
      expect.stringContaining('gender='),
      expect.not.stringContaining('gender'),
    ]);
    for (const [kind, id] of [
      ['embeddings', model.id],
      ['predictions', inferring.id],
      ['nodes', inferring.id],
    ])
      await expect(exported(kind, { model: id, withProtected: false })).rejects.toThrow(
        'without protected attributes',
      );
  });

  it.each([
    ['nodes', {}, 'Give a stage from 1 to 2, or a day'],
    ['nodes', { days: [99] }, 'does not reach that day'],
    ['nodes', { stage: 3 }, 'has 2 stages'],
    ['predictions', { days: [5] }, 'has not scored day 5'],
    ['transitions', { days: [5] }, 'takes no day'],
    ['video-embeddings', {}, 'embeds only learners'],
    ['split', { model: null }, 'Name a model, or a dataset'],
  ])('refuses %s with %j', (kind, input, message) => expect(exported(kind, input)).rejects.toThrow(message));

  it('fails rather than end with a dataset that an import has changed', async () => {
    const wanted = await wantedExport(app.database, { kind: 'predictions', format: 'csv', dataset });
    const bytes = exportBytes(app.database, { ...wanted, withProtected: true });
    await bytes.next();
    const mark = (updating) =>
      app.cypher('MATCH (dataset:Dataset {name: $dataset}) SET dataset.updating = $updating', {
        dataset,
        updating,
      });
    await mark(true);
    await expect(buffer(bytes).finally(() => mark(false))).rejects.toThrow('is changing');
  });
});

describe('over HTTP', () => {
  const address = (rest) => `${server.url}/export/${rest}`;

  it('streams Parquet, and answers a mistake with its cause', async () => {
    const response = await fetch(address(`predictions.parquet?dataset=${dataset}&day=21`), { headers });
    expect(response.headers.get('learnergraph-model')).toBe(model.id);
    const rows = await readParquet(Buffer.from(await response.arrayBuffer()));
    expect(rows.map(({ learner, day }) => [learner, day])).toEqual(
      (await exported('predictions', { days: [21] })).map(({ learner }) => [learner, 21]),
    );

    const statuses = ['split.csv?model=none', 'split.xlsx', `split.csv?dataset=${dataset}&path=x`].map(
      async (rest) => (await fetch(address(rest), { headers })).status,
    );
    expect([...(await Promise.all(statuses)), (await fetch(address('split.csv'))).status]).toEqual([
      404, 400, 400, 401,
    ]);
  });

  /** Holds the export after its first bytes, and gives its worker. */
  async function begun() {
    const { perform } = Worker.prototype;
    const spy = vi.spyOn(Worker.prototype, 'perform').mockImplementation(function (task, input) {
      return spy.mock.calls.length < 3
        ? perform.call(this, task, input)
        : this.exited.then(() => Promise.reject(new Error('The worker died.')));
    });
    const response = await new Promise((resolve) =>
      get(address(`predictions.csv?dataset=${dataset}`), { headers }, resolve).on('error', ignore),
    );
    await vi.waitUntil(() => spy.mock.calls.length === 3);
    const [worker] = spy.mock.contexts;
    spy.mockRestore();
    return { response, worker };
  }

  it('breaks the connection when the work fails halfway', async () => {
    const { response, worker } = await begun();
    const body = expect(buffer(response)).rejects.toThrow();
    await worker.stop();
    await body;
    expect([response.statusCode, response.complete]).toEqual([200, false]);
  });

  it('stops the work when the client leaves', async () => {
    const { response, worker } = await begun();
    response.destroy();
    expect(await worker.exited).toBe('SIGKILL');
  });
});

describe('evaluate', () => {
  let own;
  beforeAll(async () => (own = await exported('test-predictions')));

  async function evaluated(rows, options) {
    const file = path.join(newFolder(), 'mine.csv');
    await writeFile(file, typeof rows === 'string' ? rows : stringify(rows, { header: true }));
    return evaluateFile(app.database, model, file, options);
  }
  const risks = (rows, riskOf = ({ risk }) => risk) =>
    rows.map((row) => ({ learner: row.learner, course: row.course, day: row.day, risk: riskOf(row) }));

  it("gives a model's own metrics for its own exported predictions, from the command line", async () => {
    const file = path.join(newFolder(), 'own.csv');
    expect((await cli(['export', 'test-predictions', '--model', model.id, '--out', file])).exitCode).toBe(0);
    expect([(await stat(file)).mode & 0o777, String(await readFile(file))]).toEqual([
      0o600,
      String(await bytesOf('test-predictions')),
    ]);

    const { predictions, metrics, warnings } = JSON.parse(
      (await cli(['evaluate', file, '--model', model.id, '--json'])).stdout,
    );
    expect([predictions, warnings]).toEqual([model.metrics.count, []]);
    for (const { metric, file: theirs, model: ours, p } of metrics) {
      expect([theirs, p ?? 1]).toEqual([ours, 1]);
      if (metric !== 'listAuc') expect(theirs).toBeCloseTo(model.metrics[metric], 12);
    }
  });

  it('finds predictions that know the truth to be better', async () => {
    const { metrics } = await evaluated(risks(own, ({ actual }) => Number(actual === model.classes[1])));
    const brier = metrics.find(({ metric }) => metric === 'brier');
    expect([metrics[0].file, brier.file, brier.difference.value]).toEqual([
      1,
      0,
      expect.closeTo(-model.metrics.brier, 9),
    ]);
    expect(brier.adjustedP).toBeLessThan(0.001);
  });

  it('reads a file as a spreadsheet saves it, and one day of it', async () => {
    const early = own.filter(({ day }) => day === '21');
    const lines = early.map(
      ({ learner, course, risk }) => `${learner};${course};${(100 * risk).toFixed(6).replace('.', ',')} %`,
    );
    const [saved, clean] = [
      await evaluated(`\uFEFFMy model\r\n\r\nLearner;Course;Risk\r\n${lines.join('\r\n')}`, { day: 21 }),
      await evaluated(own, { day: 21 }),
    ];
    expect(saved.metrics.map(({ file }) => file)).toEqual(
      clean.metrics.map(({ file }) => expect.closeTo(file, 6)),
    );
    expect(clean.metrics[0].model).toBeCloseTo(model.metricsByStage[0].metrics.auc, 12);
  });

  it('leaves out, and counts, the rows that are not of the test set', async () => {
    const taught = (await exported('split')).filter(({ split }) => split === 'training').slice(0, 2);
    const extra = [...taught, { learner: 'nobody' }, { day: 20 }, {}].map((row) => ({ ...own[0], ...row }));
    const { predictions, warnings } = await evaluated(risks([...own, ...extra]));
    expect([predictions, ...warnings]).toEqual([
      own.length,
      `Left out 2 rows of the training set, first row ${own.length + 1} (learner "${taught[0].learner}").`,
      ...["not in the model's split", 'were not tested', 'repeat an earlier row'].map((text) =>
        expect.stringContaining(text),
      ),
    ]);
  });

  it('refuses missing rows, unless asked to do without them', async () => {
    await expect(evaluated(own.slice(1))).rejects.toThrow(
      `lacks 1 of the ${own.length} test predictions of its days: "${own[0].learner}"`,
    );
    expect((await evaluated(own.slice(1), { partial: true })).predictions).toBe(own.length - 1);
  });

  it.each([
    [() => risks([own[0], { ...own[0], risk: 1 }]), 'Rows 1 and 2 give different predictions'],
    [() => risks(own, () => 45), 'In row 1 of mine.csv, risk is not a probability'],
    [() => own.map((row) => ({ ...row, risk: 1 })), 'risk disagrees with the p_ columns'],
    [() => own.map(({ learner, course, risk }) => ({ learner, course, risk })), 'Add a column day, or --day'],
    [() => own.map(({ learner, risk }) => ({ learner, score: risk })), 'needs the columns learner and risk'],
    [() => risks([{ ...own[0], day: 20 }]), 'It was tested at days 21, 42'],
  ])('refuses a file that is ambiguous or wrong: %#', (rows, message) =>
    expect(evaluated(rows())).rejects.toThrow(message),
  );
});
