import { expect, it } from 'vitest';
import { asXapi, courseKeyOf, uuidOf } from '../../scripts/bench/simulated-deeds.ts';
import { keysFor, mboxSums } from '../../src/domain/learner-key.ts';
import { contentOf, importInto, lines } from '../support/exports.js';
import { enrollmentsOf, jsonLines, skippedLinesOf, watchingOf } from '../support/statements.js';

const [ADL, VIDEO] = ['http://adlnet.gov/expapi', 'https://w3id.org/xapi/video'];
const COURSE = { id: courseKeyOf(0), definition: { type: `${ADL}/activities/course` } };
const timeOf = (day, minute = 0) => Date.parse('2025-03-01T10:00:00Z') + day * 86_400_000 + minute * 60_000;
const said = (id, { act = 'read', learner = 1, day = 0, item = 1, value = 0, ...more } = {}) => ({
  ...asXapi({ id, act, learner, course: 0, time: timeOf(day, id), item, value })[0],
  ...more,
});
const voiding = (id) => ({
  actor: { mbox: 'mailto:admin@example.edu' },
  verb: { id: `${ADL}/verbs/voided` },
  object: { objectType: 'StatementRef', id: uuidOf(id).toUpperCase() },
});
const eventsOfLearner = (read, text) => {
  const { learners } = contentOf(read)[COURSE.id];
  return learners[keysFor('test', text).find((key) => key in learners)].events.length;
};

it('knows each kind of actor, counts an id once, and leaves out what is voided', async () => {
  const account = (name, homePage = 'https://learn.example.edu') => ({ account: { homePage, name } });
  const [sum, hidden] = ['ana@example.edu', 'bo@example.edu'].map((address) => mboxSums(address)[0]);
  const actors = [
    { ...account('7'), name: 'One Name' },
    { ...account('7', 'http://learn.example.edu/'), name: 'Another Name' },
    account('7', 'https://other.example.org'),
    { mbox: 'mailto:Ana@example.edu', name: 'One Name' },
    { mbox_sha1sum: sum },
    { mbox_sha1sum: hidden },
    { openid: 'https://id.example.org/cy' },
    account('dee@example.edu'),
    { name: 'Nobody Known' },
  ];
  const statements = actors.map((actor, index) => said(index + 1, { actor }));
  const first = await importInto(null, {
    'a.jsonl': jsonLines(statements, statements[0], voiding(20), said(20, { actor: account('8') }), [
      said(21, {
        actor: actors[2],
        verb: { id: 'https://example.edu/verbs/played' },
        object: { id: 'https://example.edu/?q=dee' },
      }),
    ]),
    'logs/2025/03/01/b.jsonl': Buffer.from(
      jsonLines(
        said(22, {
          object: { id: 'date', definition: { type: 'calendar-event', name: { en: 'My Name day' } } },
        }),
        said(23, { object: { ...COURSE, id: 'package' }, verb: { id: `${ADL}/verbs/launched` } }),
        said(24, { learner: 'Zoë' }),
      ),
      'latin1',
    ),
  });
  expect(skippedLinesOf(first, 'b.jsonl')).toEqual({ 'it is not UTF-8': [3] });
  expect(contentOf(first)[COURSE.id].learners[1].events).toEqual([
    '0 content date x1',
    '0 content package x1',
  ]);
  expect(skippedLinesOf(first, 'a.jsonl')).toEqual({
    'its actor has no account, mbox, mbox_sha1sum or openid': [9],
    'it repeats an earlier row': [10],
    'it was voided': [12],
  });
  const people = [
    '7',
    'other.example.org/7',
    'ana@example.edu',
    'bo@example.edu',
    'https://id.example.org/cy',
    'dee@example.edu',
  ];
  expect(people.map((text) => eventsOfLearner(first, text))).toEqual([2, 2, 2, 1, 1, 1]);
  expect(first.courses[0].kinds).toEqual(['content', 'https://example.edu/verbs/played']);
  expect(JSON.stringify(first)).not.toMatch(new RegExp(`@example|Name|/cy|=dee|${sum}|${hidden}`));

  const second = await importInto(first, {
    'b.jsonl': jsonLines(
      said(30, { actor: { mbox_sha1sum: sum } }),
      said(31, { actor: { mbox: 'mailto:bo@example.edu' } }),
      said(32, { actor: actors[2] }),
    ),
  });
  expect(second.courses[0].enrollments).toHaveLength(7);
  expect(people.map((text) => eventsOfLearner(second, text))).toEqual([2, 3, 3, 2, 1, 1]);
});

