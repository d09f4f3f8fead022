// What each role gets of one dataset, on every path.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { issueToken } from '../../../src/api/access/tokens.ts';
import { encodeId, encodeOpaque } from '../../../src/api/global-id.ts';
import { schema } from '../../../src/api/schema.ts';
import { predictionJob, simulationJob, trainingJob } from '../../../src/jobs/requests.ts';
import { importStaff } from '../../../src/jobs/staff-import.ts';
import { sum } from '../../../src/numeric/statistics.ts';
import { cliJson, client } from '../../support/cli.js';
import { runHere } from '../../support/in-process.js';
import { simulatedCourses } from '../../support/records.js';
import { smallSettings } from '../../support/registry.js';
import { decoded, queriesOfEveryType } from '../../support/schema-walk.js';
import { newFolder, uniqueName } from '../../support/scratch.js';
import { TOKEN, useServer } from '../../support/server.js';
import { QUICK, useServices } from '../../support/services.js';

const SIMULATION = { learners: 300, subjects: 2, terms: 2, days: 42 };
const courses = await simulatedCourses(SIMULATION);
const rosterOf = (course) => course.enrollments.map(({ learner }) => learner);
// The teacher's course is one whose learners are in others too.
const own = courses.find((course) =>
  courses.some((other) => other !== course && rosterOf(other).some((key) => rosterOf(course).includes(key))),
);
const others = courses.filter((course) => course !== own);
const pupil = own.enrollments.find(
  ({ learner, withdrawnDay }) =>
    withdrawnDay === null && others.some((other) => rosterOf(other).includes(learner)),
).learner;
const elsewhere = others.find((other) => rosterOf(other).includes(pupil));
const strangers = [...new Set(others.flatMap(rosterOf))].filter((key) => !rosterOf(own).includes(key));
const stranger = strangers.find((key) => rosterOf(elsewhere).includes(key));

const app = useServices();
const server = useServer(app);
const dataset = uniqueName();
const [as, tokens, models] = [{}, { admin: TOKEN }, {}];
let job;

const inDataset = (role, fields) => as[role](`{ dataset(name: "${dataset}") { ${fields} } }`);
async function read(role, fields) {
  const { data, errors } = await inDataset(role, fields);
  expect(errors).toBeUndefined();
  return data.dataset;
}
const inCourse = async (role, fields) => (await read(role, `course(key: "${own.key}") { ${fields} }`)).course;
const codesOf = ({ errors = [] }) => [...new Set(errors.map(({ extensions }) => extensions.code))];
const nameOf = (role) => `${role}@${dataset}.example`;

beforeAll(async () => {
  await runHere(app.database, simulationJob({ name: dataset, simulation: SIMULATION }));
  const small = (architecture, settings) => ({
    architecture,
    settings: { ...smallSettings(architecture), epochs: 1, refit: false, ...settings },
  });
  for (const [name, input] of Object.entries({
    risk: { settings: { ...QUICK, epochs: 1 } },
    tiers: { target: 'TIER', ...small('A_MTGCN', { stages: 3, folds: 2 }) },
    graph: { target: 'FAIL', day: 14, ...small('RA_HGN') },
    gender: { attribute: 'gender', ...small('LOGISTIC') },
    biased: { target: 'DROPOUT', day: 14, ...small('LOGISTIC', { protectedAttributes: true }) },
  })) {
    job = await runHere(app.database, trainingJob(app.database, { dataset, device: 'CPU', ...input }));
    models[name] = job.model;
    await runHere(
      app.database,
      predictionJob(app.database, {
        model: job.model,
        device: 'CPU',
        ...(name === 'risk' && { days: [7, 14] }),
      }),
    );
  }
  for (const [name, grant] of Object.entries({
    viewer: { role: 'VIEWER' },
    teacher: { role: 'TEACHER', dataset, courses: own.key },
    analyst: { role: 'ANALYST' },
    trusted: { role: 'ANALYST', protectedAttributes: true },
    tutor: { role: 'TEACHER' },
  }))
    tokens[name] = (await issueToken(app.database, { name: nameOf(name), ...grant })).secret;
  for (const [name, token] of Object.entries(tokens)) as[name] = client(`${server.url}/graphql`, token);
  await server.data(
    `mutation { recordContact(input: {dataset: "${dataset}", course: "${own.key}", learner: "${pupil}"}) { id } }`,
  );
});

