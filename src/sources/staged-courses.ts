import { inBatches } from '../domain/batches.ts';
import type {
  Concept,
  Course,
  CourseRecord,
  LearnerRecord,
  ResourceAliases,
  School,
} from '../domain/course.ts';
import { NO_DAY } from '../domain/days.ts';
import { groupBy } from '../domain/group-by.ts';
import { withSortedLists } from '../domain/merge-course.ts';
import type { AttributeKind } from '../domain/stored-dataset.ts';
import { sum } from '../numeric/statistics.ts';
import { literal } from './sql.ts';
import type { Stage } from './stage.ts';
import { numberEnrollments, readEnrollments } from './staged-enrollments.ts';
import { streamLearners } from './staged-learners.ts';

/** A part holds about this many events, or their worth. */
const PART_EVENTS = 300_000;
/** An enrollment or a resource takes about as long to write as this many events. */
const ROW_EVENTS = 20;

/** Several small courses, or some of the enrollments of a large one. */
export interface StagedPart {
  /** Of all the work, from 0 to 1. */
  share: number;
  read(): Promise<CourseRecord[]>;
}

/** What a validated stage holds, handed out in parts so that memory follows neither the files nor the largest course. */
export interface StagedData {
  courses: Course[];
  attributes: AttributeKind[];
  /** The names of the columns that were read as an outcome or a grade. */
  outcomeColumns: string[];
  /** Stored enrollments that should never have been. */
  removals: { course: string; learner: string }[];
  learners(): AsyncIterable<LearnerRecord[]>;
  concepts(): AsyncIterable<Concept[]>;
  schools(): AsyncIterable<School[]>;
  aliases(): AsyncIterable<ResourceAliases[]>;
  /** In order of course. */
  parts: StagedPart[];
  /** One course, whole. */
  read(course: string): Promise<CourseRecord>;
}

/** The enrollments of a course that are numbered from `start` up to `end`. */
interface Slice {
  course: Course;
  start: number;
  end: number;
  /** In events. */
  worth: number;
}

export async function openStagedData(stage: Stage): Promise<StagedData> {
  await numberEnrollments(stage);
  const wholes = await wholeCourses(stage);
  const total = sum(wholes.map(({ worth }) => worth));
  return {
    courses: wholes.map(({ course }) => course),
    attributes: await stage.rows<AttributeKind>(`
      SELECT name, count(number) > 0 AS isNumber, bool_or(protected) AS protected FROM attributes GROUP BY name`),
    outcomeColumns: stage.files
      .flatMap(({ columns = [] }) => columns)
      .filter(({ role }) => role === 'OUTCOME' || role === 'GRADE')
      .map(({ name }) => name),
    removals: await stage.rows('SELECT DISTINCT course, learner FROM removals ORDER BY ALL'),
    learners: () => streamLearners(stage),
    concepts: () => stage.stream('SELECT key, name, field FROM concepts ORDER BY key'),
    schools: () => stage.stream('SELECT key, name FROM schools ORDER BY key'),
    aliases: () =>
      stage.stream(
        'SELECT course, resource, list_sort(list(alias)) AS aliases FROM resource_aliases GROUP BY ALL ORDER BY course',
      ),
    parts: Array.from(
      inBatches(wholes.flatMap(divide), PART_EVENTS, ({ worth }) => worth),
      (slices) => ({
        share: sum(slices.map(({ worth }) => worth)) / total,
        read: () => readSlices(stage, slices),
      }),
    ),
    read: async (key) =>
      (
        await readSlices(
          stage,
          wholes.filter(({ course }) => course.key === key),
        )
      )[0],
  };
}

async function wholeCourses(stage: Stage): Promise<Slice[]> {
  const rowsOf = (table: string, worth: number) =>
    `SELECT course, ${worth} * count(*) AS worth FROM ${table} GROUP BY course`;
  const rows = await stage.rows<Course & { size: number; worth: number }>(`
    SELECT key, name, start, "end", coalesce(observedUntil, '${NO_DAY}'::DOUBLE) AS observedUntil,
      coalesce(catalogued, true) AS catalogued, coalesce(size, 0)::INTEGER AS size, (${ROW_EVENTS} + coalesce(worth, 0))::DOUBLE AS worth
    FROM courses
    LEFT JOIN (SELECT course AS key, count(*) AS size FROM enrollments GROUP BY course) USING (key)
    LEFT JOIN (
      SELECT course AS key, sum(worth) AS worth FROM (${[
        rowsOf('numbered_events JOIN numbered_enrollments USING (enrollment)', 1),
        ...['attributes', 'attempts', 'ties', 'course_concepts'].map((table) =>
          rowsOf(table, ROW_EVENTS / 5),
        ),
        ...['enrollments', 'resources'].map((table) => rowsOf(table, ROW_EVENTS)),
      ].join(' UNION ALL ')}) GROUP BY course) USING (key)
    ORDER BY key`);
  let end = 0;
  return rows.map(({ size, worth, ...course }) => ({ course, start: end, end: (end += size), worth }));
}

function divide({ course, start, end, worth }: Slice): Slice[] {
  const count = Math.max(1, Math.min(end - start, Math.floor(worth / PART_EVENTS)));
  const edge = (index: number) => start + Math.floor(((end - start) * index) / count);
  return Array.from({ length: count }, (_, index) => ({
    course,
    start: edge(index),
    end: edge(index + 1),
    worth: worth / count,
  }));
}

/** The slices must follow one another. */
async function readSlices(stage: Stage, slices: Slice[]): Promise<CourseRecord[]> {
  const [first, last] = [slices[0], slices[slices.length - 1]];
  const range = `BETWEEN ${literal(first.course.key)} AND ${literal(last.course.key)}`;
  const listOf = (item: string, table: string, order: string) =>
    `coalesce((SELECT list(${item} ORDER BY ${order}) FROM ${table} own WHERE course = courses.key AND course ${range}), [])`;
  const outlines = await stage.rows<Omit<CourseRecord, 'enrollments'>>(`
    SELECT key, {
        about: about, prerequisites: prerequisites, fields: ${listOf('field', 'course_fields', 'field')},
        schools: ${listOf('school', 'course_schools', 'school')}, concepts: ${listOf('concept', 'course_concepts', 'concept')}
      } AS catalog,
      ${listOf('kind', 'numbered_kinds', 'position')} AS kinds,
      ${listOf('struct_pack(own.key, kind, own.name, isVideo, duration, listed := coalesce(listed, true))', 'numbered_resources', 'position')} AS resources,
      ${listOf('struct_pack(own.key, kind, dueDay, weight)', 'assessments', 'own.key')} AS assessments
    FROM courses WHERE key ${range}`);
  const outlinesByKey = groupBy(outlines, ({ key }) => key);
  const enrollments = await readEnrollments(stage, first.start, last.end);
  return slices.flatMap(({ course, start, end }) =>
    (outlinesByKey.get(course.key) ?? []).map((outline) => ({
      ...course,
      ...outline,
      catalog: withSortedLists(outline.catalog),
      enrollments: enrollments.slice(start - first.start, end - first.start),
    })),
  );
}
