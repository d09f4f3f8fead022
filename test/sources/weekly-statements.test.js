import { expect, it } from 'vitest';
import { asXapi, courseKeyOf, uuidOf } from '../../scripts/bench/simulated-deeds.ts';
import { contentOf, importInto } from '../support/exports.js';
import { enrollmentsOf, jsonLines, watchingOf } from '../support/statements.js';

const [ADL, VIDEO] = ['http://adlnet.gov/expapi', 'https://w3id.org/xapi/video'];
const COURSE = { id: courseKeyOf(0), definition: { type: `${ADL}/activities/course` } };
const MAPPING = `courses: [{ course: "${COURSE.id}", start: 2025-03-01, end: 2025-03-14 }]`;

const said = (id, learner, day, { act = 'read', item = 1, value = 0, context, ...more } = {}) => {
  const time = Date.parse('2025-03-01T10:00:00Z') + day * 86_400_000 + id * 1000;
  const [plain] = asXapi({ id, act, learner, course: 0, time, item, value });
  return { ...plain, ...more, context: { ...plain.context, ...context } };
};
const moved = (id, learner, day, verb, more) =>
  said(id, learner, day, { verb: { id: `${ADL}/verbs/${verb}` }, object: COURSE, ...more });
const voiding = (id) => ({
  actor: { mbox: 'mailto:admin@example.edu' },
  verb: { id: `${ADL}/verbs/voided` },
  object: { objectType: 'StatementRef', id: uuidOf(id) },
});
const paused = (id, day, segments) =>
  said(id, 'resumes', day, {
    act: 'pause',
    result: { extensions: { [`${VIDEO}/extensions/played-segments`]: segments } },
    context: { registration: uuidOf(1) },
  });
const teacher = (name) => ({ context: { instructor: said(0, name, 0).actor } });
const ofMoodle = {
  context: {
    extensions: {
      'https://xapi.edlm/profiles/edlm-lms/concepts/context-extensions/enrolment-type': 'manual',
    },
  },
};

const WEEKS = [
  [
    moved(1, 'mistaken', 0, 'registered'),
    said(2, 'stray', 0),
    [moved(3, 'early', 1, 'registered'), said(4, 'early', 0)],
    [said(5, 'stays', 0), moved(6, 'stays', 1, 'passed', { result: { score: { scaled: 0.8 } } })],
    moved(7, 'stays', 2, 'unregistered'),
    [said(8, 'leaves', 0), moved(9, 'leaves', 1, 'unregistered'), moved(10, 'leaves', 2, 'registered')],
    [said(11, 'fails', 0), moved(12, 'fails', 1, 'failed')],
    [moved(13, 'never', -100, 'registered'), moved(14, 'never', -90, 'unregistered')],
    [said(15, 'teacher', 0, { act: 'begin', item: 15 }), said(16, 'early', 1, { act: 'reply', item: 15 })],
    said(17, 'peer', 1, { act: 'answer', value: 5 }),
    [said(18, 'suspended', 0), moved(19, 'suspended', 3, 'suspended', ofMoodle)],
    [said(20, 'paused', 0), moved(21, 'paused', 3, 'suspended', ofMoodle)],
    paused(22, 1, '0[.]60'),
    said(30, 'watches', 4, { act: 'play', value: 10 }),
  ],
  [
    said(70, 'watches', 4, { act: 'pause', value: 50 }),
    paused(71, 9, '0[.]60[,]60[.]90'),
    moved(72, 'fails', 9, 'passed'),
    moved(73, 'paused', 9, 'resumed', ofMoodle),
    moved(74, 'suspended', 9, 'failed'),
    [
      said(75, 'early', 13, teacher('teacher')),
      said(76, 'early', 13, teacher('peer')),
      said(77, 'teacher', 13),
    ],
  ],
  [1, 2, 3, 7, 10, 72].map(voiding),
];

it('makes of weekly exports what it makes of one, after voidings and once staff show', async () => {
  const filesOf = (statements) => ({ 'a.jsonl': jsonLines(...statements), 'mapping.yaml': MAPPING });
  let weekly = null;
  for (const week of WEEKS) weekly = await importInto(weekly, filesOf(week));
  expect(contentOf(weekly)).toEqual(contentOf(await importInto(null, filesOf(WEEKS.flat()))));

  const standings = Object.values(enrollmentsOf(weekly)).map((each) => [
    each.learner,
    [each.registeredDay, each.withdrawnDay, each.outcome, each.grade],
  ]);
  const unknown = [null, null, null, null];
  expect(Object.fromEntries(standings)).toEqual({
    stays: [null, null, 'Pass', 80],
    fails: [null, null, 'Fail', null],
    leaves: [null, 1, 'Withdrawn', null],
    suspended: [null, 3, 'Withdrawn', null],
    never: [-100, -90, 'Withdrawn', null],
    ...Object.fromEntries(['early', 'peer', 'paused', 'resumes', 'watches'].map((key) => [key, unknown])),
  });
  expect(watchingOf(weekly, 'watches')[0].slice(1)).toEqual([40, 40]);
  expect(watchingOf(weekly, 'resumes')[0].slice(1)).toEqual([90, 90]);
});
