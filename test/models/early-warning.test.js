import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { subjectOf } from '../../src/domain/subject.ts';
import { observer } from '../../src/features/observation.ts';
import { ClassSignals } from '../../src/features/signals/class-signals.ts';
import { settings } from '../../src/models/early-warning/settings.ts';
import { byLearner, tableOf, teach } from '../support/learning.js';
import { courseOf, enrollmentOf, logOf, simulatedCourses } from '../support/records.js';
import { expectClose } from '../support/reference.js';

const SMALL = { width: 16, embeddingWidth: 8, shards: 1 };

/** The class at some days, and what reads one learner's signals there by name. */
function signalsOf(course, days, kinds = ['quiz']) {
  const observe = observer(course, {});
  const latest = observe(course.enrollments[0], days.at(-1));
  const reader = new ClassSignals(latest, { kinds, omit: [], without: [] });
  const classDays = reader.at(latest, days, { keep: false });
  const rowOf = (learner, index = 0) => {
    const { starts, values } = classDays[index];
    return [...values.subarray(starts.get(learner), starts.get(learner) + reader.signals.length)];
  };
  const named = (...args) =>
    Object.fromEntries(rowOf(...args).map((value, column) => [reader.signals[column].name, value]));
  return { observe, reader, classDays, rowOf, named };
}

const near = (values) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, expect.closeTo(value, 5)]));
const handIn = (assessment, day, score) => ({ assessment, day, score, banked: false });

