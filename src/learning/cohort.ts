// Whom a model learns from, and how it does for those with few courses and with many.
import type { Model } from '../domain/model.ts';
import { countOf, formatCount } from '../domain/wording.ts';
import { courseCountOf, type Observation } from '../features/observation.ts';
import type { Architecture } from '../models/architecture.ts';
import type { Settings } from './settings.ts';

const LEAST_COURSES = [0, 1, 2, 3, 5, 10, 20];

/** What must be read of a learner's other courses. */
export interface Needs {
  stays: boolean;
  otherRuns: boolean;
}

export function needsOf(
  ...networks: { architecture: Architecture; settings: Pick<Settings, 'minCourses'> }[]
): Needs {
  return {
    stays: networks.some(
      ({ architecture, settings }) => architecture.readsOtherCourses === true || settings.minCourses > 1,
    ),
    otherRuns: networks.some(({ architecture }) => architecture.readsHistory),
  };
}

/** The least number of courses of the learner's group. Null where their other courses were not read. */
export function courseGroupOf(observation: Observation): number | null {
  const count = courseCountOf(observation);
  return count === null ? null : (LEAST_COURSES.findLast((least) => least <= count) ?? 0);
}

/** Null for the last group. */
export function mostCoursesIn(group: number): number | null {
  const next = LEAST_COURSES.find((least) => least > group);
  return next === undefined ? null : next - 1;
}

export function describeCohort({ minCourses, sample }: Pick<Settings, 'minCourses' | 'sample'>): string[] {
  return [
    ...(minCourses > 0 ? [`Only learners with ${countOf(minCourses, 'course')} or more.`] : []),
    ...(sample < 1 ? [`Trained on a random ${Number((100 * sample).toPrecision(3))}% of the others.`] : []),
  ];
}

export function outsideCohortWarning(
  { metricsByCourseCount }: Pick<Model, 'metricsByCourseCount'>,
  observations: Observation[],
): string | null {
  const least = metricsByCourseCount.at(0)?.leastCourses ?? 0;
  const outside = observations.filter((observation) => (courseCountOf(observation) ?? least) < least);
  const learners = new Set(outside.map(({ learner }) => learner)).size;
  return learners === 0
    ? null
    : `The model was measured on learners with ${countOf(least, 'course')} or more, and ${formatCount(learners)} of those scored have fewer. Expect less of their predictions.`;
}
