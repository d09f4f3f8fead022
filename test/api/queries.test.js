import { beforeAll, describe, expect, it } from 'vitest';
import { courseTables, joinTables } from '../support/oulad.js';
import { useServer } from '../support/server.js';
import { useServices } from '../support/services.js';

const app = useServices();
const server = useServer(app);
let name, model, otherModel;

/** The answer to `fields` of the dataset. */
const ask = async (fields, declarations = '', variables = {}) =>
  (await server.data(`query ${declarations} { dataset(name: "${name}") { ${fields} } }`, variables)).dataset;
const errorOf = async (fields) => (await server.send(`{ dataset(name: "${name}") { ${fields} } }`)).errors[0];
const keysOf = ({ nodes }) => nodes.map(({ key }) => key);

// Learners 1 to 40 take both courses. In the second, 31 to 40 never log in, and so tie; 1 and 2 have left.
beforeAll(async () => {
  const past = courseTables({ key: 'AAA-2013J' });
  past.studentVle.push({ id_student: 60, id_site: 'AAA-2013J-quiz', date: 69, sum_click: 3e9 });
  const running = courseTables({ key: 'AAA-2014J', learners: 40, until: 35, outcomeOf: () => '' });
  running.studentVle = running.studentVle.filter(({ id_student }) => id_student <= 30);
  running.studentInfo[4].age_band = '35-55';
  for (const row of running.studentRegistration.slice(0, 2)) row.date_unregistration = 20;
  name = await app.importOulad(joinTables(past, running));

  otherModel = await app.train({ dataset: name, seed: 2 });
  await app.predict({ model: otherModel, days: [14] });
  model = await app.train({ dataset: name });
  await app.predict({ model, days: [14, 28] });
});

/** Every enrollment of a ranking, fetched in pages of `size`. `between` runs after the first. */
async function ranking(size, { within = 'course(key: "AAA-2014J")', order = 'RISK', between } = {}) {
  const fields = `enrollments(first: $size, after: $after, orderBy: ${order}) {
    totalCount pageInfo { hasNextPage hasPreviousPage endCursor } nodes { id learner { key } prediction { risk day } } }`;
  const all = [];
  for (let after = null, more = true; more;) {
    const data = await ask(within ? `${within} { ${fields} }` : fields, '($size: Int, $after: String)', {
      size,
      after,
    });
    const { nodes, pageInfo, totalCount } = (data.course ?? data).enrollments;
    expect(pageInfo.hasPreviousPage).toBe(all.length > 0);
    if (all.length === 0) await between?.();
    all.push(...nodes);
    expect(pageInfo.hasNextPage).toBe(all.length < totalCount);
    [after, more] = [pageInfo.endCursor, pageInfo.hasNextPage];
  }
  return all;
}

