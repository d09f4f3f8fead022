import type {
  Attempt,
  AttributeValue,
  Enrollment,
  EnrollmentRecord,
  Retraction,
  Submission,
  Tie,
} from '../domain/course.ts';
import { allocateLog, type EventLog, NO_RESOURCE, SECONDS_PER_DAY, sliceLog } from '../domain/event-log.ts';
import { groupBy } from '../domain/group-by.ts';
import { inCanonicalOrder, tieKey } from '../domain/merge-course.ts';
import { submissionOfAttempts, tieOfStatements } from '../domain/statements.ts';
import type { Stage } from './stage.ts';

type StagedAttempt = Pick<Submission, 'assessment' | 'day'> & { attempt: Attempt };
type StagedReply = Omit<Tie, 'weight'> & { statement: number };

/**
 * Numbers the enrollments of all courses, and sorts what belongs to them by that number. DuckDB then finds a range
 * of them without reading the rest, however many ranges are asked for.
 */
export async function numberEnrollments(stage: Stage): Promise<void> {
  const position = (order: string) =>
    `(row_number() OVER (PARTITION BY course ORDER BY ${order}) - 1)::INTEGER AS position`;
  const numbers = '(SELECT course, learner, enrollment FROM numbered_enrollments) USING (course, learner)';
  await stage.run(`
    CREATE TABLE numbered_enrollments AS
      SELECT (row_number() OVER (ORDER BY course, learner) - 1)::INTEGER AS enrollment, * EXCLUDE (file, row)
      FROM enrollments ORDER BY enrollment;
    CREATE TABLE numbered_resources AS SELECT * EXCLUDE (file, row), ${position('key')} FROM resources ORDER BY course;
    CREATE TABLE numbered_kinds AS SELECT course, kind, ${position('kind')}
      FROM (SELECT course, kind FROM resources UNION SELECT course, kind FROM events WHERE kind IS NOT NULL);
    CREATE TABLE numbered_events AS
      SELECT enrollment, time, coalesce(resource.position, ${NO_RESOURCE}) AS resource, kind.position AS kind,
        coalesce(spanStart, 0) AS spanStart, coalesce(spanEnd, 0) AS spanEnd, coalesce(id, 0) AS id, count, seconds, file
      FROM events JOIN ${numbers}
      LEFT JOIN numbered_resources resource ON resource.course = events.course AND resource.key = events.resource
      JOIN numbered_kinds kind ON kind.course = events.course AND kind.kind = coalesce(events.kind, resource.kind)
      ORDER BY enrollment;
    DROP TABLE events;
    CREATE TABLE numbered_attributes AS
      SELECT enrollment, name, value, number, protected FROM attributes JOIN ${numbers} ORDER BY enrollment;
    CREATE TABLE numbered_submissions AS
      SELECT enrollment, assessment, day, score, banked FROM submissions JOIN ${numbers} ORDER BY enrollment;
    CREATE TABLE numbered_attempts AS
      SELECT enrollment, assessment, floor(time / ${SECONDS_PER_DAY})::INTEGER AS day, [time, statement, score] AS attempt
      FROM attempts JOIN ${numbers} ORDER BY enrollment;
    CREATE TABLE numbered_ties AS
      SELECT enrollment, "to", layer, day, max(weight) AS weight FROM (
        SELECT enrollment, "to", layer, day, file, sum(weight) AS weight FROM ties JOIN ${numbers} GROUP BY ALL)
      GROUP BY ALL ORDER BY enrollment;
    CREATE TABLE numbered_replies AS
      SELECT enrollment, "to", layer, day, statement FROM ties JOIN ${numbers} WHERE statement IS NOT NULL ORDER BY enrollment;
    CREATE TABLE numbered_retractions AS
      SELECT enrollment, coalesce(list(DISTINCT statement) FILTER (statement IS NOT NULL), []) AS statements,
        coalesce(list(DISTINCT fact) FILTER (fact IS NOT NULL), []) AS facts
      FROM retractions JOIN ${numbers} GROUP BY enrollment`);
}