describe('signals', () => {
  const course = courseOf({
    start: '2026-02-01',
    assessments: [
      { key: 'essay', kind: 'TMA', dueDay: 10, weight: 0 },
      { key: 'undated', kind: 'TMA', dueDay: null, weight: 0 },
      { key: 'final', kind: 'Exam', dueDay: 12, weight: 100 },
    ],
    enrollments: [
      enrollmentOf({
        learner: 'a',
        log: logOf([
          { day: -2, count: 4 },
          { day: 9, count: 2, resource: 1, kind: 1 },
          { day: 20, count: 100 },
        ]),
        submissions: [handIn('essay', 14, 4), handIn('undated', 3, null), handIn('final', 12, 1)],
        ties: [{ to: 'b', layer: 'talk', day: 5, weight: 1 }],
      }),
      enrollmentOf({ learner: 'b', log: logOf([{ day: 19 }]), submissions: [handIn('essay', 9, 8)] }),
      enrollmentOf({
        learner: 'c',
        otherRuns: [
          { start: '2025-02-01', end: 200, registeredDay: null, withdrawnDay: null, result: 'failed' },
          { start: '2025-10-01', end: 200, registeredDay: -5, withdrawnDay: 133, result: 'withdrawn' },
          { start: '2025-10-01', end: 200, registeredDay: null, withdrawnDay: null, result: 'passed' },
          { start: null, end: 10, registeredDay: 0, withdrawnDay: null, result: 'passed' },
        ],
      }),
      enrollmentOf({ learner: 'left', withdrawnDay: 15, submissions: [handIn('essay', 9, 100)] }),
    ],
  });
  const { named, classDays } = signalsOf(course, [10, 20]);

  it('count activity, fading with its age', () => {
    expect(named('a', 1)).toMatchObject(
      near({
        'events, memory 7': Math.log1p(4 * Math.exp(-21 / 7) + 2 * Math.exp(-10 / 7)),
        'active days, memory Infinity': 2,
        'days idle': Math.log1p(10),
        'events before the start': Math.log1p(4),
        '"quiz" events': Math.log1p(4),
        'other events': Math.log1p(2),
        'other days': Math.log1p(1),
      }),
    );
    expect(named('c', 1)).toMatchObject({ 'never active': 1, 'events, memory 3': 0 });
  });

  it('read marks against those still enrolled, on any scale, and leave exams out', () => {
    expect(classDays.map(({ starts }) => starts.size)).toEqual([4, 3]);
    expect(named('a', 0)['mean mark']).toBeNaN();
    expect(named('a', 1)).toMatchObject(near({ 'mean mark': 4 / 8, missed: 0, 'latest lateness': 0.5 }));
    expect(named('b', 0)).toMatchObject(near({ 'mean mark': 8 / 100 }));
    expect(named('c', 1)).toMatchObject(
      near({ missed: Math.log1p(1), 'behind the class': Math.log1p((2 / 3) ** 2 + (1 / 3) ** 2) }),
    );
  });

  it('know a resource by its users, and a tie from both ends', () => {
    expect(named('b', 1)).toMatchObject(
      near({ coverage: 2 / 3, 'recent coverage': 1 / 2, peers: Math.log1p(1) }),
    );
    expect(named('a', 1)["peers' marks"]).toBeGreaterThan(0);
    expect(named('b', 1)["peers' marks"]).toBeLessThan(0);
  });

  it('know how another course went only once that was known', () => {
    const before = { 'failed another': 1, 'passed another': 0, 'left an earlier one': 0 };
    expect(named('c', 0)).toMatchObject({ ...before, 'takes another': 1, 'left one that is running': 0 });
    expect(named('c', 1)).toMatchObject({ ...before, 'takes another': 0, 'left one that is running': 1 });
  });

  it("wait for a MOOC's dropout label, which is about the days after its course's end", () => {
    const otherRuns = [
      { start: '2026-01-29', end: 30, registeredDay: null, withdrawnDay: null, result: 'passed' },
    ];
    const mooc = signalsOf({ ...course, enrollments: [enrollmentOf({ otherRuns })] }, [37, 50]);
    expect([0, 1].map((index) => mooc.named('a', index)['passed another'])).toEqual([0, 1]);
  });

  it('stay small where the only marks are 0 or negative', () => {
    for (const score of [0, -1]) {
      const enrollments = [enrollmentOf({ submissions: [handIn('essay', 1, score)] })];
      const row = signalsOf({ ...course, enrollments }, [5]).rowOf('a');
      expect(row.filter((value) => Math.abs(value) > 5)).toEqual([]);
    }
  });

  it('of a copy do not depend on which day was read last', () => {
    const {
      observe,
      reader,
      classDays: [later],
    } = signalsOf(course, [20]);
    const copy = observe(course.enrollments[1], 20);
    const before = reader.ofOutsider(copy, later);
    reader.at(observe(course.enrollments[1], 2), [2], { keep: true });
    expect(reader.ofOutsider(copy, later)).toEqual(before);
  });

  it('are the same whichever days are asked for, and for a copy that stands outside the class', async () => {
    const [simulated] = await simulatedCourses({ learners: 30, subjects: 1, terms: 1, days: 49 });
    const property = fc.property(
      fc.uniqueArray(fc.integer({ min: -3, max: 49 }), { minLength: 1 }),
      (days) => {
        const together = signalsOf(
          simulated,
          days.sort((a, b) => a - b),
          simulated.kinds,
        );
        const alone = signalsOf(simulated, [days[0]], simulated.kinds);
        for (const observation of alone.observe(simulated.enrollments[0], days[0]).classmates()) {
          const row = alone.rowOf(observation.learner);
          expect(together.rowOf(observation.learner)).toEqual(row);
          expect([...alone.reader.ofOutsider(observation, alone.classDays[0])]).toEqual(row);
          expect(row.filter((value) => Math.abs(value) === Infinity)).toEqual([]);
        }
      },
    );
    fc.assert(property, { numRuns: 15 });
  });
});

it.each([
  ['FFF-2013J', 'FFF-2014B'],
  ['BIO2010 Fall 2025', 'BIO2010 Spring 2026'],
  ['2025-26 Anatomy', '2026-27 Anatomy'],
  ['MATH 2010 (2025 S1)', 'MATH 2010 (2026 S2)'],
  ['course-v1:Org+CS50+2T2025', 'course-v1:Org+CS50+1T2026'],
])('takes %s and %s for runs of one subject', (a, b) => {
  expect(subjectOf(a)).toBe(subjectOf(b));
});

