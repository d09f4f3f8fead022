// From a MOOC's files to inferred attributes, embeddings, attention and SHAP values.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { writePredictions } from '../../src/cli/predictions-file.ts';
import { importJob, predictionJob, trainingJob } from '../../src/jobs/requests.ts';
import { sum } from '../../src/numeric/statistics.ts';
import { requireModel } from '../../src/store/models.ts';
import { listScorings } from '../../src/store/scorings.ts';
import { unix, writeRelease } from '../support/mooccube.js';
import { newFolder, uniqueName } from '../support/scratch.js';
import { useServer } from '../support/server.js';
import { useServices } from '../support/services.js';

const PEOPLE = 240;
/** Odd learners take odd courses, and have the code 1. The first six do not say. Every third goes on watching. */
const people = Array.from({ length: PEOPLE }, (_, number) => ({
  number,
  courses: [2, 4].slice(0, number % 4 < 2 ? 1 : 2).map((course) => course - (number % 2)),
}));
const files = {
  'user.json': people.map(({ number, courses }) => ({
    id: `U_${number}`,
    gender: number < 6 ? 0 : 2 - (number % 2),
    school: ['North', 'South'][Math.floor(number / 2) % 2],
    course_order: courses,
    enroll_time: courses.map(() => '2020-01-01 08:00:00'),
  })),
  'course.json': [1, 2, 3, 4, 5].map((course) => ({
    id: `C_${course}`,
    about: `Topic ${course % 2}`,
    resource: [{ resource_id: `V_${course}` }],
  })),
  'user-video.json': people.map(({ number, courses }) => ({
    user_id: `U_${number}`,
    seq: courses.map((course) => ({
      video_id: `V_${course}`,
      segment: (number % 3 === 0 ? [2, 6, 11, 16, 21, 26] : [2]).map((day) => ({
        ...{ start_point: 0, end_point: 30, speed: 1 },
        local_start_time: unix(`2020-01-${String(day).padStart(2, '0')}T09:00:00`),
      })),
    })),
  })),
};

const app = useServices();
const server = useServer(app);
const dataset = uniqueName();
let gender;

const ask = async (fields) => (await server.data(`{ dataset(name: "${dataset}") { ${fields} } }`)).dataset;
const learner = async (key, fields) => (await ask(`learner(key: "${key}") { ${fields} }`)).learner;
const errorOf = async (fields) =>
  (await server.send(`{ dataset(name: "${dataset}") { ${fields} } }`)).errors[0].message;
const training = (input) =>
  trainingJob(app.database, {
    dataset,
    device: 'CPU',
    ...input,
    settings: { epochs: 4, refit: false, ...input.settings },
  });
const train = async (input) => (await app.succeed(training(input))).model;

beforeAll(async () => {
  await app.succeed(importJob({ name: dataset, paths: [await writeRelease(files)] }));
});

it('infers nothing until it is asked to', async () => {
  expect(await learner('U_1', 'inferredAttributes { name }')).toEqual({ inferredAttributes: [] });
});

it.each([
  [{ target: 'ATTRIBUTE' }, 'Say which attribute'],
  [{ attribute: 'height' }, 'The attributes are: gender, school.'],
  [{ attribute: 'gender', target: 'FAIL' }, 'goes with --target attribute'],
  [{ attribute: 'gender', day: 3 }, 'has no day'],
])('refuses %j at once', (input, message) => expect(training(input)).rejects.toThrow(message));