/** Those numbered from `start` up to `end`. */
export async function readEnrollments(stage: Stage, start: number, end: number): Promise<EnrollmentRecord[]> {
  const range = `enrollment >= ${start} AND enrollment < ${end}`;
  const listsOf = async <Shape>(table: string) => {
    const lists = Array.from({ length: end - start }, (): Shape[] => []);
    for (const { enrollment, ...item } of await stage.rows<{ enrollment: number }>(
      `FROM ${table} WHERE ${range}`,
    ))
      lists[enrollment - start].push(item as Shape);
    return lists;
  };
  const enrollments = await stage.rows<Enrollment>(
    `SELECT * EXCLUDE (enrollment, course) FROM numbered_enrollments WHERE ${range} ORDER BY enrollment`,
  );
  const logs = await readLogs(stage, start, end);
  const attributes = await listsOf<AttributeValue>('numbered_attributes');
  const submissions = await listsOf<Submission>('numbered_submissions');
  const ties = await listsOf<Tie>('numbered_ties');
  const attempts = await listsOf<StagedAttempt>('numbered_attempts');
  const replies = await listsOf<StagedReply>('numbered_replies');
  const retractions = await listsOf<Retraction>('numbered_retractions');
  return enrollments.map(({ learner, outcome, result, grade, registeredDay, withdrawnDay }, index) =>
    inCanonicalOrder({
      learner,
      outcome,
      result,
      grade,
      registeredDay,
      withdrawnDay,
      log: logs[index],
      attributes: attributes[index],
      submissions: withAttempts(submissions[index], attempts[index]),
      ties: withStatements(ties[index], replies[index]),
      ...(retractions[index].length > 0 && { retraction: retractions[index][0] }),
    }),
  );
}

function withAttempts(submissions: Submission[], attempts: StagedAttempt[]): Submission[] {
  if (attempts.length === 0) return submissions;
  const keyOf = ({ day, assessment }: Submission | StagedAttempt) => `${day} ${assessment}`;
  const groups = groupBy(attempts, keyOf);
  return submissions.map((submission) => {
    const own = groups.get(keyOf(submission))?.map(({ attempt }) => attempt);
    return own ? submissionOfAttempts(submission, own) : submission;
  });
}

function withStatements(ties: Tie[], replies: StagedReply[]): Tie[] {
  if (replies.length === 0) return ties;
  const groups = groupBy(replies, tieKey);
  return ties.map((tie) => {
    const own = groups.get(tieKey(tie))?.map(({ statement }) => statement);
    return own ? tieOfStatements(tie, own) : tie;
  });
}

/** Rows of one file with the same time, resource, kind, span and id add up. Across files the larger sum stays. */
async function readLogs(stage: Stage, start: number, end: number): Promise<EventLog[]> {
  const event = 'enrollment, time, resource, kind, spanStart, spanEnd, id';
  const result = await stage.connection.run(`
    SELECT ${event}, max(count), max(seconds)::INTEGER FROM (
      SELECT ${event}, file, sum(count) AS count, coalesce(sum(seconds), 0) AS seconds
      FROM numbered_events WHERE enrollment >= ${start} AND enrollment < ${end} GROUP BY ALL)
    GROUP BY ALL ORDER BY ALL`);
  const log = allocateLog(result.rowCount);
  const owners = new Int32Array(result.rowCount);
  const columns = [
    owners,
    log.time,
    log.resource,
    log.kind,
    log.spanStart,
    log.spanEnd,
    log.id,
    log.count,
    log.seconds,
  ];
  for (let index = 0, offset = 0; index < result.chunkCount; index++) {
    const chunk = result.getChunk(index);
    const { rowCount } = chunk;
    columns.forEach((column, position) => {
      const vector = chunk.getColumnVector(position);
      for (let row = 0; row < rowCount; row++) column[offset + row] = vector.getItem(row) as number;
    });
    offset += rowCount;
  }
  let next = 0;
  return Array.from({ length: end - start }, (_, index) => {
    const first = next;
    while (owners[next] === start + index) next += 1;
    return sliceLog(log, first, next);
  });
}
