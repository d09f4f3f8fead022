// A mark counts from the day on which it was given. One that cannot be dated is left out: a model that saw it on day 0
// would learn from the future.
import { countOf, listOf } from '../../domain/wording.ts';
import type { Stage } from '../stage.ts';
import type { Run } from './calendar.ts';
import type { Directory } from './directory.ts';
import { itemOf, typeOf } from './load-marks.ts';
import type { Memory } from './memory.ts';

/** Types are translated, so they are compared only where a course has several items of one name. */
const typeIfShared = (type: string, item = 'item') =>
  `if((course, ${item}) IN (SELECT course, item FROM shared_names), ${type}, '')`;

export async function addMarks(
  stage: Stage,
  runs: Run[],
  memory: Memory,
  directory: Directory,
): Promise<void> {
  await stage.load(
    'earlier_gradings',
    { course: 'VARCHAR', learner: 'VARCHAR', item: 'VARCHAR', type: 'VARCHAR', moment: 'TIMESTAMP' },
    memory.gradings.map((grading) => ({ ...grading, learner: directory.keyOf(grading.person) })),
  );
  await stage.load(
    'supplied_dates',
    { course: 'VARCHAR', name: 'VARCHAR', date: 'DATE' },
    runs.flatMap(({ key, marks = {} }) =>
      Object.entries(marks).map(([name, date]) => ({ course: key, name, date })),
    ),
  );
  // The mark in a gradebook is that of the last grading before its download. Earlier imports hold the older gradings.
  await stage.run(`
    INSERT INTO gradings BY NAME FROM earlier_gradings WHERE learner IS NOT NULL;
    CREATE TABLE shared_names AS
    SELECT course, ${itemOf('assessment')} AS item FROM (
      SELECT course, assessment FROM marks UNION SELECT course, assessment FROM stored_marks
      UNION SELECT course, assessment FROM mark_columns JOIN (SELECT DISTINCT course, file FROM marks) USING (file))
    GROUP BY ALL HAVING count(DISTINCT ${typeOf('assessment')}) > 1
    UNION SELECT course, item FROM gradings GROUP BY ALL HAVING count(DISTINCT type) > 1;
    CREATE TABLE typed_gradings AS SELECT *, ${typeIfShared('type')} AS sharedType FROM gradings;
    CREATE TABLE dated_marks AS
    SELECT own.course, own.learner, own.assessment, own.item, own.sharedType, score, downloaded, own.file, own.row, coalesce(
        own.day, own.moment::DATE - start, greatest(grading.moment::DATE - start, stored.day), supplied.date - start) AS day
    FROM (SELECT *, coalesce(downloaded, 'infinity') AS seen, ${typeIfShared(typeOf('assessment'))} AS sharedType FROM marks) own
    JOIN runs ON key = own.course
    ASOF LEFT JOIN typed_gradings grading ON own.course = grading.course AND own.learner = grading.learner
      AND own.item = grading.item AND own.sharedType = grading.sharedType AND own.seen >= grading.moment
    LEFT JOIN (
      SELECT course, item, sharedType, max(date) AS date FROM (
        SELECT *, ${typeIfShared(typeOf('name'))} AS sharedType FROM (SELECT *, ${itemOf('name')} AS item FROM supplied_dates))
      GROUP BY ALL) supplied
      ON own.course = supplied.course AND own.item = supplied.item AND own.sharedType = supplied.sharedType
    LEFT JOIN LATERAL (
      SELECT max(day) AS day FROM stored_marks stored
      WHERE stored.course = own.course AND stored.learner = own.learner AND stored.assessment = own.assessment
        AND start + stored.day <= own.seen) stored ON true`);
  await noteUndated(stage);

  await stage.insert(
    'submissions',
    `SELECT course, learner, assessment, day, score, false AS banked, file, row FROM dated_marks WHERE day IS NOT NULL
    QUALIFY row_number() OVER (PARTITION BY course, learner, assessment, day ORDER BY downloaded DESC NULLS FIRST, file DESC, row DESC) = 1`,
  );
  await stage.insert(
    'assessments',
    `SELECT course, assessment AS key, min(file) AS file, min(row) AS row,
      if(regexp_matches(lower(assessment), '\\bexam(s|en|e)?\\b'), 'Exam', nullif(regexp_extract(assessment, '^([^:]*):\\s', 1), '')) AS kind
    FROM submissions GROUP BY course, assessment`,
  );
  await rememberPending(stage, memory, directory);
}

async function noteUndated(stage: Stage): Promise<void> {
  const files = await stage.rows<{ file: number; count: number; items: string[] }>(`
    SELECT file, count(*)::INTEGER AS count, list_sort(list(DISTINCT assessment)) AS items
    FROM dated_marks WHERE day IS NULL GROUP BY file ORDER BY file`);
  for (const { file, count, items } of files) {
    (stage.files[file].notes ??= []).push(
      `Left out ${countOf(count, 'mark')} with no date, of ${listOf(items, 5)}. Add the log in which they were graded, or their dates under the course's "marks" in the mapping.`,
    );
  }
}

/** A log may come a week before the gradebook that holds its marks. */
async function rememberPending(stage: Stage, memory: Memory, directory: Directory): Promise<void> {
  const pending = await stage.rows<Omit<Memory['gradings'][number], 'person'> & { learner: string }>(`
    SELECT course, learner, item, type, max(moment)::VARCHAR AS moment FROM typed_gradings own LEFT JOIN runs ON key = course
    WHERE NOT EXISTS (FROM dated_marks mark WHERE mark.course = own.course AND mark.learner = own.learner
        AND mark.item = own.item AND mark.sharedType = own.sharedType AND mark.day >= own.moment::DATE - start)
      AND course NOT IN (SELECT course FROM enrollments WHERE grade IS NOT NULL)
    GROUP BY ALL ORDER BY ALL`);
  memory.gradings = pending.map(({ learner, ...grading }) => ({
    ...grading,
    person: directory.personOf(learner),
  }));
}
