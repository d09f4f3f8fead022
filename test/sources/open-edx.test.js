import { expect, it } from 'vitest';
import { contentOf, importInto, lines } from '../support/exports.js';
import { enrollmentsOf, jsonLines, skippedLinesOf, watchingOf } from '../support/statements.js';

const COURSE = 'course-v1:Org+Num+2025';
const event = (user, time, type, details = {}, more = {}) => ({
  username: `user${user}`,
  time: `2025-03-${time}.000000+00:00`,
  event_type: type,
  event_source: 'server',
  context: { course_id: COURSE, user_id: user },
  event: details,
  ip: '192.0.2.7',
  ...more,
});
const inBrowser = (user, time, type, details) =>
  event(user, time, type, typeof details === 'string' ? details : JSON.stringify(details), {
    event_source: 'browser',
  });
const move = (user, day, change) =>
  event(9, `${day}T09:00:00`, `edx.course.enrollment.${change}`, { user_id: user, course_id: COURSE });

it('invents no learner, counts an attempt once, and reports each skip by its line', async () => {
  const log = jsonLines(
    event('', '01T10:00:00', 'seq_next', {}, { username: '' }),
    inBrowser(1, '01T10:00:00', 'play_video', { id: 'i4x-Org-Num-video-ab12', currentTime: 10 }),
    inBrowser(1, '01T10:00:20', 'seek_video', { id: 'ab12', old_time: 30, new_time: 20 }),
    inBrowser(1, '01T10:00:50', 'pause_video', { id: 'ab12', currentTime: 80, duration: 90 }),
    inBrowser(1, '01T10:01:00', 'play_video', { id: 'ab12' }),
    { ...inBrowser(1, '01T10:01:05', 'pause_video', { id: 'ab12', currentTime: 85 }), time: undefined },
    inBrowser(1, '02T10:00:00', 'problem_check', 'input_1=choice_0'),
    event(1, '02T10:00:01', 'problem_check', {
      problem_id: 'p',
      grade: 1,
      max_grade: 4,
      answers: { a: 'my essay' },
    }),
    {
      name: 'edx.made.up',
      timestamp: '2025-03-03T10:00:00Z',
      context: { course_id: COURSE, username: 'user1' },
      data: [],
    },
    event(1, '03T11:00:00', `/courses/${COURSE}/xblock/p/handler/problem_get`),
  );
  const read = await importInto(null, { 'tracking.log': `${log}\n${log.slice(0, 70)}` });
  expect(skippedLinesOf(read, 'tracking.log')).toEqual({
    'nobody was logged in': [1],
    'it has no time': [6],
    'the server logs the same act': [7],
    'a page requested it in the background': [10],
    'the line is not one whole JSON object': [12],
  });
  const { learners } = contentOf(read)[COURSE];
  expect(Object.keys(learners)).toEqual(['1']);
  expect(learners[1].events.filter((each) => !each.endsWith('x0'))).toEqual([
    ...Array(4).fill('0 video ab12 x1'),
    '1 submission p x1',
    '2 edx.made.up x1',
  ]);
  expect(learners[1].submissions).toMatchObject([{ assessment: 'p', day: 1, score: 25 }]);
  expect(watchingOf(read, '1')).toEqual([['ab12', 50, 70]]);
  expect(read.courses[0].resources[0].duration).toBe(90);
  expect(read.files[0].notes.join()).toContain('edx.made.up (1)');
  expect(JSON.stringify(read)).not.toMatch(/192\.0|user1|essay/);
});

it('follows enrollments, replies and staff from one import to the next', async () => {
  const post = (user, day, kind, details) =>
    event(user, `${day}T12:00:00`, `edx.forum.${kind}.created`, details);
  const first = await importInto(null, {
    'a.log': jsonLines(
      post(1, '01', 'thread', { id: 't' }),
      post(9, '01', 'response', { id: 'r9', discussion: { id: 't' }, user_course_roles: ['staff'] }),
      post(2, '02', 'response', { id: 'r', discussion: { id: 't' } }),
      [move(3, '02', 'activated'), move(3, '03', 'deactivated'), move(2, '04', 'deactivated')],
    ),
  });
  expect(enrollmentsOf(first)).toMatchObject({
    2: { withdrawnDay: 3, ties: [{ to: '1', day: 1, weight: 1 }] },
    3: { registeredDay: 1, withdrawnDay: 2 },
  });
  const old = {
    username: 'user1',
    time: '2025-03-08T10:00:00',
    event_source: 'server',
    event_type: `/courses/${COURSE}/info`,
    event: '',
  };
  const second = await importInto(first, {
    'b.log': jsonLines(
      move(3, '07', 'activated'),
      post(3, '08', 'comment', { id: 'c', discussion: { id: 't' }, response: { id: 'r' } }),
      event(9, '08T13:00:00', 'seq_next'),
      old,
    ),
  });
  const { learners } = contentOf(second)[COURSE];
  expect(Object.keys(learners)).toEqual(['1', '2', '3']);
  expect(learners[1].events).toEqual(['0 post t x1', '7 navigation x1']);
  expect(learners[2].withdrawnDay).toBe(3);
  expect(learners[3]).toMatchObject({ registeredDay: 1, withdrawnDay: null, ties: [{ to: '2', day: 7 }] });
});

it('reads profiles, and takes grades for outcomes only once the course is over', async () => {
  const table = (...rows) => lines(rows.map((row) => row.join('\t')));
  const files = {
    'tracking.log': jsonLines(
      [1, 2, 3, 9].flatMap((user) => ['01', '20'].map((day) => event(user, `${day}T10:00:00`, 'seq_next'))),
    ),
    'Org-Num-2025-auth_userprofile-prod-analytics.sql': table(
      ['id', 'user_id', 'name', 'gender', 'goals', 'year_of_birth', 'level_of_education'],
      [71, 1, 'Some Name', 'f', '"to pass', 1990, 'b'],
      [72, 2, '', 'NULL', '', 1111, ''],
      [73, 55, '', 'm', '', 1980, 'm'],
    ),
    'Org-Num-2025-student_courseaccessrole-prod-analytics.sql': table(
      ['user_id', 'course_id', 'role'],
      [9, COURSE, 'staff'],
    ),
    'grades_persistentcoursegrade.csv': lines(
      'course_id,user_id,percent_grade,letter_grade',
      `${COURSE},1,0.87,Pass`,
      `${COURSE},2,0.1,`,
    ),
  };
  const running = await importInto(null, files);
  expect(Object.values(enrollmentsOf(running)).map(({ outcome }) => outcome)).toEqual([null, null, null]);
  expect(running.warnings.join()).toContain('may still change');

  const ended = await importInto(null, {
    ...files,
    'mapping.yaml': `courses: [{ course: "${COURSE}", start: 2025-03-01, end: 2025-03-21 }]`,
  });
  expect(enrollmentsOf(ended)).toMatchObject({
    1: { result: 'passed', grade: 87 },
    2: { result: 'failed', grade: 10 },
    3: { result: null },
  });
  expect(
    ended.learners.map(({ key, name, attributes }) => [
      key,
      name,
      attributes.map((each) => [each.value, each.protected]),
    ]),
  ).toEqual([
    [
      '1',
      null,
      [
        ['f', true],
        ['b', false],
        ['1990', true],
      ],
    ],
    ['2', null, []],
    ['3', null, []],
  ]);
});