describe('every field', () => {
  function argumentsOf(coordinate, isLast) {
    const [type, field] = coordinate.split('.');
    const given = {
      'Query.dataset': `name: "${dataset}"`,
      'Query.model': `id: "${models.tiers}"`,
      'Query.job': `id: "${job.id}"`,
      'Query.experiment': 'id: "none"',
      'Query.node': `id: "${encodeId('Learner', dataset, stranger)}"`,
      'Query.cypher': 'query: "RETURN 1"',
      // Other files' datasets come and go.
      'Query.datasets': null,
      'Query.upload': 'id: "none"',
      'Query.dryRun': null,
      // Only RA-HGN has it, and the model above is another.
      'Model.attention': null,
      'Dataset.course': `key: "${own.key}"`,
      'Dataset.learner': `key: "${pupil}"`,
      'Dataset.resource': `key: "${own.resources[0].key}"`,
      'Dataset.concept': 'key: "none"',
      'Dataset.school': 'key: "none"',
      'Course.enrollment': `learner: "${pupil}"`,
      'Enrollment.explanation': `model: "${models.tiers}", peers: 200`,
    }[coordinate];
    if (given !== undefined) return given;
    const { args } = schema.getType(type).getFields()[field];
    const names = args.map(({ name }) => name);
    if (field === 'attention' || (field === 'embedding' && !/Learner|Enrollment/.test(type)))
      return `model: "${models.graph}"`;
    if (field === 'similar') return `within: DATASET, first: ${isLast ? 300 : 2}`;
    if (field === 'shap' && names.includes('sample')) return 'sample: 2';
    return names.includes('after') ? `first: ${isLast ? 500 : 1}` : '';
  }
  const answers = {};
  const naming = (role, keys) =>
    Object.keys(answers[role]).filter((type) =>
      new RegExp(keys.join('|')).test(decoded(answers[role][type])),
    );
  const refusedTo = (role) => [
    ...new Set(
      Object.values(answers[role]).flatMap(({ errors = [] }) =>
        errors.map(({ message }) => message.split(' ')[0]),
      ),
    ),
  ];

  beforeAll(async () => {
    for (const role of ['admin', 'analyst', 'teacher', 'viewer']) {
      answers[role] = {};
      for (const [type, query] of queriesOfEveryType(schema, argumentsOf))
        answers[role][type] = await as[role](query);
    }
  });

  it('answers an admin, and shows learners of other courses wherever it can', () => {
    expect(refusedTo('admin')).toEqual([]);
    expect(naming('admin', strangers)).toEqual(
      expect.arrayContaining(['Query', 'Dataset', 'Learner', 'Enrollment', 'Projection', 'SimilarLearner']),
    );
  });

  it.each(['analyst', 'teacher', 'viewer'])('either answers the %s or says FORBIDDEN', (role) => {
    expect([...new Set(Object.values(answers[role]).flatMap(codesOf))]).toEqual(['FORBIDDEN']);
  });

  it("gives a teacher their own learners, and never another course's", () => {
    expect(naming('teacher', [pupil])).toEqual(
      expect.arrayContaining(['Dataset', 'Course', 'Learner', 'Enrollment']),
    );
    expect(naming('teacher', strangers)).toEqual([]);
  });

  it('gives a teacher no other course', () => {
    expect(
      naming(
        'admin',
        others.map(({ key }) => `"${key}"`),
      ).length,
    ).toBeGreaterThan(5);
    expect(
      naming(
        'teacher',
        others.map(({ key }) => `"${key}"`),
      ),
    ).toEqual([]);
  });

  it('gives a viewer no learner at all', () => {
    expect(naming('viewer', courses.flatMap(rosterOf))).toEqual([]);
  });

  it.each([
    // The field, and who is refused it.
    ['Query.cypher', 'analyst teacher viewer'],
    ['Query.tokens', 'analyst teacher viewer'],
    ['Query.uploads', 'analyst teacher viewer'],
    ['Query.job', 'teacher viewer'],
    ['Dataset.lastImport', 'teacher viewer'],
    ['Dataset.experiments', 'teacher viewer'],
    ['ModelCard.markdown', 'teacher viewer'],
    ['Metrics.confusion', 'teacher viewer'],
    ['Dataset.learners', 'viewer'],
    ['Dataset.projection', 'viewer'],
    ['Course.enrollments', 'viewer'],
    ['Course.interventions', 'viewer'],
    ['Course.shap', 'viewer'],
    ['CourseStage.metrics', 'viewer'],
    ['OtherResource.uses', 'viewer'],
    ['Course.stageTransitions', ''],
    ['Dataset.counts', ''],
    ['ModelCard.fairness', ''],
  ])('%s is refused to: %s', (field, roles) => {
    expect(
      Object.keys(answers)
        .filter((role) => refusedTo(role).includes(field))
        .join(' '),
    ).toBe(roles);
  });
});

