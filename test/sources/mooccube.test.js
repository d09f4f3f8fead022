import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { writeMooccubex } from '../../scripts/bench/simulated-mooccubex.ts';
import { NO_DAY } from '../../src/domain/days.ts';
import { dayOf, resourceUses } from '../../src/domain/event-log.ts';
import { loadJsonLines } from '../../src/sources/lines.ts';
import { listInputFiles } from '../../src/sources/input-files.ts';
import { Stage } from '../../src/sources/stage.ts';
import { linesOf, MOOCCUBEX, only, writeRelease } from '../support/mooccube.js';
import { eventsOf, readFiles } from '../support/records.js';
import { newFolder } from '../support/scratch.js';
import { writeFiles } from '../support/tables.js';

const read = async (files) => readFiles(await writeRelease(files));
const reportOf = ({ files }, name) => files.find((file) => file.name === name);
const story = ({ kinds }, { log }) => eventsOf(log).map(({ time, kind }) => `${dayOf(time)} ${kinds[kind]}`);

describe('MOOCCubeX', () => {
  let reading;
  const whole = () => (reading ??= read(MOOCCUBEX));

  it('stores names only where a mapping asks', async () => {
    const namesOf = ({ learners }) => learners.flatMap(({ name }) => name ?? []);
    expect(namesOf(await whole())).toEqual([]);
    const asked = await read({ ...only('user.json'), 'mapping.yaml': 'store: [names]' });
    expect(namesOf(asked)).toContain('安');
    expect(asked.warnings.join()).not.toContain('mapping');
  });

  it('case 13: no negative time, 90 s covered, dangling references shown, one video', async () => {
    const result = await whole();
    const [first, second, unknown] = result.courses;
    expect([first, second].map(({ resources }) => resources.map(({ key }) => key))).toEqual([
      ['AA', 'Ex_1', 'V_2'],
      ['AA'],
    ]);
    expect(resourceUses(first.enrollments[0].log)).toEqual([
      { resource: 0, events: 3, seconds: 90, covered: 90, firstDay: 2, lastDay: 2 },
    ]);
    expect(resourceUses(second.enrollments[0].log)).toMatchObject([{ covered: 10.5 }]);
    expect(unknown).toMatchObject({ key: 'C_9', catalogued: false, enrollments: [{ learner: 'U_1' }] });
    expect(reportOf(result, 'user.json').notes).toContain(
      '1 enrollment in 1 course that the catalog lacks, all kept.',
    );
    expect(reportOf(result, 'user-video.json')).toMatchObject({
      rows: 5,
      skipped: [{ reason: 'no course lists the video', rows: 1, firstRows: [1] }],
    });
    expect(reportOf(result, 'course-school.txt').skipped).toEqual([
      { reason: 'the course is unknown', rows: 1, firstRows: [2] },
    ]);
  });

  it('reads the catalog, the forum and the exercises, with days from the first registration', async () => {
    const [course] = (await whole()).courses;
    expect(course).toMatchObject({
      start: '2020-01-01',
      end: null,
      observedUntil: 10,
      catalog: {
        about: 'Sets Unions & more, if a < b',
        prerequisites: null,
        fields: ['数学'],
        schools: ['S_1'],
        concepts: ['K_a_b_数学'],
      },
      resources: [{ name: 'Welcome', isVideo: true, listed: true }, { kind: 'exercise', isVideo: false }, {}],
      enrollments: [
        { registeredDay: 0, ties: [{ to: 'U_2', layer: 'reply', day: 5, weight: 1 }] },
        { registeredDay: 1, ties: [{ to: 'U_1', day: 4 }] },
      ],
    });
    expect(course.enrollments.map((each) => story(course, each))).toEqual([
      ['2 video', '2 video', '2 video', '3 comment', '5 reply'],
      ['4 reply', '5 problem_correct'],
    ]);
  });

  it('stores only what is known of a learner, with or without a course', async () => {
    const facts = (await whole()).learners.map(({ attributes }) =>
      attributes.map((each) => Object.values(each)).sort(),
    );
    expect(facts).toEqual([
      [
        ['age', '20', 20, true],
        ['gender', '2', null, true],
        ['school', 'North', null, false],
        ['year_of_birth', '2000', 2000, true],
      ],
      [],
      [['gender', '1', null, true]],
    ]);
  });

  it('lets no absurd time move a course, and keeps the enrollment', async () => {
    const times = [
      '2020-01-01',
      '2020-01-02',
      '2020-01-03',
      '1970-01-01',
      '2024-06-01',
      '9999-01-01',
      'soon',
    ];
    const { courses } = await read({
      'user.json': times.map((time, id) => ({ id, course_order: [1], enroll_time: [time] })),
    });
    expect(courses).toMatchObject([{ start: '2020-01-01', observedUntil: 3 }]);
    expect(courses[0].enrollments.map(({ registeredDay }) => registeredDay)).toEqual([
      0,
      1,
      2,
      null,
      null,
      null,
      null,
    ]);
  });

  it('gives courses without time, and ties from the lists of authors, when no file has a time', async () => {
    const { courses } = await read({
      'user.json': [1, 2].map((id) => ({ id, course_order: [1] })),
      'user-comment.txt': [['U_1', 'Cm_1']],
      'user-reply.txt': [['U_2', 'Rp_1']],
      ...only('course-comment.txt', 'comment-reply.txt'),
    });
    expect(courses).toMatchObject([
      {
        start: null,
        observedUntil: NO_DAY,
        enrollments: [{ ties: [] }, { ties: [{ to: 'U_1', day: null }] }],
      },
    ]);
  });

  it('reads the same from a zip of gzipped files with byte-order marks and CRLF', async () => {
    const saved = Object.entries(MOOCCUBEX).map(([name, records]) => [
      `X/${name}.gz`,
      gzipSync(`\ufeff${linesOf(records).replaceAll('\n', '\r\n')}`),
    ]);
    const folder = await writeFiles({ 'x.zip': zipSync(Object.fromEntries(saved)) });
    expect((await readFiles(`${folder}/x.zip`)).courses).toEqual((await whole()).courses);
  });

  it('reads simulated files without a fault', async () => {
    const folder = newFolder();
    await writeMooccubex(folder, 400, 1, 20);
    const { learners, files } = await readFiles(folder);
    expect(learners).toHaveLength(400);
    expect(
      files.flatMap(({ skipped }) => skipped).filter(({ reason }) => !reason.includes('repeats')),
    ).toEqual([]);
  });
});

