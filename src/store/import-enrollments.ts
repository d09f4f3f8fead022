import { inBatches } from '../domain/batches.ts';
import type { CourseRecord, EnrollmentRecord } from '../domain/course.ts';
import { resourceUses } from '../domain/event-log.ts';
import { encodeLog } from '../domain/event-log-codec.ts';
import { groupBy } from '../domain/group-by.ts';
import type { CourseChange } from '../domain/merge-course.ts';
import { sum } from '../numeric/statistics.ts';
import { toStoredBytes } from './bytes.ts';
import type { Database } from './database.ts';
import { type NodeIds, valueKey } from './import-node-ids.ts';

/** About this many events, or their worth in other writes, go in a transaction. */
const BATCH_EVENTS = 40_000;

/** Element ids. */
interface Ends {
  learners: Map<string, string>;
  values: Map<string, string>;
}

/** Writes the enrollments of courses whose outlines are stored. A transaction may hold several courses, or a part of one. */
export async function writeEnrollments(
  database: Database,
  dataset: string,
  ids: NodeIds,
  changes: CourseChange[],
): Promise<void> {
  const enrollments = changes.flatMap((change) =>
    change.course.enrollments.map((record) => ({ change, record })),
  );
  const learners = await ids.ofLearners(
    enrollments.flatMap(({ record }) => [record.learner, ...record.ties.map(({ to }) => to)]),
  );
  for (const batch of inBatches(enrollments, BATCH_EVENTS, ({ record }) => worthInEvents(record))) {
    const values = await ids.ofValues(batch.map(({ record }) => record));
    const parts = Array.from(
      groupBy(batch, ({ change }) => change),
      ([{ course, replaced }, members]) => ({
        course: { ...course, enrollments: members.map(({ record }) => record) },
        replaced,
      }),
    );
    await writeBatch(database, dataset, parts, { learners, values });
  }
}

async function writeBatch(
  database: Database,
  dataset: string,
  parts: CourseChange[],
  ends: Ends,
): Promise<void> {
  const pairsOf = ({ course, replaced }: CourseChange, isReplaced: boolean) =>
    course.enrollments
      .filter(({ learner }) => replaced.has(learner) === isReplaced)
      .map(({ learner }) => [course.key, learner]);
  const replaced = parts.flatMap((part) => pairsOf(part, true));
  const added = parts.map((part) => pairsOf(part, false));
  const courses = parts.map(({ course }) => ({
    key: course.key,
    rows: course.enrollments.map((record) => rowOf(course, record, ends)),
  }));
  await database.transaction(async (run) => {
    // The driver sends a batch again if the answer to its commit is lost. One new enrollment of each course shows that.
    const found = await run('import/any-enrolled', {
      dataset,
      pairs: added.flatMap((pairs) => pairs.slice(0, 1)),
    });
    const stale = found.length > 0 ? [...replaced, ...added.flat()] : replaced;
    if (stale.length > 0) await run('import/unlink-enrollments', { dataset, pairs: stale });
    await run('import/enrollments', { dataset, courses });
  });
}

/** Events are packed, and share their relationships. An attribute or a tie takes one of its own. */
function worthInEvents({ log, attributes, ties }: EnrollmentRecord): number {
  return 20 + log.time.length + 4 * (attributes.length + ties.length);
}

/** A list, not a map: most enrollments of a MOOC hold less than their keys would. */
function rowOf(course: CourseRecord, record: EnrollmentRecord, ends: Ends): unknown[] {
  const { learner, outcome, result, grade, registeredDay, withdrawnDay, log } = record;
  const packed = toStoredBytes(encodeLog(log));
  return [
    ends.learners.get(learner),
    outcome,
    result,
    grade,
    registeredDay,
    withdrawnDay,
    sum(log.count),
    packed,
    linksOf(course, record, ends),
  ];
}

function linksOf(course: CourseRecord, { log, attributes, ties, submissions }: EnrollmentRecord, ends: Ends) {
  if (log.time.length + attributes.length + ties.length + submissions.length === 0) return null;
  const [used, watched]: unknown[][] = [[], []];
  for (const { resource, events, firstDay, lastDay, seconds, covered } of resourceUses(log)) {
    const use = [resource, events, firstDay, lastDay, seconds || null];
    if (course.resources[resource].isVideo) watched.push([...use, covered]);
    else used.push(use);
  }
  return {
    used,
    watched,
    attributes: attributes.map((each) => ends.values.get(valueKey(each))),
    ties: ties.map(({ to, layer, day, weight, statements = null }) => [
      ends.learners.get(to),
      layer,
      day,
      weight,
      statements,
    ]),
    submissions: submissions.map((work) => ({
      ...work,
      attempts: work.attempts?.flat() ?? null,
      assessment: course.assessments.findIndex(({ key }) => key === work.assessment),
    })),
  };
}