describe('a teacher', () => {
  it('is told their role, permissions and courses', async () => {
    expect((await as.teacher('{ me { name role permissions courses { dataset course } } }')).data.me).toEqual(
      {
        name: nameOf('teacher'),
        role: 'TEACHER',
        permissions: ['AGGREGATES', 'LEARNERS', 'FOLLOW_UP'],
        courses: [{ dataset, course: own.key }],
      },
    );
  });

  it('finds nothing outside them, however it is asked for', async () => {
    const fields = `learner(key: "${stranger}") { key } course(key: "${elsewhere.key}") { key }
      byKey: learners(keys: ["${stranger}"]) { totalCount } found: learners(search: "${stranger}") { totalCount }`;
    expect(await read('teacher', fields)).toEqual({
      learner: null,
      course: null,
      byKey: { totalCount: 0 },
      found: { totalCount: 0 },
    });
    expect(await read('analyst', fields)).toMatchObject({
      learner: { key: stranger },
      byKey: { totalCount: 1 },
      found: { totalCount: 1 },
    });
    for (const id of [
      encodeId('Enrollment', dataset, elsewhere.key, pupil),
      encodeId('Course', dataset, elsewhere.key),
      job.id,
    ])
      expect(await as.teacher(`{ node(id: "${id}") { __typename } }`)).toEqual({ data: { node: null } });
  });

  it('gets counts of their own courses', async () => {
    const total = (count) => sum(own.enrollments.map(count));
    expect(
      await read(
        'teacher',
        'counts { courses learners enrollments events submissions ties } learners { totalCount }',
      ),
    ).toEqual({
      counts: {
        courses: 1,
        learners: own.enrollments.length,
        enrollments: own.enrollments.length,
        events: total(({ log }) => sum(log.count)),
        submissions: total(({ submissions }) => submissions.length),
        ties: total(({ ties }) => ties.length),
      },
      learners: { totalCount: own.enrollments.length },
    });
  });

  it('gets as many similar learners as they ask for, all their own', async () => {
    const { similar } = (
      await inCourse(
        'teacher',
        `enrollment(learner: "${pupil}") { similar(within: DATASET, first: 20) { learner { key } } }`,
      )
    ).enrollment;
    expect(similar.filter(({ learner }) => rosterOf(own).includes(learner.key))).toHaveLength(20);
  });

  it("follows up their own learners under their own name, and cannot touch another's", async () => {
    const contact = (role, course) =>
      as[role](
        `mutation { recordContact(input: {dataset: "${dataset}", course: "${course.key}", learner: "${pupil}"}) { id by } }`,
      );
    expect((await contact('teacher', own)).data.recordContact.by).toBe(nameOf('teacher'));
    expect(codesOf(await contact('teacher', elsewhere))).toEqual(['NOT_FOUND']);
    const undo = `mutation { undoFollowUp(id: "${(await contact('analyst', elsewhere)).data.recordContact.id}") { id } }`;
    expect(codesOf(await as.teacher(undo))).toEqual(['NOT_FOUND']);
    expect(codesOf(await as.analyst(undo))).toEqual([]);
  });

  it("learns nothing of a learner's other courses from attention", async () => {
    const neighborsFor = async (role) => {
      const fields = `enrollment(learner: "${pupil}") { attention(model: "${models.graph}") { relations { neighborCount } neighbors(first: 1000) { key } } }`;
      const { relations, neighbors } = (await inCourse(role, fields)).enrollment.attention;
      expect(sum(relations.map(({ neighborCount }) => neighborCount))).toBe(neighbors.length);
      return neighbors.map(({ key }) => key);
    };
    expect(await neighborsFor('teacher')).toContain(own.key);
    expect(await neighborsFor('teacher')).not.toContain(elsewhere.key);
  });

  it('cannot have old risks remembered under a revision to come', async () => {
    const after = encodeOpaque({
      learner: '',
      course: '',
      risk: 1,
      rankedBy: { view: { model: models.risk, revision: 2 }, day: null },
    });
    expect(
      codesOf(await inDataset('teacher', `enrollments(orderBy: RISK, after: "${after}") { totalCount }`)),
    ).toEqual(['BAD_USER_INPUT']);
  });

  it('is held to the same over a WebSocket', async () => {
    const query = `{ dataset(name: "${dataset}") { learner(key: "${stranger}") { key } } }`;
    expect(await server.subscribe({ query }, tokens.teacher)).toEqual([
      { data: { dataset: { learner: null } } },
    ]);
    const watch = { query: `subscription { jobUpdated(id: "${job.id}") { state } }` };
    expect(codesOf((await server.subscribe(watch, tokens.teacher))[0])).toEqual(['FORBIDDEN']);
    expect(await server.subscribe(watch, tokens.analyst)).toEqual([
      { data: { jobUpdated: { state: 'SUCCEEDED' } } },
    ]);
  });

  it('gets courses from the staff table, and loses them with it', async () => {
    const file = path.join(newFolder(), 'staff.csv');
    const load = (text) => (writeFileSync(file, text), importStaff(app.database, dataset, file));
    const taught = async () =>
      (await as.tutor('{ me { courses { course } } }')).data.me.courses.map(({ course }) => course);
    expect((await as.tutor('{ datasets { name } }')).data.datasets).toEqual([]);

    await load(
      `\ufeffName;E-mail ;Course\r\nTutor; ${nameOf('tutor').toUpperCase()};${elsewhere.key.toLowerCase()}\r\n\r\n`,
    );
    await expect.poll(taught).toEqual([elsewhere.key]);
    await expect(
      load(`email,course\n${nameOf('tutor')},${own.key}\nb@example.org,Nothing\n`),
    ).rejects.toThrow(/Row 2 .*"Nothing"/);
    expect(await taught()).toEqual([elsewhere.key]);
    expect(JSON.stringify(await app.cypher('MATCH (staff:Staff) RETURN properties(staff)'))).not.toContain(
      '@',
    );
    await load(`email,course\nb@example.org,${own.key}\n`);
    await expect.poll(taught).toEqual([]);
  });
});

