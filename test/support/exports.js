import { mergeCourse } from '../../src/domain/merge-course.ts';
import { NOTHING_STORED } from '../../src/domain/stored-dataset.ts';
import { eventsOf, readFiles } from './records.js';
import { writeFiles } from './tables.js';

export const LOG_HEADER =
  'Time,User full name,Affected user,Event context,Component,Event name,Description,Origin,IP address';

/** A row of Moodle's Logs download. */
export function logRow(time, name, description, { context = 'Course: Biology', affected = '-' } = {}) {
  return `"${time}",${name},${affected},${context},System,Event,"${description}",web,192.0.2.7`;
}

export const lines = (...rows) => `${rows.flat().join('\n')}\n`;

/** Imports files, given by name, on top of what an earlier call returned, and merges as the store does. */
export async function importInto(earlier, files, options = {}, how = {}) {
  const read = await readFiles(await writeFiles(files), options, { stored: storedOf(earlier), ...how });
  const courses = new Map(earlier?.courses.map((course) => [course.key, course]));
  for (const incoming of read.courses) {
    const before = courses.get(incoming.key) ?? null;
    const course = mergeCourse(before, incoming)?.course ?? before;
    const all = [...(before?.enrollments ?? []), ...course.enrollments];
    const enrollments = [...new Map(all.map((each) => [each.learner, each])).values()];
    courses.set(incoming.key, { ...course, enrollments });
  }
  for (const { course: key, learner } of read.removals) {
    const enrollments = courses
      .get(key)
      .enrollments.filter((each) => each.learner !== learner)
      .map((each) => ({ ...each, ties: each.ties.filter(({ to }) => to !== learner) }));
    courses.set(key, { ...courses.get(key), enrollments });
  }
  return { ...read, courses: [...courses.values()] };
}

function storedOf(earlier) {
  if (!earlier) return NOTHING_STORED;
  const { courses, memory } = earlier;
  return {
    ...NOTHING_STORED,
    courses,
    memory: async () => memory ?? [],
    rosters: async () =>
      courses.map(({ key, enrollments }) => ({
        course: key,
        learners: enrollments.map(({ learner }) => learner),
      })),
    read: async (key) => courses.find((course) => course.key === key) ?? null,
  };
}

/** Courses by key and their enrollments by learner, with events in words, whatever the order of their imports. */
export function contentOf({ courses }) {
  const entries = courses.map(({ key, start, end, observedUntil, kinds, resources, enrollments }) => {
    const learners = enrollments.map(({ learner, log, ...rest }) => {
      const events = eventsOf(log).map(({ time, kind, resource, count }) =>
        [Math.floor(time / 86_400), kinds[kind], resources[resource]?.key, `x${count}`]
          .filter((part) => part !== undefined)
          .join(' '),
      );
      return [learner, { ...rest, events: events.sort() }];
    });
    return [key, { start, end, observedUntil, learners: Object.fromEntries(learners) }];
  });
  return Object.fromEntries(entries);
}

/** How many rows of a file were skipped, by reason. */
export function skipsOf({ files }, name) {
  const skips = {};
  for (const { reason, rows } of files.find((file) => file.name === name).skipped)
    skips[reason] = (skips[reason] ?? 0) + rows;
  return skips;
}
