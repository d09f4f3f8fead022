import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { asCaliper, asOpenEdx, asXapi, courseKeyOf } from '../../scripts/bench/simulated-deeds.ts';
import { dateOfDay } from '../../src/domain/calendar.ts';
import { dayOf } from '../../src/domain/event-log.ts';
import { importInto, lines, LOG_HEADER, logRow } from '../support/exports.js';
import { eventsOf } from '../support/records.js';
import { arbitraryHistory, deedsOf, jsonLines } from '../support/statements.js';

const FORMATS = { edx: asOpenEdx, xapi: asXapi, caliper: asCaliper };
const KINDS = {
  read: 'content',
  play: 'video',
  pause: 'video',
  answer: 'submission',
  begin: 'post',
  reply: 'post',
};
const dateOf = (time) => new Date(time).toISOString().slice(0, 10);

function totals(entries) {
  const sums = {};
  for (const [key, value] of entries) if (value > 0) sums[key] = (sums[key] ?? 0) + value;
  return sums;
}

function factsOf({ courses }) {
  const each = (entriesOf) =>
    totals(
      courses.flatMap((course) =>
        course.enrollments.flatMap((record) =>
          entriesOf(record, course).map(([day, what, value]) => [
            `${record.learner.replace('moodle-', '')} ${dateOfDay(course, day)} ${what}`,
            value,
          ]),
        ),
      ),
    );
  return {
    activity: each(({ log }, { kinds }) =>
      eventsOf(log).map(({ time, kind, count }) => [dayOf(time), kinds[kind], count]),
    ),
    watched: each(({ log }) => eventsOf(log).map(({ time, seconds }) => [dayOf(time), 'seconds', seconds])),
    marks: each(({ submissions }) =>
      submissions.map(({ day, assessment, score }) => [day, assessment.split('/').at(-1), score + 1]),
    ),
    ties: each(({ ties }) => ties.map(({ day, to, weight }) => [day, to, weight])),
  };
}

/** The same, worked out from the deeds alone. */
function expectedOf(given) {
  const deeds = given.toSorted((a, b) => a.time - b.time);
  const byId = new Map(deeds.map((deed) => [deed.id, deed]));
  const keyOf = ({ learner, time }, what) => `${learner} ${dateOf(time)} ${what}`;
  const of = (act) => deeds.filter((deed) => deed.act === act);
  return {
    activity: totals(deeds.map((deed) => [keyOf(deed, KINDS[deed.act]), 1])),
    watched: totals(
      of('pause').map((deed) => [keyOf(deed, 'seconds'), deed.value - byId.get(deed.id - 1).value]),
    ),
    marks: Object.fromEntries(
      of('answer').map((deed) => [keyOf(deed, `quiz${deed.item}`), 10 * deed.value + 1]),
    ),
    ties: totals(
      of('reply').map((deed) => [
        keyOf(deed, byId.get(deed.item).learner),
        Number(byId.get(deed.item).learner !== deed.learner),
      ]),
    ),
  };
}

function asMoodle({ id, act, learner, course, time, item }) {
  const module = (offset) => `course module id '${offset + item}'`;
  const forum = `in the forum with course module id '${course + 1}'`;
  const [deed, context] = {
    read: [`viewed the 'page' activity with ${module(1000)}`, 'Page: Notes'],
    play: [`viewed the 'url' activity with ${module(2000)}`, 'URL: Video'],
    pause: [`viewed the 'url' activity with ${module(2000)}`, 'URL: Video'],
    answer: [`has submitted the attempt with id '${id}' for the quiz with ${module(3000)}`, 'Quiz: Test'],
    begin: [`has created the discussion with id '${id}' ${forum}`, 'Forum: Talk'],
    reply: [
      `has created the post with id '${id}' in the discussion with id '${item}' ${forum}`,
      'Forum: Talk',
    ],
  }[act];
  const when = new Date(time).toISOString().replace('T', ' ').slice(0, 19);
  return logRow(when, `Learner ${'abcdef'[learner % 6]}`, `The user with id '${learner}' ${deed}.`, {
    context,
  });
}