describe('case 14: pages', () => {
  it('take their size from a literal, a variable or the default', async () => {
    const data = await ask(
      'a: learners(first: 3) { nodes { key } } b: learners(first: $n) { nodes { key } } c: learners { nodes { key } }',
      '($n: Int)',
      { n: 3 },
    );
    expect([keysOf(data.a), keysOf(data.b), data.c.nodes.length]).toEqual([
      ['1', '10', '11'],
      ['1', '10', '11'],
      50,
    ]);
  });

  it.each(['learners', 'learners(search: "1"', 'courses', 'enrollments', 'enrollments(orderBy: RISK'])(
    'of size 0 are empty, and say that more follows: %s',
    async (field) => {
      const call = field.includes('(') ? `${field}, first: 0)` : `${field}(first: 0)`;
      const { page } = await ask(`page: ${call} { edges { cursor } pageInfo { hasNextPage endCursor } }`);
      expect(page).toEqual({ edges: [], pageInfo: { hasNextPage: true, endCursor: null } });
    },
  );

  it('give each learner once through tied risks, highest first, ties by key, the unscored last', async () => {
    const whole = await ranking(40);
    const risks = whole.slice(0, -2).map(({ prediction }) => prediction.risk);
    expect(risks).toEqual(risks.toSorted((a, b) => b - a));
    const silent = whole.filter(({ learner }) => Number(learner.key) > 30);
    expect(new Set(silent.map(({ prediction }) => prediction.risk)).size).toBe(1);
    expect(silent.map(({ learner }) => Number(learner.key))).toEqual([
      31, 32, 33, 34, 35, 36, 37, 38, 39, 40,
    ]);
    expect(whole.slice(-2)).toMatchObject([
      { learner: { key: '1' }, prediction: null },
      { learner: { key: '2' }, prediction: null },
    ]);
    for (const size of [1, 7]) expect(await ranking(size)).toEqual(whole);
  });

  it.each(['RISK', 'LEARNER'])('run across courses, by %s', async (order) => {
    const whole = await ranking(100, { within: '', order });
    expect(new Set(whole.map(({ id }) => id)).size).toBe(100);
    expect(await ranking(9, { within: '', order })).toEqual(whole);
  });

  it('run through learners and courses', async () => {
    const first = await ask(
      'learners(first: 59) { pageInfo { endCursor } } courses(first: 1) { pageInfo { endCursor } }',
    );
    const rest = (list) =>
      `${list}(after: "${first[list].pageInfo.endCursor}") { totalCount nodes { key } pageInfo { hasNextPage } }`;
    expect(await ask(rest('learners') + rest('courses'))).toEqual({
      learners: { totalCount: 60, nodes: [{ key: '9' }], pageInfo: { hasNextPage: false } },
      courses: { totalCount: 2, nodes: [{ key: 'AAA-2014J' }], pageInfo: { hasNextPage: false } },
    });
  });

  it('hold a count above 2^31 as a plain number', async () => {
    const { counts, learner } = await ask(
      'counts { events learners } learner(key: "60") { enrollments { events registeredDay } }',
    );
    expect(Math.floor(counts.events / 1e9)).toBe(3);
    expect(learner.enrollments).toEqual([{ events: expect.any(Number), registeredDay: -30 }]);
    expect(learner.enrollments[0].events).toBeGreaterThan(3e9);
  });

  it.each([
    ['learners(first: -1)', 'BAD_USER_INPUT'],
    ['courses(first: 10001)', 'LIMIT_EXCEEDED'],
    ['enrollments(after: "nonsense")', 'BAD_USER_INPUT'],
  ])('refuse %s', async (call, code) => {
    expect((await errorOf(`${call} { totalCount }`)).extensions).toEqual({ code });
  });
});

describe('case 15: batching', () => {
  it('answers c, missing, a, c in that order', async () => {
    const data = await ask(
      ['3', 'missing', '1', '3'].map((key, index) => `l${index}: learner(key: "${key}") { key }`).join(' '),
    );
    expect(Object.values(data)).toEqual([{ key: '3' }, null, { key: '1' }, { key: '3' }]);
  });

  it('gives each alias its own model and day', async () => {
    const fields = '{ model { id } day risk }';
    const { learner } = await ask(`learner(key: "60") { enrollments {
      a: prediction ${fields} b: prediction(model: "${otherModel}") ${fields} c: prediction(day: 14) ${fields} } }`);
    const [{ a, b, c }] = learner.enrollments;
    expect([a, b, c]).toMatchObject([
      { model: { id: model }, day: 28 },
      { model: { id: otherModel }, day: 14 },
      { model: { id: model }, day: 14 },
    ]);
    expect(new Set([a.risk, b.risk, c.risk]).size).toBe(3);
  });

  it('sends no more queries for a larger page', async () => {
    const queriesFor = async (size) => {
      const before = app.database.queryCount;
      await ask(`enrollments(first: ${size}, orderBy: RISK) { nodes {
        embedding activity { events } submissions { score } predictions { risk model { id } } course { key activity { events } }
        learner { attributes { name } enrollments { course { key } prediction { risk } } } } }`);
      return app.database.queryCount - before;
    };
    await queriesFor(100);
    expect(await queriesFor(100)).toBeLessThanOrEqual(await queriesFor(3));
  });
});