describe('a model of gender', () => {
  beforeAll(async () => {
    gender = await train({ attribute: 'Gender' });
    await app.predict({ model: gender });
  });

  it('is RA-HGN, with its cohort and its scores by number of courses', async () => {
    const { currentModel } = await ask(`currentModel(attribute: "gender") {
      id architecture target attribute classes courses cohort { minCourses sample } metricsByCourseCount { leastCourses mostCourses } }`);
    expect(currentModel).toEqual({
      ...{
        id: gender,
        architecture: 'RA_HGN',
        target: 'ATTRIBUTE',
        attribute: 'gender',
        classes: ['1', '2'],
        courses: [],
      },
      cohort: { minCourses: 0, sample: 1 },
      metricsByCourseCount: [1, 2].map((count) => ({ leastCourses: count, mostCourses: count })),
    });
  });

  it('fills in what was not declared, apart from what was', async () => {
    const fields = 'attributes { name } inferredAttributes { name value confidence model { id } }';
    const [silent, declared] = [await learner('U_1', fields), await learner('U_7', fields)];
    expect(silent).toEqual({
      attributes: [{ name: 'school' }],
      inferredAttributes: [
        { name: 'gender', value: '1', confidence: expect.closeTo(1, 1), model: { id: gender } },
      ],
    });
    expect(declared.inferredAttributes).toEqual([]);
    expect(
      await learner(
        'U_1',
        'enrollments { prediction { label } embedding attention { relations { share } } }',
      ),
    ).toEqual({
      enrollments: [{ prediction: null, embedding: null, attention: null }],
    });
  });

  it('scores each learner once, with no course or day', async () => {
    const file = path.join(newFolder(), 'gender.csv');
    await writePredictions(
      app.database,
      file,
      await listScorings(app.database, [gender]),
      await requireModel(app.database, gender),
    );
    const lines = (await readFile(file, 'utf8')).trim().split(/\r?\n/);
    expect(lines).toHaveLength(1 + PEOPLE);
    expect(lines[1]).toMatch(/^U_0,,,2,,[\d.e-]+,[\d.]+$/);
    await expect(predictionJob(app.database, { model: gender, days: [3] })).rejects.toThrow('has no day');
  });

  it('embeds learners, courses and videos, and finds similar people', async () => {
    const {
      learner: own,
      course,
      resource,
      projection,
    } = await ask(`
      learner(key: "U_1") { embedding similar(first: 3) { learner { key } enrollment { id } shared { description } } }
      course(key: "C_5") { embedding } resource(key: "V_1") { embedding } projection(courses: "C_3") { totalCount }`);
    for (const { embedding } of [own, course, resource])
      expect(embedding.filter(Number.isFinite)).toHaveLength(64);
    expect(own.similar.map((match) => [match.learner.key.slice(2) % 2, match.enrollment])).toEqual(
      new Array(3).fill([1, null]),
    );
    expect(own.similar[0].shared).toContainEqual({
      description: 'Both joined C_1, like 50% of all learners.',
    });
    expect(projection.totalCount).toBe(PEOPLE / 4);
  });

  it('shows its attention to each relation and neighbor, and never the attribute itself', async () => {
    const { attention } = await learner(
      'U_7',
      'attention { relations { relation share neighborCount } neighbors { key value share course { key } resource { key } } }',
    );
    const named = attention.neighbors.map(
      ({ key, value, course, resource }) => course?.key ?? resource?.key ?? `${key} ${value}`,
    );
    expect(named.sort()).toEqual(['C_1', 'C_3', 'V_1', 'V_3', 'school South']);
    for (const parts of [attention.neighbors, attention.relations])
      expect(sum(parts.map(({ share }) => share))).toBeCloseTo(1);
  });

  it('sums up its attention over a sample of learners', async () => {
    const { model } = await server.data(
      `{ model(id: "${gender}") { insights attention(sample: 8) { learnerCount relations { relation share } } } }`,
    );
    const { learnerCount, relations } = model.attention;
    expect([model.insights, learnerCount]).toEqual([['EMBEDDINGS', 'ATTENTION'], 8]);
    expect(relations.map(({ relation }) => relation).sort()).toEqual(['ATTRIBUTE', 'COURSE', 'RESOURCE']);
    expect(sum(relations.map(({ share }) => share))).toBeCloseTo(1);
  });

  it('raises a rule that a team wrote on it, with its confidence', async () => {
    const rules = [
      {
        name: 'note',
        suggestion: 'Say hello.',
        when: [{ fact: 'gender', is: 'ONE_OF', values: ['1'], leastConfidence: 0.6 }],
      },
    ];
    await server.data(
      'mutation ($dataset: String!, $rules: [InterventionRuleInput!]!) { setInterventionRules(dataset: $dataset, rules: $rules) { name } }',
      { dataset, rules },
    );
    const [{ interventions }] = (
      await learner('U_1', 'enrollments { interventions { facts { confidence model { id } } } }')
    ).enrollments;
    expect(interventions).toEqual([{ facts: [{ confidence: expect.closeTo(1, 1), model: { id: gender } }] }]);
  });

  it('stays current beside the model of another attribute, and is superseded by scoring again', async () => {
    const school = await train({ attribute: 'school', settings: { epochs: 1 } });
    await app.predict({ model: gender });
    expect((await ask('models { id current }')).models).toEqual(
      [school, gender].map((id) => ({ id, current: true })),
    );
    expect((await listScorings(app.database, [gender])).map(({ latest }) => latest).sort()).toEqual([
      false,
      true,
    ]);
    expect((await learner('U_1', 'inferredAttributes { name }')).inferredAttributes).toEqual([
      { name: 'gender' },
    ]);
  });
});