it('gives one course the same daily activity from Moodle, Open edX, xAPI, Caliper and CSV', async () => {
  const deeds = deedsOf(1, 400).filter(({ course }) => course === 0);
  const course = courseKeyOf(0);
  const written = {
    ...Object.fromEntries(
      Object.entries(FORMATS).map(([name, write]) => [name, { 'log.json': jsonLines(deeds.flatMap(write)) }]),
    ),
    moodle: {
      'logs.csv': lines(LOG_HEADER, deeds.map(asMoodle)),
      'mapping.yaml': `files: { logs.csv: { course: "${course}" } }`,
    },
    csv: {
      'events.csv': lines(
        'learner,course,time,activity',
        deeds.map(({ learner, time, act }) =>
          [learner, course, new Date(time).toISOString(), KINDS[act]].join(),
        ),
      ),
    },
  };
  const { activity } = expectedOf(deeds);
  expect(Object.keys(activity).length).toBeGreaterThan(50);
  for (const [name, files] of Object.entries(written))
    expect(factsOf(await importInto(null, files)).activity, name).toEqual(activity);
});

it.each(Object.keys(FORMATS))(
  'reads %s in any order, and from overlapping files, as what was done',
  async (name) => {
    await fc.assert(
      fc.asyncProperty(arbitraryHistory, async ({ deeds, begin, end }) => {
        const write = (some) => jsonLines(some.flatMap(FORMATS[name]));
        const read = await importInto(null, {
          'a.log': write(deeds.slice(0, end)),
          'b.log': write(deeds.slice(begin)),
        });
        expect(factsOf(read)).toEqual(expectedOf(deeds));
      }),
      { numRuns: 2 },
    );
  },
);

it.each([
  [
    'edx',
    (records) =>
      records
        .map(
          (record) => `2025-09-15 10:00:00,000 INFO 7 [tracking] logger.py:41 - ${JSON.stringify(record)}\n`,
        )
        .join(''),
  ],
  [
    'xapi',
    (statements) =>
      JSON.stringify(
        { more: '/next?a="statements":[', about: [{ a: [] }], statements, after: [{}] },
        null,
        1,
      ),
  ],
  ['caliper', (data) => jsonLines(data.map((event) => ({ sensor: 'one', data: [event] })))],
])('reads %s in each form that it is saved in', async (name, inOwnForm) => {
  const forms = [
    ['crlf.jsonl', (records) => `\uFEFF\r\n${jsonLines(records).replaceAll('\n', '\r\n \r\n')}`],
    ['array.json', (records) => `\uFEFF${JSON.stringify(records)}`],
    ['pretty.json', (records) => JSON.stringify(records, null, 2).replaceAll('\n', '\r\n')],
    ['one-a-line.json', (records) => `[${records.map((record) => JSON.stringify(record)).join(',\n')}]`],
    ['pretty-each.txt', (records) => records.map((record) => JSON.stringify(record, null, '\t')).join('\n')],
    ['unicode.json', (records) => Buffer.from(`\uFEFF${jsonLines(records)}`, 'utf16le')],
    ['rotated.log-20250915.gz', (records) => gzipSync(jsonLines(records).trimEnd())],
    ['own.json', inOwnForm],
  ];
  const deeds = deedsOf(2);
  const share = (index) => deeds.filter(({ id }) => id % forms.length === index).flatMap(FORMATS[name]);
  const read = await importInto(null, {
    ...Object.fromEntries(forms.map(([file, save], index) => [file, save(share(index))])),
    'z-empty.json': '{"statements": [], "more": ""}',
  });
  expect(read.files.flatMap(({ skipped }) => skipped)).toEqual([]);
  expect(factsOf(read)).toEqual(expectedOf(deeds));
});

it('changes nothing when part of a log without ids comes again', async () => {
  const records = deedsOf(4).flatMap(asOpenEdx);
  const first = await importInto(null, { 'a.log': jsonLines(records) });
  expect((await importInto(first, { 'b.log': jsonLines(records.slice(31, 90)) })).courses).toEqual(
    first.courses,
  );
});

it('keeps what is whole of an array that is cut off', async () => {
  const text = JSON.stringify(deedsOf(3, 10).flatMap(asXapi));
  const { files } = await importInto(null, { 'cut.json': text.slice(0, -40) });
  expect(files[0]).toMatchObject({
    rows: 10,
    skipped: [{ reason: 'the line is not one whole JSON object', firstRows: [10] }],
  });
});
