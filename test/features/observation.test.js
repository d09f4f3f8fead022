import { describe, expect, it } from 'vitest';
import { SECONDS_PER_DAY } from '../../src/domain/event-log.ts';
import { attributeEncoder, fitAttributeColumns } from '../../src/features/attributes.ts';
import { absenceAt, observer } from '../../src/features/observation.ts';
import { courseOf, enrollmentOf, logOf } from '../support/records.js';

function encodeAttributes(attributes, columns) {
  const row = new Float32Array(columns.length);
  attributeEncoder(columns)(attributes, row);
  return [...row];
}

const attribute = (name, value, more) => ({ name, value, number: null, protected: false, ...more });

it('holds what came before the first instant of the day, and nothing about the outcome', () => {
  const cutoff = 28 * SECONDS_PER_DAY;
  const enrollment = enrollmentOf({
    outcome: 'Withdrawn',
    withdrawnDay: 40,
    log: logOf([{ time: cutoff - 1 }, { time: cutoff }]),
    submissions: [{ day: 27 }, { day: 28 }],
    ties: [{ day: 27 }, { day: 28 }, { day: null }],
  });
  const { course, log, classmates, roll, ...rest } = observer(courseOf({ enrollments: [enrollment] }), {})(
    enrollment,
    28,
  );
  expect([...log.time]).toEqual([cutoff - 1]);
  expect(rest).toEqual({
    learner: 'a',
    day: 28,
    registeredDay: null,
    elsewhere: null,
    history: [],
    attributes: [],
    submissions: [{ day: 27 }],
    ties: [{ day: 27 }],
  });
  expect(classmates()).toMatchObject([rest]);
  // Not even the day on which they will leave.
  expect(roll()).toMatchObject([{ observation: rest, first: -Infinity, last: 28 }]);
  expect(Object.keys(course)).toEqual(['key', 'name', 'end', 'catalog', 'kinds', 'resources', 'assessments']);
});

it('discloses protected attributes only on request', () => {
  const enrollment = enrollmentOf({
    attributes: [attribute('gender', 'F', { protected: true }), attribute('education', 'A')],
  });
  const names = (protectedAttributes) =>
    observer(courseOf(), { protectedAttributes })(enrollment, 1).attributes.map(({ name }) => name);
  expect(names(false)).toEqual(['education']);
  expect(names(true)).toEqual(['gender', 'education']);
});

it('counts a learner from the day after they register to the day on which they withdraw', () => {
  const enrollment = enrollmentOf({ registeredDay: 3, withdrawnDay: 10 });
  expect([3, 4, 10, 11].map((day) => absenceAt(enrollment, day))).toEqual([
    'NOT_REGISTERED',
    null,
    null,
    'LEFT',
  ]);
});

it('encodes constant, missing, rare, unseen and huge values as finite numbers', () => {
  const learner = (education) => ({
    attributes: [attribute('credits', '60', { number: 60 }), attribute('education', education)],
  });
  const columns = fitAttributeColumns(['A', 'A', 'A', 'rare'].map(learner));
  expect(encodeAttributes(learner('A').attributes, columns)).toEqual([0, 1]);
  expect(encodeAttributes(learner('unseen').attributes, columns)).toEqual([0, 0]);
  expect(encodeAttributes([], columns)).toEqual([0, 0]);
  expect(encodeAttributes([attribute('credits', '1e9', { number: 1e9 })], columns)).toEqual([6, 0]);
});

it('marks a number that is often missing, reads scattered whole numbers as codes too, and ignores capitals', () => {
  const learners = [33, 171, 9500, null].flatMap((code) =>
    Array.from({ length: 3 }, () => ({
      attributes: code ? [attribute('Degree code', String(code), { number: code })] : [],
    })),
  );
  const columns = fitAttributeColumns(learners, true);
  expect(columns.slice(1)).toMatchObject([
    { missing: true },
    { value: '171' },
    { value: '33' },
    { value: '9500' },
  ]);
  expect(encodeAttributes([attribute('degree_code', '33', { number: 33 })], columns).slice(1)).toEqual([
    0, 0, 1, 0,
  ]);
  expect(encodeAttributes([], columns)).toEqual([0, 1, 0, 0, 0]);
  expect(fitAttributeColumns(learners)).toHaveLength(2);
});

describe("a learner's other courses", () => {
  const log = logOf([{ day: 4 }, { day: 5 }]);
  const own = courseOf({ key: 'own', start: '2020-01-01' });
  const seenAt = (day, ...others) => {
    const stays = [
      { course: own, registeredDay: null, log },
      ...others.map(([start, registeredDay]) => ({
        course: courseOf({ key: 'other', start }),
        registeredDay,
        log,
      })),
    ];
    return observer(own, {})(enrollmentOf({ log, stays }), day).elsewhere.map((stay) => stay.log.time.length);
  };

  it('are cut at the same instant, each at its own day', () => {
    expect([14, 15, 16].flatMap((day) => seenAt(day, ['2020-01-11', 0]))).toEqual([0, 1, 2]);
    expect(seenAt(0, ['2019-01-01', null])).toEqual([2]);
  });

  it('are not seen until the learner has joined them, nor where they have no date', () => {
    expect([
      seenAt(14, ['2020-01-11', null]),
      seenAt(13, ['2020-01-11', 3]),
      seenAt(50, [null, null]),
    ]).toEqual([[], [], []]);
    expect([seenAt(14, ['2020-01-11', 3]), seenAt(5, ['2020-01-11', -7])]).toEqual([[0], [0]]);
  });
});