it('takes back the event, mark, tie or withdrawal of a statement that is voided a week later, for good', async () => {
  const statements = [
    said(1, { act: 'begin', learner: 2 }),
    said(2, { act: 'reply' }),
    said(3, { act: 'begin', verb: { id: `${ADL}/verbs/commented` } }),
    said(4, { act: 'answer', value: 4 }),
    said(5, { act: 'answer', value: 9 }),
    said(6, { day: 1, verb: { id: 'http://id.tincanapi.com/verb/unregistered' }, object: COURSE }),
  ];
  const first = await importInto(null, { 'a.jsonl': jsonLines(statements) });
  expect(enrollmentsOf(first)[1]).toMatchObject({
    withdrawnDay: 1,
    submissions: [{ score: 90 }],
    ties: [{ weight: 2 }],
  });

  const second = await importInto(first, { 'b.jsonl': jsonLines([3, 5, 6, 7].map(voiding)) });
  expect(enrollmentsOf(second)[1]).toMatchObject({
    withdrawnDay: null,
    submissions: [{ score: 40 }],
    ties: [{ weight: 1 }],
  });
  expect(eventsOfLearner(second, '1')).toBe(2);

  const resent = [...statements, said(7)].map((each) => ({
    ...each,
    timestamp: each.timestamp.replace(':00.', ':30.'),
  }));
  expect((await importInto(second, { 'c.jsonl': jsonLines(resent) })).courses).toEqual(second.courses);
});

it('counts each played segment once, though every statement repeats them', async () => {
  const paused = (id, segments) =>
    said(id, { act: 'pause', result: { extensions: { [`${VIDEO}/extensions/played-segments`]: segments } } });
  const read = await importInto(null, {
    'a.jsonl': jsonLines(
      paused(4, '0[.]60[,]30[.]90[,]200[.]150[,]176.4'),
      said(1, { act: 'play' }),
      paused(2, '0[.]20'),
      paused(3, '0[.]60'),
    ),
  });
  expect(watchingOf(read, '1')).toEqual([['https://learn.example.edu/video1', 120, 90]]);
});

it('takes the roster, outcomes, dates and names from beside the statements', async () => {
  const read = await importInto(null, {
    'a.jsonl': jsonLines(
      said(1, { actor: { mbox_sha1sum: mboxSums('ana@example.edu')[0], name: 'Shown Name' } }),
      said(2, { learner: 9, day: 8 }),
      said(3, {
        learner: 'S2',
        day: 8,
        verb: { id: `${ADL}/verbs/passed` },
        object: COURSE,
        result: { score: { scaled: 0.7 } },
      }),
    ),
    'roster.csv': lines('student number,email,outcome', 'S1,ana@example.edu,Fail', 'S2,,', 'S3,,'),
    'mapping.yaml': `{ store: names, timezone: Pacific/Honolulu, courses: [{ course: "${COURSE.id}", start: 2025-02-27, end: 2025-03-10 }] }`,
  });
  expect(contentOf(read)[COURSE.id].learners).toMatchObject({
    S1: { result: 'failed', events: ['2 content https://learn.example.edu/page1 x1'] },
    S2: { result: 'passed', grade: 70, events: [] },
    S3: { result: null },
  });
  expect(read.learners.map(({ name }) => name)).toEqual(['Shown Name', null, null]);
});

it('dates a statement by when it was stored, and invents no time for one without either', async () => {
  const undated = [1, 2].map((id) => said(id, { timestamp: undefined }));
  const timeless = await importInto(null, { 'a.jsonl': jsonLines(undated) });
  expect(timeless.courses[0]).toMatchObject({ start: null, observedUntil: Infinity });
  const mixed = await importInto(null, {
    'a.jsonl': jsonLines(undated[0], { ...undated[1], stored: '2025-03-04T23:30:00-02:00' }),
  });
  expect(mixed.courses[0].start).toBe('2025-03-05');
  expect(skippedLinesOf(mixed, 'a.jsonl')).toEqual({ 'it has no time': [1] });
});