describe('a model of inactivity', () => {
  let model;
  beforeAll(async () => {
    model = await train({ target: 'INACTIVITY', settings: { horizon: 7 } });
    await app.predict({ model });
  });

  it('is the early warning network, and answers for enrollments from then on', async () => {
    expect(await ask('primaryTarget currentModel { architecture }')).toEqual({
      primaryTarget: 'INACTIVITY',
      currentModel: { architecture: 'EARLY_WARNING' },
    });
    const labelOf = async (key) =>
      (await learner(key, 'enrollments { prediction { label } }')).enrollments[0].prediction.label;
    expect([await labelOf('U_0'), await labelOf('U_1')]).toEqual(['Active', 'Inactive']);
  });

  it('has SHAP values for a learner, a course and itself', async () => {
    const [{ shap, prediction }] = (
      await learner(
        'U_1',
        'enrollments { prediction { risk } shap { label base values { kind group events value } } }',
      )
    ).enrollments;
    expect(shap).toMatchObject({
      label: null,
      values: [
        { kind: 'video', group: 'VIDEO', events: 1, value: expect.closeTo(prediction.risk - shap.base, 4) },
      ],
    });
    expect(shap.values[0].value).toBeGreaterThan(0.1);
    const overall = 'shap(sample: 12) { learnerCount kinds { kind } }';
    const expected = { shap: { learnerCount: 12, kinds: [{ kind: 'video' }] } };
    expect(await ask(`course(key: "C_1") { ${overall} } currentModel { ${overall} }`)).toEqual({
      course: expected,
      currentModel: expected,
    });
  });

  it('says what it cannot answer', async () => {
    expect(await errorOf('course(key: "C_1") { embedding }')).toMatch(
      /is early-warning.*Name a model of: ra-hgn/,
    );
    expect(await errorOf(`learner(key: "U_1") { inferredAttributes(model: "${model}") { name } }`)).toContain(
      'infers no attribute',
    );
  });

  it("can be RA-HGN too, which attends to the learner's other courses as they then stood", async () => {
    const graph = await train({
      target: 'INACTIVITY',
      architecture: 'RA_HGN',
      day: 8,
      settings: { epochs: 1 },
    });
    const relationsAt = (day) =>
      `attention(model: "${graph}", day: ${day}) { relations { relation neighborCount } }`;
    const [{ early, late }] = (
      await learner('U_7', `enrollments { early: ${relationsAt(1)} late: ${relationsAt(2)} }`)
    ).enrollments;
    const countsOf = ({ relations }) =>
      Object.fromEntries(relations.map(({ relation, neighborCount }) => [relation, neighborCount]));
    expect(countsOf(early)).toEqual({ THIS_COURSE: 1, COURSE: 1, ATTRIBUTE: 1 });
    expect(countsOf(late)).toEqual({ ...countsOf(early), RESOURCE: 2 });
  });
});
