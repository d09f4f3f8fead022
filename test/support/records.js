import fc from 'fast-check';
import { EMPTY_CATALOG } from '../../src/domain/course.ts';
import { allocateLog, mergeLogs, SECONDS_PER_DAY } from '../../src/domain/event-log.ts';
import { NOTHING_STORED } from '../../src/domain/stored-dataset.ts';
import { readInto } from '../../src/sources/read.ts';
import { simulationSchema } from '../../src/sources/simulator/options.ts';
import { simulate } from '../../src/sources/simulator/simulator.ts';
import { Stage } from '../../src/sources/stage.ts';
import { openStagedData } from '../../src/sources/staged-courses.ts';
import { validate } from '../../src/sources/validation.ts';
import { ignore, newFolder } from './scratch.js';

/** A log from `{ day or time, resource, kind, count, seconds, spanStart, spanEnd }` in any order. */
export function logOf(events) {
  const log = allocateLog(events.length);
  events.forEach(
    (
      {
        day = 0,
        time = day * SECONDS_PER_DAY,
        resource = 0,
        kind = 0,
        count = 1,
        seconds = 0,
        spanStart = 0,
        spanEnd = 0,
        id = 0,
      },
      index,
    ) => {
      for (const [column, value] of Object.entries({
        time,
        resource,
        kind,
        count,
        seconds,
        spanStart,
        spanEnd,
        id,
      }))
        log[column][index] = value;
    },
  );
  return mergeLogs(allocateLog(0), log);
}

export function eventsOf(log) {
  return [...log.time.keys()].map((index) =>
    Object.fromEntries(
      Object.keys(log)
        .filter((column) => column !== 'id' || log.id[index] > 0)
        .map((column) => [column, log[column][index]]),
    ),
  );
}

export const arbitraryLog = fc
  .array(
    fc
      .record({
        time: fc.oneof(
          fc.integer(),
          fc.integer({ min: -3, max: 3 }).map((day) => day * SECONDS_PER_DAY),
        ),
        resource: fc.integer({ min: -1, max: 2 }),
        kind: fc.nat(2),
        count: fc.oneof(fc.nat(5), fc.maxSafeNat()),
        seconds: fc.oneof(fc.constant(0), fc.nat()),
        span: fc.oneof(fc.constant([0, 0]), fc.tuple(fc.nat(3), fc.integer({ min: 4, max: 5000 }))),
      })
      .map(({ span: [spanStart, spanEnd], ...event }) => ({ ...event, spanStart, spanEnd })),
  )
  .map(logOf);

export function enrollmentOf(fields = {}) {
  const unknown = { outcome: null, result: null, grade: null, registeredDay: null, withdrawnDay: null };
  return { learner: 'a', ...unknown, log: logOf([]), attributes: [], submissions: [], ties: [], ...fields };
}

export function courseOf(fields = {}) {
  const kinds = fields.kinds ?? ['quiz', 'forum', 'page'];
  const resources = kinds.map((kind) => ({
    key: `${kind}-1`,
    kind,
    name: null,
    isVideo: false,
    duration: null,
    listed: true,
  }));
  return {
    key: 'C',
    name: null,
    start: null,
    end: 60,
    observedUntil: 60,
    catalogued: true,
    catalog: EMPTY_CATALOG,
    kinds,
    resources,
    assessments: [],
    enrollments: [],
    ...fields,
  };
}

function staged(fill, { inParts = false } = {}) {
  return Stage.with(newFolder(), async (stage) => {
    await fill(stage);
    await validate(stage);
    const data = await openStagedData(stage);
    const courses = [];
    if (inParts) for (const part of data.parts) courses.push(...(await part.read()));
    else for (const { key } of data.courses) courses.push(await data.read(key));
    const learners = [];
    for await (const batch of data.learners()) learners.push(...batch);
    const { files, warnings, memory } = stage;
    return { courses, learners, files, warnings, memory, removals: data.removals };
  });
}

/** What an import of `paths` would write into a new dataset. */
export function readFiles(paths, options = {}, { stored = NOTHING_STORED, drafts, ...how } = {}) {
  const request = { ...options, paths: [paths].flat() };
  return staged((stage) => readInto(stage, request, { stored, secret: 'test', drafts }, ignore), how);
}

export async function simulatedCourses(options) {
  return (await staged((stage) => simulate(simulationSchema.parse(options), stage, ignore))).courses;
}
