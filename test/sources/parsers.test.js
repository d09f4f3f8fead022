import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { ACTIVITY_TYPES, activityTypeOf } from '../../src/domain/activity-types.ts';
import { UserError } from '../../src/domain/errors.ts';
import { readDate } from '../../src/sources/date-spellings.ts';
import { Directory } from '../../src/sources/exports/directory.ts';
import { linkPeople } from '../../src/sources/exports/linking.ts';
import { parseMapping } from '../../src/sources/mapping.ts';
import { Stage } from '../../src/sources/stage.ts';
import { readTimes } from '../../src/sources/times.ts';
import { contentOf, importInto, lines, LOG_HEADER, logRow } from '../support/exports.js';
import { newFolder } from '../support/scratch.js';

const minutes = fc
  .integer({ min: Date.UTC(2002, 0) / 60_000, max: Date.UTC(2024, 0) / 60_000 })
  .map((minute) => new Date(minute * 60_000));
const shown = (time, language, options) => time.toLocaleString(language, { timeZone: 'UTC', ...options });
const iso = (time) => time.toISOString().slice(0, 19).replace('T', ' ');

function timesOf(texts, clock = {}) {
  return Stage.with(newFolder(), async (stage) => {
    await stage.load(
      'cells',
      { text: 'VARCHAR', row: 'INTEGER' },
      texts.map((text, index) => ({ text, row: index + 1 })),
    );
    await readTimes(stage, 'f.csv', 'cells', { home: 'UTC', written: 'UTC', ...clock });
    const rows = await stage.rows(
      'SELECT moment::VARCHAR AS moment FROM cells LEFT JOIN times USING (text) ORDER BY row',
    );
    return rows.map(({ moment }) => moment);
  });
}

describe('dates and times', () => {
  it('reads a date with the name of its month in eight languages', () => {
    const language = fc.constantFrom('en-US', 'en-GB', 'es', 'pt', 'fr', 'de', 'it', 'ca', 'nl');
    fc.assert(
      fc.property(minutes, language, fc.constantFrom('long', 'full'), (time, tongue, dateStyle) => {
        const date = iso(time).slice(0, 10);
        expect(readDate(shown(time, tongue, { dateStyle }))).toEqual({
          'day-first': date,
          'month-first': date,
        });
      }),
      { numRuns: 300 },
    );
  });

  it('reads every spelling of a time back', async () => {
    const spellings = [
      (time) => time.toISOString(),
      (time) => shown(time, 'en-GB', { dateStyle: 'short', timeStyle: 'medium' }),
      (time) => shown(time, 'de', { dateStyle: 'short', timeStyle: 'short' }),
      (time) => shown(time, 'en-US', { dateStyle: 'medium', timeStyle: 'short' }),
      (time) => shown(time, 'en-US', { dateStyle: 'full', timeStyle: 'short' }),
      (time) => `${iso(new Date(time.getTime() + 330 * 60_000))}+05:30`,
      (time) => `${iso(new Date(time.getTime() - 600 * 60_000))} -1000`,
      (time) => `${iso(new Date(time.getTime() + 600 * 60_000))}+10`,
      (time) => String(time.getTime()),
      (time) => String(time.getTime() / 1000),
      (time) => String(time.getTime() / 86_400_000 + 25_569),
    ];
    const times = fc.sample(minutes, 60);
    const read = await timesOf(spellings.flatMap((spell) => times.map(spell)));
    expect(read).toEqual(spellings.flatMap(() => times.map(iso)));
  });

  it('makes no time of other text, and never fails on it', async () => {
    const texts = [
      ...fc.sample(fc.string({ unit: 'grapheme' }), 200),
      '31/02/2024',
      '2024-01-15 25:00',
      '3 Dec, 14:10',
      '1.5',
    ];
    expect(new Set(await timesOf(texts))).toEqual(new Set([null]));
  });

  it('takes one order of day and month for a file, from its rows or the user', async () => {
    const unclear = '5/04/26, 09:15';
    expect(await timesOf([unclear, '25/12/26, 21:08:03'])).toEqual([
      '2026-04-05 09:15:00',
      '2026-12-25 21:08:03',
    ]);
    expect(await timesOf([unclear, '12/25/26, 21:08:03'])).toEqual([
      '2026-05-04 09:15:00',
      '2026-12-25 21:08:03',
    ]);
    expect(await timesOf([unclear], { dateOrder: 'month-first' })).toEqual(['2026-05-04 09:15:00']);
    await expect(timesOf([unclear])).rejects.toThrow(/row 1 of f.csv.*--date-order/);
    await expect(timesOf(['25/12/26', '12/25/26'])).rejects.toThrow(
      /day first in row 1.*month first in row 2/,
    );
  });

  it('moves times to the home zone, and leaves dates', async () => {
    const clock = { home: 'Europe/Madrid', written: 'America/New_York' };
    expect(await timesOf(['2024-07-01 20:00', '2024-01-01T23:30Z', '2024-07-01'], clock)).toEqual([
      '2024-07-02 02:00:00',
      '2024-01-02 00:30:00',
      '2024-07-01 00:00:00',
    ]);
  });
});

