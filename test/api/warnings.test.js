import { readFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { mean, sum } from '../../src/numeric/statistics.ts';
import { cli, cliJson } from '../support/cli.js';
import { courseTables, joinTables } from '../support/oulad.js';
import { newFolder } from '../support/scratch.js';
import { useServer } from '../support/server.js';
import { useServices } from '../support/services.js';

const app = useServices();
const server = useServer(app);

const [COURSE, OTHER] = ['AAA-2013J', 'BBB-2013J'];
const tables = joinTables(
  courseTables({ learners: 60, until: 30 }),
  courseTables({ key: OTHER, learners: 20, until: 30 }),
);
const KEYS = 'nodes { learner { key } }';
let dataset, model, start, history, threshold;

const inCourse = (fields) => `{ dataset(name: "${dataset}") { course(key: "${COURSE}") { ${fields} } } }`;
const course = async (fields) => (await server.data(inCourse(fields))).dataset.course;
const list = async (args, fields = KEYS) => (await course(`enrollments(${args}) { ${fields} }`)).enrollments;
const keysOf = ({ nodes }) => nodes.map(({ learner }) => learner.key);
const keys = async (args) => keysOf(await list(args));
const errorOf = async (query) => (await server.send(query)).errors[0];
const dateOf = (day) => new Date(Date.parse(start) + day * 86_400_000).toISOString().slice(0, 10);
const riskAt = (learner, day) => history.get(learner).find((each) => each.day === day)?.risk;
const newlyAtRisk = (then, now) =>
  [...history.keys()].filter(
    (learner) => riskAt(learner, now) >= threshold && !(riskAt(learner, then) >= threshold),
  );
const recording = (mutation, learner, more = '') =>
  `mutation { done: ${mutation}(input: { dataset: "${dataset}", course: "${COURSE}", learner: "${learner}" ${more} }) {
    id note by at risk day enrollment { lastContactedAt flaggedWrong } } }`;
const record = async (...args) => (await server.data(recording(...args))).done;

beforeAll(async () => {
  tables.studentRegistration[1].date_registration = 16;
  tables.studentRegistration[2].date_unregistration = 16;
  dataset = await app.importOulad(tables);
  model = await app.train({ dataset, settings: { epochs: 10, learningRate: 0.02 } });
  await app.predict({ model, days: [10, 14, 21] });
  const all = await course(
    'start enrollments(first: 99) { nodes { learner { key } predictions { day risk } } }',
  );
  start = all.start;
  history = new Map(all.enrollments.nodes.map(({ learner, predictions }) => [learner.key, predictions]));
  // The risk of the one who registered late, so that they are among the newly at risk.
  threshold = riskAt('2', 21);
});

describe('reasons', () => {
  it('take one call of the worker for a page across courses and days, and none the next time', async () => {
    const perform = vi.spyOn(app.onRequest, 'perform');
    const query = `{ dataset(name: "${dataset}") { enrollments(first: 50) { nodes { predictions {
      reasons(first: 1) { text effect } lowering: reasons(direction: LOWERING) { effect } } } } } }`;
    const data = await server.data(query);
    expect(await server.data(query)).toEqual(data);
    expect(perform).toHaveBeenCalledTimes(1);
    perform.mockRestore();

    const predictions = data.dataset.enrollments.nodes.flatMap((node) => node.predictions);
    const signsOf = (field) =>
      new Set(predictions.flatMap((each) => each[field].map(({ effect }) => Math.sign(effect))));
    expect([signsOf('reasons'), signsOf('lowering')]).toEqual([new Set([1]), new Set([-1])]);
    expect(Math.max(...predictions.map(({ reasons }) => reasons.length))).toBe(1);
  });
});

describe('a shortlist', () => {
  const FIELDS = `totalCount ${KEYS} pageInfo { endCursor } shortlist { size scored threshold recall precision { expected } whyEmpty }`;

  it('is the head of the ranking, in either order, and expects its mean risk', async () => {
    const ranked = await keys('first: 99, orderBy: RISK, day: 14');
    const risks = ranked.flatMap((learner) => riskAt(learner, 14) ?? []);
    const top = await list('orderBy: RISK, day: 14, shortlist: { top: 8 }', FIELDS);
    expect(keysOf(top)).toEqual(ranked.slice(0, 8));
    expect(top.shortlist).toMatchObject({
      size: 8,
      scored: risks.length,
      threshold: risks[7],
      precision: { expected: expect.closeTo(mean(risks.slice(0, 8))) },
      recall: expect.closeTo(sum(risks.slice(0, 8)) / sum(risks)),
    });
    expect(await keys('day: 14, shortlist: { top: 8 }')).toEqual(ranked.slice(0, 8).sort());
  });

  it('is empty, and says why, for a precision that cannot be reached', async () => {
    expect(await list('day: 10, shortlist: { precision: 1 }', FIELDS)).toMatchObject({
      totalCount: 0,
      shortlist: {
        threshold: null,
        precision: null,
        whyEmpty: expect.stringContaining('the highest risk is 0.'),
      },
    });
  });

  it.each([
    ['shortlist: {}', 'exactly one'],
    ['shortlist: { top: 3, recall: 0.5 }', 'exactly one'],
    ['shortlist: { top: 0 }', 'from 1'],
    ['shortlist: { precision: 80 }', 'from 0 to 1'],
    ['newlyAtRisk: {}', 'exactly one'],
    ['newlyAtRisk: { since: "2013-02-30" }', 'not a date'],
    ['newlyAtRisk: { sinceDay: 8 }', 'predict --day 8'],
    ['followUp: { since: "Monday" }', 'not a date'],
  ])('refuses %s', async (args, message) => {
    expect((await errorOf(inCourse(`enrollments(${args}) { totalCount }`))).message).toContain(message);
  });
});

describe('change', () => {
  it('finds the newly at risk from the last scoring on or before a date', async () => {
    const since = (when, more = '') =>
      keys(`first: 99, newlyAtRisk: { ${when}, threshold: ${threshold} } ${more}`);
    expect(newlyAtRisk(14, 21)).toContain('2');
    expect(newlyAtRisk(14, 21)).not.toEqual(newlyAtRisk(0, 21));
    expect(await since(`since: "${dateOf(14)}"`)).toEqual(newlyAtRisk(14, 21));
    expect(await since('sinceDay: 20')).toEqual(newlyAtRisk(14, 21));
    expect(await since(`since: "${dateOf(13)}"`, 'day: 14')).toEqual(newlyAtRisk(10, 14));
    expect(await since(`since: "${dateOf(-30)}"`)).toEqual(newlyAtRisk(0, 21));
    expect(await since(`since: "${dateOf(21)}"`)).toEqual([]);
  });

  it("gives a learner's history, and the course's", async () => {
    const { own, late, scorings } = await course(`
      own: enrollment(learner: "1") { predictions { date change weekly: previous(daysBefore: 8) { day } } }
      late: enrollment(learner: "2") { predictions { day change } }
      scorings { date risks(threshold: ${threshold}) { mean newlyAtRisk } }`);
    expect(own.predictions).toEqual([
      { date: dateOf(10), change: null, weekly: null },
      { date: dateOf(14), change: riskAt('1', 14) - riskAt('1', 10), weekly: null },
      { date: dateOf(21), change: riskAt('1', 21) - riskAt('1', 14), weekly: { day: 10 } },
    ]);
    expect(late.predictions).toEqual([{ day: 21, change: null }]);
    expect(scorings[0].risks.newlyAtRisk).toBeNull();
    expect(scorings[2]).toEqual({
      date: dateOf(21),
      risks: {
        mean: expect.closeTo(mean([...history.keys()].flatMap((learner) => riskAt(learner, 21) ?? []))),
        newlyAtRisk: newlyAtRisk(14, 21).length,
      },
    });
  });
});

describe('follow-ups', () => {
  it('are recorded, filter lists at once, and are undone', async () => {
    const [first, second, third, ...rest] = await keys('orderBy: RISK, first: 5');
    const { revision } = (
      await app.cypher('MATCH (d:Dataset {name: $dataset}) RETURN d.revision AS revision', { dataset })
    )[0];
    expect(await keys('followUp: { contacted: true }')).toEqual([]);
    const recent = await record(
      'recordContact',
      first,
      'note: " Rang. ", by: "Tutor", at: "2013-10-23T00:30+02:00"',
    );
    expect(recent).toMatchObject({
      ...{ note: 'Rang.', by: 'Tutor', at: '2013-10-22T22:30:00.000Z', risk: riskAt(first, 21), day: 21 },
      enrollment: { lastContactedAt: '2013-10-22T22:30:00.000Z', flaggedWrong: false },
    });
    const older = [
      await record('recordContact', first, 'at: "2013-10-02"'),
      await record('recordContact', second, 'at: "2013-10-09"'),
    ];
    const wrong = await record('markFlagWrong', third);

    const filtered = (filter) => keys(`orderBy: RISK, shortlist: { top: 2 }, followUp: { ${filter} }`);
    expect(await filtered('contacted: true')).toEqual([first, second]);
    expect(await filtered('since: "2013-10-22"')).toEqual([first]);
    expect(await filtered('contacted: false, since: "2013-10-22"')).toEqual([second, third]);
    expect(await filtered('flaggedWrong: true')).toEqual([third]);
    expect(await filtered('contacted: false, flaggedWrong: false')).toEqual(rest);
    const elsewhere = `{ dataset(name: "${dataset}") { enrollments(courses: "${OTHER}", followUp: { contacted: true }) { totalCount } } }`;
    expect((await server.data(elsewhere)).dataset.enrollments.totalCount).toBe(0);

    const undo = ({ id }) => `mutation { undoFollowUp(id: "${id}") { lastContactedAt } }`;
    expect((await server.data(undo(recent))).undoFollowUp.lastContactedAt).toBe('2013-10-02T00:00:00.000Z');
    expect((await errorOf(undo(recent))).extensions.code).toBe('NOT_FOUND');
    for (const followUp of [...older, wrong]) await server.data(undo(followUp));
    expect(await filtered('contacted: false, flaggedWrong: false')).toEqual([first, second]);
    expect(
      await app.cypher('MATCH (d:Dataset {name: $dataset}) RETURN d.revision AS revision', { dataset }),
    ).toEqual([{ revision }]);
  });

  it.each([
    ['nobody', '', 'Check the key'],
    ['1', `note: "${'x'.repeat(2001)}"`, 'the limit is 2,000'],
    ['1', 'at: "2999-01-01"', 'in the future'],
    ['1', 'at: "2013-10-02T10:00"', 'with its zone'],
  ])('refuse a wrong one (%#)', async (learner, more, message) => {
    expect((await errorOf(recording('recordContact', learner, more))).message).toContain(message);
  });

  it('take as many queries for a long page as for a short one', async () => {
    const queriesFor = async (first) => {
      const before = app.database.queryCount;
      await server.data(`{ dataset(name: "${dataset}") { enrollments(first: ${first}, orderBy: RISK, followUp: { contacted: false }) {
        nodes { lastContactedAt flaggedWrong followUps { note } prediction { date change } } } } }`);
      return app.database.queryCount - before;
    };
    await queriesFor(80);
    expect(await queriesFor(80)).toBe(await queriesFor(2));
  });

  it('pass between the command line and a running server', async () => {
    const [first, ...rest] = await keys('orderBy: RISK, first: 4, followUp: { contacted: false }');
    const own = await cliJson([
      'follow-up',
      first,
      '--dataset',
      dataset,
      '--course',
      COURSE,
      '--contacted',
      '--note',
      '=1+1',
    ]);
    expect(own.followUps).toMatchObject([{ kind: 'CONTACT', note: '=1+1' }]);
    expect(await keys('followUp: { contacted: true }')).toEqual([first]);

    const out = path.join(newFolder(), 'warnings.csv');
    const { stdout } = await cli([
      'warnings',
      '--dataset',
      dataset,
      '--courses',
      COURSE,
      '--top',
      '3',
      '--not-contacted',
      '--out',
      out,
    ]);
    expect(stdout).toContain(`${COURSE}, day 21 (${dateOf(21)}): 3 of `);
    const { nodes } = await list('orderBy: RISK, first: 4', 'nodes { prediction { reasons { text } } }');
    expect(parse(readFileSync(out), { columns: true })).toMatchObject(
      rest.map((learner, row) => ({
        learner,
        date: dateOf(21),
        reason_1: nodes[row + 1].prediction.reasons[0].text,
      })),
    );
  });
});

it('keeps follow-ups through an import and a scoring, and a cursor to the scoring that it began in', async () => {
  const { id } = await record('markFlagWrong', '1');
  const args = 'shortlist: { top: 9 }';
  const [whole, { pageInfo }] = [await keys(args), await list(`${args}, first: 2`, 'pageInfo { endCursor }')];

  // The first of the list turns out to have left, which takes them out of the next scoring.
  tables.studentRegistration.find((row) => String(row.id_student) === whole[0]).date_unregistration = 22;
  tables.studentVle.find((row) => row.id_student === 1).sum_click += 1;
  await app.importOulad(tables, dataset);
  await app.predict({ model, days: [28] });

  expect(await keys(args)).not.toContain(whole[0]);
  expect(await keys(`${args}, after: "${pageInfo.endCursor}"`)).toEqual(whole.slice(2));
  expect((await course('enrollment(learner: "1") { followUps { id } }')).enrollment.followUps).toContainEqual(
    { id },
  );
});
