import fc from 'fast-check';
import { expect, it } from 'vitest';
import { touchOf } from '../../src/domain/course-touch.ts';
import { dayOf } from '../../src/domain/event-log.ts';
import { inCanonicalOrder, mergeCourse } from '../../src/domain/merge-course.ts';
import { absenceAt } from '../../src/features/observation.ts';
import { courseOf, enrollmentOf, eventsOf, logOf } from '../support/records.js';

const day = fc.integer({ min: -2, max: 12 });
const few = (record) => fc.uniqueArray(fc.record(record), { maxLength: 3, selector: (item) => item.day });
const course = fc
  .record({
    registeredDay: fc.option(day, { freq: 2 }),
    withdrawnDay: fc.option(day, { freq: 2 }),
    log: few({ day, count: fc.integer({ min: 1, max: 2 }) }).map(logOf),
    submissions: few({ day, assessment: fc.constant('essay'), score: fc.nat(1), banked: fc.constant(false) }),
    ties: few({ day, to: fc.constant('b'), layer: fc.constant('forum'), weight: fc.constant(1) }),
  })
  .map((fields) => courseOf({ enrollments: [inCanonicalOrder(enrollmentOf(fields))] }));

function seenAt({ enrollments: [enrollment] }, cutoff) {
  return [
    absenceAt(enrollment, cutoff),
    eventsOf(enrollment.log).filter(({ time }) => dayOf(time) < cutoff),
    [...enrollment.submissions, ...enrollment.ties].filter((item) => item.day < cutoff),
  ];
}

it('finds a day up to which an import changed nothing that a scoring sees', () => {
  fc.assert(
    fc.property(course, course, (stored, incoming) => {
      const merged = mergeCourse(stored, incoming)?.course;
      fc.pre(merged !== undefined);
      const { firstDay } = touchOf(stored, merged);
      for (let cutoff = -3; cutoff <= Math.min(14, firstDay); cutoff++)
        expect(seenAt(merged, cutoff)).toEqual(seenAt(stored, cutoff));
    }),
    { numRuns: 500 },
  );
});

it('counts a change as one of labels only where a model of outcomes would learn from it', () => {
  const changesLabels = (before, after, [then, now] = [60, 60]) =>
    touchOf(
      courseOf({ observedUntil: then, enrollments: [enrollmentOf(before)] }),
      courseOf({ observedUntil: now, enrollments: [enrollmentOf({ ...before, ...after })] }),
    ).changesLabels;
  const passed = { outcome: 'Pass' };
  expect(changesLabels(passed, { outcome: 'Fail' })).toBe(true);
  expect(changesLabels(passed, { log: logOf([{ day: 59 }]) })).toBe(true);
  expect(changesLabels(passed, {}, [53, 60])).toBe(true);
  expect(changesLabels(passed, { log: logOf([{ day: 200 }]) }, [60, 201])).toBe(false);
  expect(changesLabels({}, { outcome: 'Withdrawn', withdrawnDay: 20 }, [21, 28])).toBe(false);
  expect(changesLabels({}, {}, [53, 60])).toBe(false);
});