it.each([
  ['FFF-2013J', 'GGG-2013J'],
  ['BIO2010', 'BIO2020'],
  ['MATH 2010 (2025)', 'MATH 2020 (2025)'],
])('keeps %s and %s apart', (a, b) => {
  expect(subjectOf(a)).not.toBe(subjectOf(b));
});

describe('the network', async () => {
  const courses = await simulatedCourses({ learners: 400, subjects: 2, terms: 3, days: 56 });
  const running = courses.at(-1);

  it("learns next term's outcomes, better as the term goes on, and scores days that it never trained on", async () => {
    const { model, score } = await teach(courses, 'EARLY_WARNING', SMALL);
    const aucs = model.metricsByDay.map(({ metrics }) => metrics.auc);
    expect(aucs.at(-2)).toBeGreaterThan(Math.max(0.8, aucs[0]));
    for (const { probabilities } of await score(running, [-1, 0, 1, 13]))
      expect(new Set(probabilities).size).toBeGreaterThan(20);
  });

  it('reads marks out of 20 as it reads marks out of 100', async () => {
    const { score } = await teach(courses, 'EARLY_WARNING', { ...SMALL, epochs: 1 });
    const enrollments = running.enrollments.map((each) => ({
      ...each,
      submissions: each.submissions.map((work) => ({ ...work, score: work.score / 5 })),
    }));
    const risksIn = async (course) =>
      [...byLearner((await score(course, [running.observedUntil]))[0]).values()].flat();
    expect(enrollments.some(({ submissions }) => submissions.length > 0)).toBe(true);
    expectClose(await risksIn({ ...running, enrollments }), await risksIn(running));
  });

  it('warns of a column that it reads and a course lacks', async () => {
    const { scoring } = await teach(courses, 'EARLY_WARNING', { ...SMALL, epochs: 1 });
    const enrollments = running.enrollments.map((each) => ({ ...each, attributes: [] }));
    expect((await scoring(running, [14])).warnings).toEqual([]);
    expect((await scoring({ ...running, enrollments }, [14])).warnings.join()).toContain('reads education');
  });

  it('loses weights with each ablation that the data can show, and with each input omitted', async () => {
    const sizeWith = async (more) =>
      (await teach(courses, 'EARLY_WARNING', { ...SMALL, epochs: 1, ...more }, { day: 42 })).model
        .parameterCount;
    const [none, ...ablations] = settings.shape.ablation
      .unwrap()
      .options.filter((name) => name !== 'no-history');
    const whole = await sizeWith({ ablation: none });
    for (const more of [
      ...ablations.map((ablation) => ({ ablation })),
      { omit: 'quiz' },
      { omit: 'education' },
    ])
      expect(await sizeWith(more), JSON.stringify(more)).toBeLessThan(whole);
  });

  it('trains again with the validation people before a chosen test, and never with the test', async () => {
    const test = { courses: [courses[1].key] };
    const weightsOf = async (all, refit) =>
      (await teach(all, 'EARLY_WARNING', { ...SMALL, epochs: 1, refit }, { test })).fits[0].weights;
    const flipped = courses[1].enrollments.map((each) => ({
      ...each,
      result: each.result === 'passed' ? 'failed' : 'passed',
    }));
    const weights = await weightsOf(courses, true);
    expect(await weightsOf(courses.with(1, { ...courses[1], enrollments: flipped }), true)).toEqual(weights);
    expect(await weightsOf(courses, false)).not.toEqual(weights);
  });

  it('learns from coursework alone, and refuses a table', async () => {
    const withoutLogs = courses.map((course) => ({
      ...course,
      kinds: [],
      enrollments: course.enrollments.map((each) => ({ ...each, log: logOf([]) })),
    }));
    expect((await teach(withoutLogs, 'EARLY_WARNING', SMALL, { day: 49 })).model.metrics.auc).toBeGreaterThan(
      0.75,
    );
    const rows = Array.from({ length: 40 }, (_, size) => ({ size, outcome: size % 2 ? 'Pass' : 'Fail' }));
    await expect(teach([tableOf(rows)], 'EARLY_WARNING')).rejects.toThrow('this data has no time');
  });
});
