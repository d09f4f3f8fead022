import { expect, it } from 'vitest';
import { contentOf, importInto, lines } from '../support/exports.js';
import { skippedLinesOf, watchingOf } from '../support/statements.js';

const SITE = 'https://learn.example.edu';
const GROUP = `${SITE}/sections/1`;
const user = (number) => `${SITE}/users/${number}`;
const envelope = (...events) =>
  JSON.stringify({
    dataVersion: 'http://purl.imsglobal.org/ctx/caliper/v1p1',
    data: events.map((event, index) => ({ id: `urn:uuid:${index}`, ...event })),
  });
const event = (actor, minute, type, action, object, more = {}) => ({
  type,
  actor: user(actor),
  action,
  object,
  eventTime: `2025-03-01T10:${minute}:00.000Z`,
  group: GROUP,
  ...more,
});
const player = (minute, action, currentTime) =>
  event(1, minute, 'MediaEvent', action, `${SITE}/v`, { target: { currentTime } });
const message = (id, more) => ({
  id,
  type: 'Message',
  body: 'My own words',
  isPartOf: { id: 'thread', name: 'My title' },
  ...more,
});

const EVENTS = [
  { id: user(1), type: 'Person', name: 'Some Name' },
  player(10, 'Started', 'PT0S'),
  player(12, 'JumpedTo', 'PT10M'),
  player(13, 'Ended', 'PT11M'),
  event(1, 20, 'MessageEvent', 'Posted', message('m1')),
  event(2, 21, 'MessageEvent', 'Posted', message('m2', { replyTo: 'm1' })),
  event(9, 22, 'MessageEvent', 'Posted', message('m3', { replyTo: 'm1' }), {
    membership: { roles: ['Instructor'] },
  }),
  event(
    9,
    23,
    'GradeEvent',
    'Graded',
    { type: 'Attempt', assignee: user(2), assignable: 'essay' },
    {
      membership: { roles: ['Instructor'] },
      generated: { scoreGiven: 3, maxScore: 4, comment: 'My remark' },
    },
  ),
  event(9, 24, 'Event', 'Deleted', {
    type: 'Membership',
    member: user(2),
    organization: GROUP,
    roles: ['Learner'],
  }),
  event(1, 25, 'Event', 'Pondered', 'essay'),
  event(5, 26, 'SessionEvent', 'LoggedIn', SITE, { group: undefined }),
];

it('reads an envelope, with entities in place or by their IRIs', async () => {
  const read = await importInto(null, { 'a.json': envelope(...EVENTS) });
  const { learners } = contentOf(read)[GROUP];
  expect(Object.keys(learners)).toEqual([user(1), user(2)]);
  expect(learners[user(1)].events).toContain('0 Pondered essay x1');
  expect(learners[user(2)]).toMatchObject({
    events: ['0 post thread x1'],
    submissions: [{ assessment: 'essay', score: 75 }],
    ties: [{ to: user(1), layer: 'forum' }],
    withdrawnDay: 0,
  });
  expect(watchingOf(read, user(1))).toEqual([[`${SITE}/v`, 60, 60]]);
  expect(skippedLinesOf(read, 'a.json')).toEqual({
    'it describes an entity, and is no event': [1],
    'the person is staff': [7],
    'it names no course, and nothing else puts the person in one': [11],
  });
  expect(JSON.stringify(read)).not.toMatch(/My |Some Name/);
});

it('finds a roster’s student by the number that ends an IRI', async () => {
  const read = await importInto(null, {
    'a.json': envelope(...EVENTS),
    'roster.csv': lines('student number,course', `1,${GROUP}`, `3,${GROUP}`),
  });
  expect(read.courses[0].enrollments.map(({ learner, log }) => [learner, log.time.length > 0])).toEqual([
    ['1', true],
    ['3', false],
  ]);

  const forgotten = {
    ...read,
    courses: [{ ...read.courses[0], enrollments: read.courses[0].enrollments.slice(1) }],
  };
  const viewed = (actor) => event(actor, 30, 'ViewEvent', 'Viewed', 'essay', { group: 'next' });
  const later = await importInto(forgotten, { 'b.json': envelope(viewed(1), viewed(3)) });
  expect(Object.keys(contentOf(later).next.learners)).toEqual(['3']);
});

it('says why a file of entities alone gives nothing', async () => {
  await expect(importInto(null, { 'a.json': envelope(EVENTS[0]) })).rejects.toThrow(
    /describes an entity.*row 1 of a\.json/,
  );
});