describe('files', () => {
  const fetchAs = (role, route, method = 'GET') =>
    fetch(server.url + route, { method, headers: { authorization: `Bearer ${tokens[role]}` } });

  it.each(['predictions.csv?', 'nodes.csv?stage=1&'])(
    "%s holds a teacher's own learners alone",
    async (file) => {
      const text = await (await fetchAs('teacher', `/export/${file}model=${models.tiers}`)).text();
      expect(text).toContain(pupil);
      expect(text).not.toMatch(new RegExp([...strangers, ...others.map(({ key }) => key)].join('|')));
    },
  );

  it('are refused to those who may not have them', async () => {
    const responses = await Promise.all([
      fetchAs('viewer', `/export/predictions.csv?dataset=${dataset}`),
      fetchAs('viewer', `/export/transitions.csv?dataset=${dataset}`),
      fetchAs('analyst', `/export/predictions.csv?model=${models.gender}`),
      fetchAs('analyst', `/uploads?dataset=${dataset}`, 'POST'),
      fetchAs('analyst', `/export/edges.csv?model=${models.biased}`),
    ]);
    expect(responses.map(({ status }) => status)).toEqual([403, 403, 403, 403, 403]);
    expect(await (await fetchAs('teacher', '/export/predictions.csv?dataset=none')).text()).not.toContain(
      dataset,
    );
  });

  it('are found in the audit log by a learner who was in them', async () => {
    const { entries } = await cliJson(['audit', '--who', nameOf('teacher'), '--learner', pupil]);
    expect(entries).toContainEqual(
      expect.objectContaining({
        what: 'export',
        details: expect.objectContaining({ wholeCourses: [own.key] }),
      }),
    );
  });
});