describe('a mapping', () => {
  it('keeps its text as written', () => {
    fc.assert(
      fc.property(fc.stringMatching(/^\S(.*\S)?$/), fc.stringMatching(/^0\d{1,5}$/), (course, id) => {
        expect(parseMapping(`${stringify({ courses: [{ course }] })}    id: ${id}`, 'm').courses).toEqual([
          { course, id },
        ]);
      }),
    );
  });

  it('is read or refused with a cause, whatever it holds', () => {
    const pieces = fc.constantFrom(
      'courses',
      'files',
      'passMark',
      ': ',
      '\n',
      '  ',
      '- ',
      '[',
      '{',
      '}',
      '*a',
      '&a ',
      '5',
      'start',
    );
    fc.assert(
      fc.property(fc.oneof(fc.string(), fc.string({ unit: pieces })), (text) => {
        try {
          parseMapping(text, 'm');
        } catch (error) {
          expect(error).toBeInstanceOf(UserError);
        }
      }),
      { numRuns: 500 },
    );
  });
});

it('gives each word of the vocabulary its own type', () => {
  expect(ACTIVITY_TYPES.map(activityTypeOf)).toEqual(ACTIVITY_TYPES);
  expect(
    ['oucontent', 'forumng', 'post_viewed', 'assign', 'h5pactivity', 'ponder'].map(activityTypeOf),
  ).toEqual([...['content', 'forum', 'forum', 'assignment', 'quiz', null]]);
});

it("links a log's users to the right students or to none, and to all whose name is their own", () => {
  const person = fc.record({
    name: fc.constantFrom('Aa One', 'Bb Two', 'Cc Three', 'Dd Four'),
    courses: fc.subarray(['X', 'Y', 'Z'], { minLength: 1 }),
    isSilent: fc.boolean(),
  });
  const nobody = { id: null, email: null, user: null, isStaff: false, isTwice: false };
  fc.assert(
    fc.property(fc.array(person, { maxLength: 6 }), (people) => {
      const mentions = people.flatMap(({ name, courses, isSilent }, index) =>
        courses.flatMap((course) => [
          { ...nobody, course, name, id: `s${index}`, defines: true, index },
          ...(isSilent
            ? []
            : [
                {
                  ...nobody,
                  course,
                  name: name.split(' ').reverse().join(', ').toUpperCase(),
                  user: `${index}`,
                  defines: false,
                  index,
                },
              ]),
        ]),
      );
      linkPeople(mentions, [], new Directory('test', [], [])).forEach(({ key }, position) => {
        const { index } = mentions[position];
        const { name, courses } = people[index];
        const isAloneIn = (course) =>
          people.filter((other) => other.name === name && other.courses.includes(course)).length === 1;
        expect(key).toBe(mentions[position].defines || courses.some(isAloneIn) ? `s${index}` : null);
      });
    }),
    { numRuns: 300 },
  );
});

it('counts each row of a log once, as an event or as skipped, whatever its description', async () => {
  const sentence = fc.oneof(
    fc.string().map((text) => text.replaceAll('"', '')),
    fc
      .tuple(
        fc.integer({ min: -1, max: 14 }),
        fc.constantFrom(
          "viewed the course with id '5'.",
          "viewed the 'page' activity with course module id '7'.",
          "updated the completion state for the course module with id '7' for the user with id '11'.",
          "did something new in the course with id '5'.",
          "has created the post with id '1' in the discussion with id '2' in the forum with course module id '8'.",
          'has logged in.',
        ),
      )
      .map(([user, deed]) => `The user with id '${user}' ${deed}`),
    fc.constant('User viewed their submission inbox at course: 5'),
  );
  const rows = fc
    .sample(sentence, 400)
    .map((text, index) =>
      logRow(`15/01/24, 09:${10 + (index % 40)}`, `Nn ${/id '(\d+)/.exec(text)?.[1] ?? 3}`, text),
    );
  const read = await importInto(null, { 'log.csv': lines(LOG_HEADER, rows) });
  const counts = Object.values(contentOf(read)[5].learners).flatMap(({ events }) =>
    events.map((event) => Number(event.split('x').at(-1))),
  );
  const [{ rows: total, skipped }] = read.files;
  expect(total).toBe(400);
  expect(counts.length).toBeGreaterThan(50);
  expect([...counts, ...skipped.map((each) => each.rows)].reduce((a, b) => a + b)).toBe(400);
});
