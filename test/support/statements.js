import fc from 'fast-check';
import { simulatedDeeds } from '../../scripts/bench/simulated-deeds.ts';
import { resourceUses } from '../../src/domain/event-log.ts';

export const jsonLines = (...records) =>
  records
    .flat()
    .map((record) => `${JSON.stringify(record)}\n`)
    .join('');

export const deedsOf = (seed, deeds = 120) => [
  ...simulatedDeeds({ deeds, learners: 6, courses: 2, days: 9, seed }),
];

/** Deeds, in any order, with the places at which two overlapping files end and begin. */
export const arbitraryHistory = fc.nat().chain((seed) => {
  const deeds = deedsOf(seed);
  return fc.record({
    deeds: fc.shuffledSubarray(deeds, { minLength: deeds.length }),
    begin: fc.integer({ min: 1, max: 60 }),
    end: fc.integer({ min: 60, max: 119 }),
  });
});

/** Every enrollment, by learner. Only for learners with one course. */
export const enrollmentsOf = ({ courses }) =>
  Object.fromEntries(courses.flatMap(({ enrollments }) => enrollments.map((each) => [each.learner, each])));

/** What a learner watched, as `[video, seconds, seconds covered]`. */
export function watchingOf({ courses: [{ resources, enrollments }] }, learner) {
  return resourceUses(enrollments.find((each) => each.learner === learner).log)
    .filter(({ resource }) => resources[resource].isVideo)
    .map(({ resource, seconds, covered }) => [resources[resource].key, seconds, covered]);
}

/** The first rows that were skipped in a file, by reason. */
export const skippedLinesOf = ({ files }, name) =>
  Object.fromEntries(
    files.find((file) => file.name === name).skipped.map(({ reason, firstRows }) => [reason, firstRows]),
  );
