import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { executeOnce } from '../../src/api/apollo.ts';
import { CARD_FIELDS } from '../../src/cli/json.ts';
import { importJob, trainingJob } from '../../src/jobs/requests.ts';
import { requireDataset } from '../../src/store/datasets.ts';
import { readDocument, writeDocuments } from '../../src/store/model-documents.ts';
import { listModels, makeCurrent, requireModel } from '../../src/store/models.ts';
import { courseTables, joinTables } from '../support/oulad.js';
import { newFolder, uniqueName } from '../support/scratch.js';
import { useServices } from '../support/services.js';

const app = useServices();

describe('case 1: training fails early, says why, and stores no model, on', () => {
  it.each([
    ['an empty dataset', joinTables(), ['there are no courses', 'Found 0 labelled enrollments', 'needs 30']],
    [
      'a course still running',
      courseTables({ until: 30, outcomeOf: () => '' }),
      ['no course can be used', 'Left out 1 course still running: AAA-2013J.'],
    ],
    [
      '8 learners',
      courseTables({ learners: 8 }),
      ['too few learners', 'Found 8 labelled enrollments (5 Pass, 3 AtRisk); it needs 30'],
    ],
    [
      '200 who all passed',
      courseTables({ learners: 200, outcomeOf: () => 'Pass' }),
      ['a class has too few', '(200 Pass, 0 AtRisk)', '5 in each class'],
    ],
    [
      'a course with no end date',
      courseTables({ length: '' }),
      ['Left out 1 course with no end date: AAA-2013J.'],
    ],
  ])('%s', async (_name, tables, parts) => {
    const dataset = await app.importOulad(tables);
    const job = await app.run(trainingJob(app.database, { dataset, device: 'CPU' }));
    expect(job).toMatchObject({ state: 'FAILED', errorCode: 'UNSUITABLE_DATA', model: null });
    for (const part of parts) expect(job.error).toContain(part);
    expect(await listModels(app.database, { datasets: [dataset] })).toEqual([]);
  });
});

it('trains on the chosen courses, and tests on the chosen ones', async () => {
  const keys = ['AAA-2013B', 'AAA-2013J', 'BBB-2013J', 'AAA-2014B'];
  const dataset = await app.importOulad(
    joinTables(...keys.map((key, index) => courseTables({ key, learners: 30, firstLearner: 100 * index }))),
  );
  const model = await requireModel(
    app.database,
    await app.train({ dataset, day: 14, courses: 'AAA-2013*', testCourses: '*-2014B', seed: 9 }),
  );
  expect(model).toMatchObject({
    courses: ['AAA-2013B', 'AAA-2013J', 'AAA-2014B'],
    split: {
      description: 'Tested on the chosen courses (AAA-2014B).',
      training: 54,
      validation: 6,
      test: 30,
    },
    ...{
      architecture: 'EARLY_WARNING',
      target: 'AT_RISK',
      day: 14,
      seed: 9,
      device: 'CPU:0',
      refitted: false,
    },
  });
  expect(model.history.map(({ epoch }) => epoch)).toEqual([1, 2, 3, 4]);
  await expect(trainingJob(app.database, { dataset, courses: 'AAA-2013B,ZZZ*' })).rejects.toThrow(
    'No course matches "ZZZ*". The courses are: AAA-2013B,',
  );
});

it('keeps one current model a target, which gives way only to a newer one with predictions', async () => {
  const dataset = await app.importOulad(courseTables());
  const current = async () =>
    Object.fromEntries(
      (await requireDataset(app.database, dataset)).currentModels.map(({ target, model }) => [target, model]),
    );

  const first = await app.train({ dataset, target: 'FAIL', day: 7 });
  const other = await app.train({ dataset, target: 'AT_RISK', day: 7 });
  await app.predict({ model: first });
  const second = await app.train({ dataset, target: 'FAIL', day: 7 });
  expect(await current()).toEqual({ FAIL: first, AT_RISK: other });

  await app.predict({ model: second });
  await app.predict({ model: first });
  await app.predict({
    model: await app.train({ dataset, target: 'FAIL', day: 7, settings: { protocol: 'paper' } }),
  });
  expect(await current()).toEqual({ FAIL: second, AT_RISK: other });
  expect((await requireDataset(app.database, dataset)).primaryTarget).toBe('FAIL');
});