describe('changes', () => {
  it.each([
    ['recordContact(input: {dataset: "none", learner: "x"}) { id }', 'viewer'],
    ['train(input: {dataset: "none"}) { id }', 'viewer teacher'],
    ['predict(input: {model: "none"}) { id }', 'viewer teacher'],
    ['resetInterventionRules(dataset: "none") { id }', 'viewer teacher'],
    ['deleteDataset(name: "none") { id }', 'viewer teacher analyst trusted'],
    ['forgetLearners(dataset: "none", keys: ["x"]) { id }', 'viewer teacher analyst trusted'],
    ['revokeToken(name: "none")', 'viewer teacher analyst trusted'],
  ])('%s is refused to: %s', async (mutation, roles) => {
    for (const role of ['viewer', 'teacher', 'analyst', 'trusted', 'admin'])
      expect(codesOf(await as[role](`mutation { ${mutation} }`)), role).toEqual([
        roles.includes(role) ? 'FORBIDDEN' : 'NOT_FOUND',
      ]);
  });
});

describe('protected attributes', () => {
  it('are left out of attributes, for those without the permission', async () => {
    const names = async (role) => {
      const { learner } = await read(
        role,
        `learner(key: "${pupil}") { attributes { name } enrollments { attributes { name } } }`,
      );
      return [
        ...new Set(
          [learner, ...learner.enrollments].flatMap(({ attributes }) => attributes.map(({ name }) => name)),
        ),
      ].sort();
    };
    expect(await names('trusted')).toEqual(['age_band', 'education', 'gender']);
    for (const role of ['analyst', 'teacher']) expect(await names(role)).toEqual(['education']);
  });

  it('cannot be read off a model that guesses one', async () => {
    const fields = `learner(key: "${pupil}") { embedding(model: "${models.gender}") similar(model: "${models.gender}") { score } }`;
    expect((await read('trusted', fields)).learner.similar).toHaveLength(10);
    expect((await read('analyst', fields)).learner).toEqual({ embedding: null, similar: [] });
  });

  it('cannot be read off a model that takes them in, though its risks can', async () => {
    const ask = (role, fields) =>
      inDataset(role, `course(key: "${own.key}") { enrollment(learner: "${pupil}") { ${fields} } }`);
    const model = `(model: "${models.biased}")`;
    expect(codesOf(await ask('teacher', `prediction${model} { risk }`))).toEqual([]);
    for (const fields of [
      `prediction${model} { reasons { text } }`,
      `embedding${model}`,
      `similar${model} { score }`,
    ]) {
      expect(codesOf(await ask('analyst', fields))).toEqual(['FORBIDDEN']);
      expect(codesOf(await ask('trusted', fields))).toEqual([]);
    }
  });

  it('cannot be found out by a rule, or by training on them', async () => {
    const rules =
      '[{name: "Probe", suggestion: "None", when: [{fact: "Gender", is: ONE_OF, values: ["F", "M"]}]}]';
    expect(
      codesOf(
        await as.analyst(`mutation { setInterventionRules(dataset: "${dataset}", rules: ${rules}) { id } }`),
      ),
    ).toEqual([]);
    const fields = `interventions { count } enrollment(learner: "${pupil}") { interventions { suggestion } }`;
    expect((await inCourse('trusted', fields)).enrollment.interventions).toHaveLength(1);
    expect(await inCourse('analyst', fields)).toEqual({
      interventions: [],
      enrollment: { interventions: [] },
    });
    for (const input of ['attribute: "Gender"', 'settings: {protectedAttributes: true}'])
      expect(
        codesOf(await as.analyst(`mutation { train(input: {dataset: "${dataset}", ${input}}) { id } }`)),
      ).toEqual(['FORBIDDEN']);
  });

  it('open Cypher to an analyst', async () => {
    expect((await as.trusted('{ cypher(query: "RETURN 1") { rows } }')).data.cypher.rows).toEqual([[1]]);
  });
});

