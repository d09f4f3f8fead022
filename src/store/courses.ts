import {
  type AttributeValue,
  compareKeys,
  type Course,
  type CourseHead,
  type CourseRecord,
  type Enrollment,
  type Result,
  type Tie,
} from '../domain/course.ts';
import { NO_DAY } from '../domain/days.ts';
import type { EventLog } from '../domain/event-log.ts';
import { decodeLog } from '../domain/event-log-codec.ts';
import { inCanonicalOrder, mergeAttributes, withSortedLists } from '../domain/merge-course.ts';
import { attemptsOf } from '../domain/statements.ts';
import { unsignedBytes } from './bytes.ts';
import type { Database } from './database.ts';

export interface CourseKey {
  dataset: string;
  course: string;
}

export type StoredCourse = Course & { dataset: string; kinds: string[] };

interface RecordRow extends Enrollment {
  log: Int8Array;
  attributes: AttributeRow[];
  submissions: [string, number, number | null, boolean, number[] | null][];
  ties: TieRow[];
}

type AttributeRow = [
  name: string,
  value: string,
  number: number | null,
  isProtected: boolean,
  isOwn: boolean,
];
type TieRow = [to: string, layer: string, day: number | null, weight: number, statements?: number[] | null];

/** In order of key. */
export async function listCourses(database: Database, datasets: readonly string[]): Promise<StoredCourse[]> {
  const courses = await database.read<StoredCourse>('courses/list', { datasets });
  return courses.map(withEndOfData).sort((a, b) => compareKeys(a.key, b.key));
}

export async function readCourseHeads(
  database: Database,
  dataset: string,
  courses: string[],
): Promise<CourseHead[]> {
  const heads = await database.read<CourseHead>('courses/outline', { dataset, courses });
  return heads.map((head) => ({ ...withEndOfData(head), catalog: withSortedLists(head.catalog) }));
}

/** With all of its enrollments, or those of `learners`. Each includes its learner's own attributes, unless it is read in order to be written back. */
export async function readCourse(
  database: Database,
  key: CourseKey,
  { withOwnAttributes = true, learners }: { withOwnAttributes?: boolean; learners?: string[] } = {},
): Promise<CourseRecord | null> {
  const outline = (await readCourseHeads(database, key.dataset, [key.course])).at(0);
  if (!outline) return null;
  const rows = await database.read<RecordRow>('courses/records', {
    ...key,
    withOwnAttributes,
    learners: learners ?? null,
  });
  const enrollments = rows.map((row) =>
    inCanonicalOrder({
      ...row,
      log: decodeLog(unsignedBytes(row.log)),
      attributes: attributesOf(row.attributes),
      submissions: row.submissions.map(([assessment, day, score, banked, attempts]) => ({
        assessment,
        day,
        score,
        banked,
        ...(attempts && { attempts: attemptsOf(attempts) }),
      })),
      ties: row.ties.map(tieOf),
    }),
  );
  return {
    ...outline,
    enrollments: enrollments.sort((a, b) => compareKeys(a.learner, b.learner)),
  };
}

function attributesOf(rows: AttributeRow[]): AttributeValue[] {
  const valuesOf = (own: boolean) =>
    rows
      .filter((row) => row[4] === own)
      .map(([name, value, number, isProtected]) => ({ name, value, number, protected: isProtected }));
  return mergeAttributes(valuesOf(true), valuesOf(false));
}

function tieOf([to, layer, day, weight, statements]: TieRow): Tie {
  return { to, layer, day, weight, ...(statements && { statements }) };
}

function withEndOfData<Row extends { observedUntil: number | null }>(row: Row): Row {
  return { ...row, observedUntil: row.observedUntil ?? NO_DAY };
}

/** Each course's learners, in order of key. */
export async function readRosters(database: Database, keys: readonly CourseKey[]) {
  const rosters = await database.read<CourseKey & { learners: string[] }>('courses/rosters', { keys });
  for (const { learners } of rosters) learners.sort(compareKeys);
  return rosters;
}

export async function courseSizes(database: Database, dataset: string): Promise<Map<string, number>> {
  const rows = await database.read<{ key: string; enrollments: number }>('courses/sizes', { dataset });
  return new Map(rows.map(({ key, enrollments }) => [key, enrollments]));
}

/** The dataset's revision at which each course last changed, and at which what it teaches of outcomes did. */
export async function courseChanges(database: Database, dataset: string) {
  type Row = { key: string; changedIn: number; labelsChangedIn: number };
  return new Map((await database.read<Row>('courses/changes', { dataset })).map((row) => [row.key, row]));
}

/** Each course's enrollments, in order of key, without what the learners did. */
export async function readStandings(
  database: Database,
  keys: readonly CourseKey[],
): Promise<(CourseKey & { enrollments: Enrollment[] })[]> {
  type Row = [string, string | null, Result | null, number | null, number | null, number | null];
  const courses = await database.read<CourseKey & { rows: Row[] }>('courses/standings', { keys });
  return courses.map(({ rows, ...key }) => ({
    ...key,
    enrollments: rows
      .map(([learner, outcome, result, grade, registeredDay, withdrawnDay]) => ({
        learner,
        outcome,
        result,
        grade,
        registeredDay,
        withdrawnDay,
      }))
      .sort((a, b) => compareKeys(a.learner, b.learner)),
  }));
}

/** A row for each learner who made a tie. */
export async function readTies(
  database: Database,
  keys: readonly CourseKey[],
): Promise<(CourseKey & { learner: string; ties: Tie[] })[]> {
  const rows = await database.read<CourseKey & { learner: string; ties: TieRow[] }>('courses/ties', { keys });
  return rows.map((row) => ({ ...row, ties: row.ties.map(tieOf) }));
}

/** Each course's logs, decoded one at a time as they are read. */
export async function readLogs(
  database: Database,
  keys: readonly CourseKey[],
): Promise<(CourseKey & { logs: Iterable<EventLog> })[]> {
  const rows = await database.read<CourseKey & { logs: Int8Array[] }>('courses/logs', { keys });
  return rows.map(({ logs, ...key }) => ({
    ...key,
    logs: (function* () {
      for (const log of logs) yield decodeLog(unsignedBytes(log));
    })(),
  }));
}