it('MOOCCube counts a record once, at its end, and shows only the coverage that it proves', async () => {
  const [early, late] = ['C_course-v1:U+A+1', 'C_course-v1:U+A+2'];
  const record = {
    video_id: 'V_a',
    watching_count: 3,
    video_duration: 351,
    local_watching_time: 107,
    video_progress_time: 133,
    video_start_time: 0,
    video_end_time: 351,
    local_start_time: '2019-02-10 09:00:00',
    local_end_time: '2019-02-20 09:00:00',
  };
  const once = { ...record, course_id: late, video_id: 'V_b', watching_count: 1, video_end_time: 133 };
  const result = await read({
    'user.json': [
      { id: 'U_1', course_order: [late, early], enroll_time: ['2019-02-01 10:00:00', '2018-09-01 10:00:00'] },
    ],
    'course.json': [early, late].map((id) => ({ id, video_order: ['V_a'], display_name: ['First'] })),
    'user_video_act.json': [
      { id: 'U_1', activity: [{ ...record, course_id: early }, { ...record, course_id: late }, once] },
    ],
  });
  expect(result.courses.map(({ enrollments }) => resourceUses(enrollments[0].log))).toEqual([
    [],
    [
      { resource: 0, events: 3, seconds: 107, covered: null, firstDay: 19, lastDay: 19 },
      { resource: 1, events: 1, seconds: 107, covered: 133, firstDay: 19, lastDay: 19 },
    ],
  ]);
  expect(result.courses[1].resources).toMatchObject([
    { name: 'First', duration: 351, listed: true },
    { listed: false },
  ]);
  expect(reportOf(result, 'user_video_act.json')).toMatchObject({ rows: 3, skipped: [{ rows: 1 }] });
});

describe('a bad line', () => {
  const LINES = {
    good: Buffer.from('{"id": "安"}'),
    blank: Buffer.from(''),
    spaces: Buffer.from('  '),
    cut: Buffer.from('{"id": "U_'),
    cutInCharacter: Buffer.from('{"id": "安').subarray(0, -1),
    list: Buffer.from('[1]'),
    nameless: Buffer.from('{"id": ""}'),
  };

  it('is skipped and counted under its true number', async () => {
    const arbitraryFile = fc.tuple(
      fc.array(fc.constantFrom(...Object.keys(LINES)), { maxLength: 5 }),
      fc.constantFrom('\n', '\r\n'),
      fc.boolean(),
    );
    await Stage.with(newFolder(), (stage) =>
      fc.assert(
        fc.asyncProperty(arbitraryFile, async ([some, lineEnd, isAtTop]) => {
          const good = Array(5).fill('good');
          const kinds = isAtTop ? [...some, ...good] : [...good, ...some];
          const bytes = Buffer.concat(kinds.flatMap((kind) => [Buffer.from(lineEnd), LINES[kind]]).slice(1));
          const [input] = await listInputFiles([await writeFiles({ 'a.json': bytes })], stage.folder);
          const table = `t${stage.files.length}`;
          await loadJsonLines(stage, input, table, { fields: { id: 'VARCHAR' }, required: ['id'] });
          const numbersOf = (...wanted) =>
            kinds.flatMap((kind, index) => (wanted.includes(kind) ? index + 1 : []));
          expect((await stage.rows(`FROM ${table} ORDER BY row`)).map(({ row }) => row)).toEqual(
            numbersOf('good'),
          );
          expect(
            stage.files
              .at(-1)
              .skipped.flatMap(({ firstRows }) => firstRows)
              .sort((a, b) => a - b),
          ).toEqual(numbersOf('cut', 'cutInCharacter', 'list', 'nameless'));
        }),
        { numRuns: 25 },
      ),
    );
  });

  const users = linesOf(MOOCCUBEX['user.json']);
  it.each([
    [
      'mostly bad',
      { 'user.json': `${users}a\nb\nc\nd\n` },
      /4 of the 7 rows of user.json .* JSON object, as in row 4/,
    ],
    ['in UTF-16', { 'user.json': Buffer.from(`\ufeff${users}`, 'utf16le') }, /user.json.*UTF-8/],
    ['a gzip that is cut off', { 'user.json.gz': gzipSync(users).subarray(0, -30) }, /user.json.gz/],
    ['empty', { 'user.json': '' }, /user.json is empty/],
    [
      'dated day first',
      { 'user.json': [{ id: 1, course_order: [1], enroll_time: ['31/01/2020'] }] },
      /enroll_time.*row 1/,
    ],
    ['without users', only('course.json', 'course-school.txt'), /entities\/user.json/],
  ])('fails the import of a release that is %s', async (_, files, message) => {
    await expect(read(files)).rejects.toThrow(message);
  });
});