it('keeps a model that has scored only some courses from taking over, except on request', async () => {
  const dataset = await app.importOulad(
    joinTables(courseTables(), courseTables({ key: 'BBB-2013J', learners: 6 })),
  );
  const current = async () =>
    (await requireDataset(app.database, dataset)).currentModels.map(({ model }) => model);
  const whole = await app.train({ dataset, day: 7 });
  await app.predict({ model: whole });
  // One head, and one window: a split and an unstack that each have a single part.
  const settings = { epochs: 2, heads: 1, window: 30, dictionarySize: 10, refit: false };
  const { model: trial } = await app.succeed(
    trainingJob(app.database, { dataset, day: 3, architecture: 'APP_TGN', device: 'CPU', settings }),
  );
  await app.predict({ model: trial, courses: 'BBB*' });
  expect(await current()).toEqual([whole]);

  for (const model of [trial, whole, whole]) {
    await makeCurrent(app.database, model);
    expect(await current()).toEqual([model]);
  }
});

describe('with a good model and a useless one', () => {
  let dataset, good, useless;
  const ask = async (id, fields) => {
    const { data, errors } = await executeOnce(app, `query ($id: ID!) { model(id: $id) { ${fields} } }`, {
      id,
    });
    expect(errors).toBeUndefined();
    return data.model;
  };
  const train = (omit) =>
    app.succeed(
      trainingJob(app.database, {
        dataset,
        architecture: 'LOGISTIC',
        device: 'CPU',
        settings: { omit, refit: false },
      }),
    );

  beforeAll(async () => {
    const rows = Array.from({ length: 300 }, (_, row) =>
      [
        `s${row}`,
        (row % 2) + (row % 7) / 5,
        (row >> 1) % 5,
        row % 3 ? 'F' : 'M',
        row % 2 ? 'Pass' : 'Fail',
      ].join(),
    );
    const file = path.join(newFolder(), 'class.csv');
    await writeFile(file, ['id,effort,seat,gender,outcome', ...rows].join('\n'));
    await app.succeed(importJob({ name: (dataset = uniqueName()), paths: [file] }));
    good = (await train([])).model;
    useless = (await train(['effort'])).model;
  });

  it('serves their cards', async () => {
    const { card, metrics } = await ask(
      good,
      `card { ${CARD_FIELDS} } metrics { auc confusion roc { recall } }`,
    );
    expect(card).toMatchObject({ skill: 'BETTER_THAN_CHANCE', confusion: metrics.confusion });
    expect(card.overall.auc.value).toBeCloseTo(metrics.auc, 10);
    expect(card.fairness.groups.map(({ group }) => group)).toEqual(['F', 'M']);
    expect(card.markdown).toContain(card.verdict);
    expect(metrics.roc.at(-1)).toEqual({ recall: 1 });
    expect((await ask(useless, 'card { verdict }')).card.verdict).toContain('no better than chance');
  });

  it('keeps the good one current, says why, and gives way on request', async () => {
    const standingOf = (id) => ask(id, 'current standing { reason mayReplace }');
    await app.predict({ model: useless });
    expect(await standingOf(useless)).toEqual({
      current: false,
      standing: {
        mayReplace: false,
        reason: expect.stringContaining(`better than chance, and that of ${good} does`),
      },
    });
    await makeCurrent(app.database, useless);
    expect(await standingOf(useless)).toMatchObject({
      current: true,
      standing: { reason: expect.stringContaining('on request') },
    });

    const third = (await train([])).model;
    expect((await standingOf(third)).standing.reason).toContain('It becomes current once it has scored');
    // Scoring compares it with whichever model is current by then.
    await makeCurrent(app.database, good);
    await app.predict({ model: third });
    expect(await standingOf(third)).toMatchObject({
      current: true,
      standing: { reason: expect.stringContaining(good) },
    });
  });

  it('stores a large document in parts, whatever its characters', async () => {
    const large = {
      keys: ['学'.repeat(100_000)],
      values: Float32Array.from({ length: 40_000 }, (_, row) => row),
    };
    await writeDocuments(app.database.write, { id: good, dataset }, { large });
    expect(await readDocument(app.database, good, 'large')).toEqual(large);
  });
});
