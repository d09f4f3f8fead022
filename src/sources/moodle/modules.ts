// A site-wide log has no column of courses, and many of its rows name only a module.
import { countOf, formatCount } from '../../domain/wording.ts';
import type { Memory } from '../exports/memory.ts';
import type { Stage } from '../stage.ts';

/** How long a visit to a course is taken to go on without another sight of its page. */
const VISIT = 'INTERVAL 30 MINUTE';
/** Someone may follow a link from one course into another, but most do not. */
const CLEAR_MAJORITY = 2 / 3;

export const IS_IN_MODULE = '(module IS NOT NULL OR moduleType IS NOT NULL)';

/** Gives `log_rows` their courses: from a lookup table, an earlier import or another row, else from the visit. */
export async function placeModules(stage: Stage, memory: Memory): Promise<void> {
  await stage.load('known_modules', { module: 'VARCHAR', course: 'VARCHAR' }, memory.modules);
  await stage.run(`
    CREATE TABLE placed_modules AS SELECT module, arg_min(course, rank) AS course FROM (
      SELECT module, course, 1 AS rank FROM module_courses
      UNION ALL SELECT module, mode(course), 2 FROM log_rows WHERE module IS NOT NULL AND course IS NOT NULL GROUP BY module
      UNION ALL SELECT module, course, 3 FROM known_modules) GROUP BY module`);
  await addVisits(stage);
  await stage.run(`
    INSERT INTO placed_modules SELECT module, arg_max(course, votes) FROM (
      SELECT module, course, count(*) AS votes FROM visits WHERE module IS NOT NULL GROUP BY ALL)
    GROUP BY module HAVING max(votes) >= ${CLEAR_MAJORITY} * sum(votes);
    UPDATE log_rows SET course = placed.course FROM placed_modules placed
    WHERE log_rows.course IS NULL AND log_rows.module = placed.module;
    UPDATE log_rows SET course = visits.course FROM visits
    WHERE visits.module IS NULL AND log_rows.file = visits.file AND log_rows.row = visits.row;
    DROP TABLE visits`);
  memory.modules = await stage.rows('SELECT module, course FROM placed_modules ORDER BY module');
  await reportLeftOver(stage);
}

/** Makes `visits`: the course that the same person was in just before each row that lacks one, else just after it. */
async function addVisits(stage: Stage): Promise<void> {
  // Times are to the minute, and within one the download's order, newest first, tells what came before what.
  const order = `epoch(moment)::BIGINT * ${2 ** 31}::HUGEINT + if(isNewestFirst, -row, row)`;
  await stage.run(`
    CREATE TABLE visits AS
    WITH directions AS (SELECT file, arg_min(moment, row) >= arg_max(moment, row) AS isNewestFirst FROM log_rows GROUP BY file),
    steps AS (
      SELECT file, row, module, moment, course, coalesce(person, name) AS visitor, ${order} AS step
      FROM log_rows JOIN directions USING (file)
      WHERE visitor IS NOT NULL AND if(course IS NULL,
        ${IS_IN_MODULE} AND (module IS NULL OR module NOT IN (SELECT module FROM placed_modules)), course NOT IN ('0', '1'))),
    sights AS (FROM steps WHERE course IS NOT NULL)
    FROM (
      SELECT own.file, own.row, own.module, CASE
        WHEN own.moment - earlier.moment <= ${VISIT} THEN earlier.course
        WHEN later.moment - own.moment <= ${VISIT} THEN later.course END AS course
      FROM (FROM steps WHERE course IS NULL) own
      ASOF LEFT JOIN sights earlier ON own.visitor = earlier.visitor AND own.step >= earlier.step
      ASOF LEFT JOIN sights later ON own.visitor = later.visitor AND own.step <= later.step)
    WHERE course IS NOT NULL`);
}

async function reportLeftOver(stage: Stage): Promise<void> {
  const files = await stage.rows<{ file: number; rows: number; lost: number }>(`
    SELECT file, count(*)::INTEGER AS rows, (count(*) - count(course))::INTEGER AS lost
    FROM log_rows WHERE ${IS_IN_MODULE} GROUP BY file ORDER BY file`);
  for (const { file, rows, lost } of files) {
    const leftOver =
      lost === 0
        ? 'all were placed in a course.'
        : `${formatCount(lost)} (${((100 * lost) / rows).toFixed(1)}%) could not be placed in a course. A file with the columns "cmid" and "course" places them.`;
    (stage.files[file].notes ??= []).push(`Of ${countOf(rows, 'row')} about a module, ${leftOver}`);
  }
}
