import { LIST, listValue, VARCHAR } from '@duckdb/node-api';
import { dayOrNull } from '../../domain/days.ts';
import type { StoredDataset } from '../../domain/stored-dataset.ts';
import { numericKey } from '../cell-types.ts';
import { hashKeys } from '../identifying-keys.ts';
import { literal } from '../sql.ts';
import type { Stage } from '../stage.ts';
import { SELF_TIE } from '../validation.ts';

/** Gives each tie its course, among the learners of this import and those already stored. */
export async function placeTies(stage: Stage, stored: StoredDataset, secret: string): Promise<void> {
  await stage.run('CREATE TABLE roster AS SELECT course, learner FROM enrollments');
  for (const { course, learners } of await stored.rosters()) {
    await stage.connection.run(
      'INSERT INTO roster (SELECT $1, unnest($2) EXCEPT FROM roster)',
      [course, listValue(learners)],
      [VARCHAR, LIST(VARCHAR)],
    );
  }
  const isUnknown = (end: string) => `${end} NOT IN (SELECT learner FROM roster)`;
  // pandas writes the id 1001 as `1001.0` in a column with a gap, which a list of ties may have and a table has not.
  for (const end of ['learner', '"to"'])
    await stage.run(
      `UPDATE ties SET ${end} = coalesce(${numericKey.parse(end)}, ${end}) WHERE ${isUnknown(end)}`,
    );
  // What is still unknown may be the name or the address of someone whose key is its hash.
  const unknown = await stage.rows<{ key: string }>(
    `FROM (SELECT DISTINCT unnest([learner, "to"]) AS key FROM ties) WHERE ${isUnknown('key')}`,
  );
  await hashKeys(
    stage,
    secret,
    unknown.map(({ key }) => key),
    [
      ['ties', 'learner'],
      ['ties', 'to'],
    ],
  );
  await stage.skip('ties', 'learner = "to"', literal(SELF_TIE));
  await stage.skip(
    'ties',
    `${isUnknown('learner')} OR ${isUnknown('"to"')}`,
    `'it names an unknown learner, who is in neither the table nor the dataset'`,
  );
  await stage.skip(
    'ties',
    'course IS NOT NULL AND course NOT IN (SELECT course FROM roster)',
    `'the course is unknown'`,
  );
  await inferCourses(stage);
  await addStoredEnds(stage, stored);
}

/** A tie belongs to the one course that its learners share. The courses of a table that came with it go first. */
async function inferCourses(stage: Stage): Promise<void> {
  await stage.run(`
    CREATE TABLE shared AS SELECT learner, "to", min(course) AS course, count(*) AS courses FROM (
      SELECT pair.*, own.course, own.course IN (SELECT key FROM courses) AS isImported
      FROM (SELECT DISTINCT learner, "to" FROM ties WHERE course IS NULL) pair
      JOIN roster own USING (learner) JOIN roster other ON other.learner = pair."to" AND other.course = own.course
      QUALIFY isImported = max(isImported) OVER (PARTITION BY pair.learner, pair."to")) GROUP BY ALL;
    UPDATE ties SET course = shared.course FROM shared
    WHERE ties.course IS NULL AND shared.courses = 1 AND ties.learner = shared.learner AND ties."to" = shared."to"`);
  await stage.skip(
    'ties',
    'course IS NULL AND EXISTS (FROM shared WHERE ties.learner = shared.learner AND ties."to" = shared."to")',
    literal('its learners share several courses, and no column "course" says which is meant'),
  );
  await stage.skip('ties', 'course IS NULL', `'its learners share no course'`);
}

/** Stages the stored enrollments that ties join, and their courses. They are empty, and so erase nothing. */
async function addStoredEnds(stage: Stage, stored: StoredDataset): Promise<void> {
  await stage.insert(
    'enrollments',
    `SELECT course, learner, min(file) AS file, min(row) AS row
    FROM (SELECT course, unnest([learner, "to"]) AS learner, file, row FROM ties)
    SEMI JOIN roster USING (course, learner) ANTI JOIN enrollments USING (course, learner) GROUP BY ALL`,
  );
  for (const { key, observedUntil, catalogued } of stored.courses) {
    await stage.insert(
      'courses',
      `SELECT course AS key, ${dayOrNull(observedUntil) ?? 'NULL'} AS observedUntil, ${catalogued} AS catalogued, file, row
      FROM enrollments
      WHERE course = ${literal(key)} AND course NOT IN (SELECT key FROM courses) LIMIT 1`,
    );
  }
}