describe('learners', () => {
  it('are found by part of a key, or by their keys, and never from another dataset', async () => {
    await app.importOulad({ studentInfo: [{}, { id_student: 555 }] });
    expect(keysOf((await ask('learners(search: " 55 ") { nodes { key } }')).learners)).toEqual(['55']);
    expect(keysOf((await ask('learners(keys: ["7", "x", "12", "7"]) { nodes { key } }')).learners)).toEqual([
      '12',
      '7',
    ]);
    expect((await ask(`learners(search: "' OR 1=1 //") { totalCount }`)).learners.totalCount).toBe(0);
  });

  it("have their latest enrollment's attributes, while each enrollment keeps its own", async () => {
    const { learner } = await ask(
      'learner(key: "5") { attributes { name value } enrollments { attributes { name value } } }',
    );
    const ages = [learner, ...learner.enrollments].map(
      ({ attributes }) => attributes.find((each) => each.name === 'age_band').value,
    );
    expect(ages).toEqual(['35-55', '0-35', '35-55']);
  });

  it('have activity that adds up to their events, and to their course', async () => {
    const { course } = await ask(
      'course(key: "AAA-2014J") { activity { day events } enrollments { nodes { events activity(step: 1) { events } } } }',
    );
    const total = (items) => items.reduce((sum, { events }) => sum + events, 0);
    expect(course.activity.map(({ day }) => day)).toEqual([0, 7, 14, 21, 28]);
    expect(total(course.activity)).toBe(total(course.enrollments.nodes));
    for (const { events, activity } of course.enrollments.nodes) expect(total(activity)).toBe(events);
  });
});

describe('embeddings', () => {
  const embeddingOf = async (learner, args = '') =>
    (await ask(`course(key: "AAA-2014J") { enrollment(learner: "${learner}") { embedding${args} } }`)).course
      .enrollment.embedding;

  it('case 2: are finite for a learner with no events', async () => {
    expect((await embeddingOf('35')).filter(Number.isFinite)).toHaveLength(12);
  });

  it('are computed for an earlier day as they would have been stored', async () => {
    const stored = await embeddingOf('5', `(model: "${otherModel}")`);
    await app.predict({ model: otherModel, days: [21] });
    const computed = await embeddingOf('5', `(model: "${otherModel}", day: 14)`);
    computed.forEach((value, index) => expect(value).toBeCloseTo(stored[index], 5));
    expect(await embeddingOf('5', `(model: "${otherModel}")`)).not.toEqual(stored);
  });

  it("are a learner's latest, null once they have left, and refused past the end of the data", async () => {
    expect((await ask('learner(key: "5") { embedding }')).learner.embedding).toEqual(await embeddingOf('5'));
    expect(await embeddingOf('1')).toBeNull();
    expect(
      (await errorOf('course(key: "AAA-2014J") { enrollment(learner: "5") { embedding(day: 36) } }')).message,
    ).toContain('ends at day 35');
  });
});

it('fetches any object again by its id, and nothing by a wrong one', async () => {
  const data = await ask(
    'id models { id } jobs { id } course(key: "AAA-2014J") { id enrollment(learner: "5") { id learner { id } } }',
  );
  const { enrollment } = data.course;
  const ids = {
    Dataset: data.id,
    Model: data.models[0].id,
    Job: data.jobs[0].id,
    Course: data.course.id,
    Enrollment: enrollment.id,
    Learner: enrollment.learner.id,
  };
  const node = async (id) =>
    (await server.data('query ($id: ID!) { node(id: $id) { __typename id } }', { id })).node;
  for (const [__typename, id] of Object.entries(ids)) expect(await node(id)).toEqual({ __typename, id });
  for (const id of ['', 'model-0', 'W10', btoa('["Learner"]')]) expect(await node(id)).toBeNull();
});

it('refuses to rank by a day that was not scored, and names those that were', async () => {
  expect((await errorOf('enrollments(orderBy: RISK, day: 20) { totalCount }')).message).toMatch(
    /day 20\..*: 14, 28\.$/,
  );
});

it('names a model that does not exist', async () => {
  expect(await errorOf('learner(key: "5") { embedding(model: "nope") }')).toMatchObject({
    extensions: { code: 'NOT_FOUND' },
  });
});

describe('case 15: after a write', () => {
  it('a cursor keeps to the scoring that it began in, and a new list shows the new one', async () => {
    const before = await ranking(40);
    expect(await ranking(10, { between: () => app.predict({ model, courses: 'AAA-2014J' }) })).toEqual(
      before,
    );
    expect((await ranking(40))[0].prediction.day).toBe(35);
  });

  it('an import shows at once', async () => {
    await app.importOulad(
      courseTables({ key: 'AAA-2014J', learners: 1, firstLearner: 99, until: 42, outcomeOf: () => '' }),
      name,
    );
    expect(
      (
        await ask(
          'course(key: "AAA-2014J") { enrollments { totalCount } enrollment(learner: "99") { unscoredReason } }',
        )
      ).course,
    ).toEqual({
      enrollments: { totalCount: 41 },
      enrollment: { unscoredReason: 'IMPORTED_LATER' },
    });
  });
});
