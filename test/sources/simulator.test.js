import { expect, it } from 'vitest';
import { dayOf } from '../../src/domain/event-log.ts';
import { simulatedCourses } from '../support/records.js';

it('gives the same courses for the same seed, and others for another', async () => {
  const first = await simulatedCourses({ learners: 30, seed: 1 });
  expect(await simulatedCourses({ learners: 30, seed: 1 })).toEqual(first);
  expect(await simulatedCourses({ learners: 30, seed: 2 })).not.toEqual(first);
});

it.each([1, 7, 333])('makes exactly %i learners', async (learners) => {
  const enrollments = (await simulatedCourses({ learners, days: 14 })).flatMap(
    (course) => course.enrollments,
  );
  expect(new Set(enrollments.map(({ learner }) => learner)).size).toBe(learners);
});

it('has videos, attributes, ties and outcomes, and tells nothing of what has not happened yet', async () => {
  const [finished, running] = await simulatedCourses({ learners: 200, subjects: 1, terms: 2 });
  expect(new Set(finished.enrollments.map(({ outcome }) => outcome))).toEqual(
    new Set(['Pass', 'Distinction', 'Fail', 'Withdrawn']),
  );
  expect(finished.resources.some(({ isVideo }) => isVideo)).toBe(true);
  expect(
    finished.enrollments.some(
      ({ log, ties, attributes }) => log.seconds.some(Boolean) && ties.length > 0 && attributes.length > 0,
    ),
  ).toBe(true);

  expect(running.observedUntil).toBeLessThan(running.end);
  for (const { outcome, withdrawnDay, log, submissions, ties } of running.enrollments) {
    const days = [...Array.from(log.time, dayOf), ...[...submissions, ...ties].map(({ day }) => day)];
    expect(outcome).toBeNull();
    expect(Math.max(...days)).toBeLessThan(Math.min(running.observedUntil, withdrawnDay ?? Infinity));
  }
});