describe('small cells', () => {
  it('are withheld from a viewer, and marked, and shown to the teacher', async () => {
    const fields = `stages { shares { learners withheld } } stageTransitions { cells { learners withheld } }
      activity { learners: activeLearners withheld } resources { nodes { totals { learners withheld } } }`;
    const cellsOf = async (role) => {
      const { stages, stageTransitions, activity, resources } = await inCourse(role, fields);
      return [
        stages.map(({ shares }) => shares),
        stageTransitions.map(({ cells }) => cells),
        activity,
        resources.nodes.map(({ totals }) => totals),
      ].flat(2);
    };
    const [exact, guarded] = [await cellsOf('teacher'), await cellsOf('viewer')];
    const isSmall = ({ learners }) => learners > 0 && learners < 5;
    expect(exact.filter(({ withheld }) => withheld)).toEqual([]);
    expect(exact.filter(isSmall).length).toBeGreaterThan(0);
    expect(guarded).toEqual(
      exact.map((cell, position) =>
        isSmall(cell) || guarded[position].withheld ? { learners: null, withheld: true } : cell,
      ),
    );
    expect(guarded.filter(({ learners }) => learners >= 5).length).toBeGreaterThan(0);
  });

  it.each([
    'activity(step: 1) { day }',
    'scorings { risks(threshold: 0.9) { atRisk } }',
    'scorings { learnerCount }',
  ])('cannot be had by a viewer from differences in %s', async (fields) => {
    expect(codesOf(await inDataset('viewer', `course(key: "${own.key}") { ${fields} }`))).toEqual([
      'FORBIDDEN',
    ]);
  });
});

it('keeps an audit log of reads, changes and refusals, that itself names no learner', async () => {
  const { secret } = await issueToken(app.database, {
    name: nameOf('watched'),
    role: 'TEACHER',
    dataset,
    courses: own.key,
  });
  const send = client(`${server.url}/graphql`, secret);
  await send(`{ dataset(name: "${dataset}") { name } }`);
  await send(`{ dataset(name: "${dataset}") { enrollments(first: 2) { edges { cursor } } jobs { id } } }`);
  await send(
    `mutation { markFlagWrong(input: {dataset: "${dataset}", learner: "${pupil}", note: "Private"}) { kind } }`,
  );

  const { entries } = await cliJson(['audit', '--who', nameOf('watched')]);
  expect(entries).toMatchObject([
    {
      role: 'TEACHER',
      kind: 'READ',
      what: 'dataset',
      details: { dataset },
      learners: rosterOf(own).sort().slice(0, 2),
    },
    { kind: 'REFUSED', details: { fields: ['jobs'] } },
    { kind: 'CHANGE', what: 'markFlagWrong', learners: [pupil] },
    { kind: 'READ', learners: [pupil] },
  ]);
  let stored = '';
  for await (const entry of app.auditLog.entries()) stored += JSON.stringify(entry);
  expect(stored).toContain('"kind":"COMMAND","what":"audit"');
  expect(stored).not.toMatch(new RegExp(`${pupil}|Private`));
});
