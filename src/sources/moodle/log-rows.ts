// Passes the rows of all logs on to the working tables.
import { activityTypeOf } from '../../domain/activity-types.ts';
import { itemOf, typeOf } from '../exports/load-marks.ts';
import type { Memory } from '../exports/memory.ts';
import { whoOf } from '../exports/working-tables.ts';
import type { Stage } from '../stage.ts';
import { IS_IN_MODULE, placeModules } from './modules.ts';

/** Moodle's front page is a course too, and 0 is none. */
const IS_IN_COURSE = `coalesce(course, '0') NOT IN ('0', '1')`;
const IS_SOMEONE = `if(person IS NULL, name IS NOT NULL, try_cast(person AS BIGINT) > 0)`;
const ACTOR = whoOf({ name: 'name', user: 'person' });
/** `Lecture 5` of `File: Lecture 5`. A deleted item's context is one word. */
const CONTEXT_NAME = `nullif(regexp_extract(context, '^[^:]*:\\s*(.*)$', 1), '')`;

/** Returns the name of each course that the logs have one for, by its id. */
export async function passOnLogRows(stage: Stage, memory: Memory): Promise<Map<string, string>> {
  if ((await stage.count('log_rows')) === 0) return new Map();
  await addMissingIds(stage);
  await placeModules(stage, memory);
  const names = await stage.rows<{ course: string; name: string }>(`
    SELECT course, arg_max(${CONTEXT_NAME}, moment) AS name FROM log_rows
    WHERE ${IS_IN_COURSE} AND act = 'view' AND NOT ${IS_IN_MODULE} AND affected IS NULL AND ${CONTEXT_NAME} IS NOT NULL GROUP BY course`);
  await stage.run(`
    CREATE TABLE module_names AS SELECT module, arg_max(name, rank) AS name FROM (
      SELECT module, ${CONTEXT_NAME} AS name, moment AS rank FROM log_rows
      UNION ALL SELECT module, name, TIMESTAMP '1970-01-01' FROM module_courses)
    WHERE module IS NOT NULL AND name IS NOT NULL GROUP BY module`);
  await addGradings(stage, memory);
  await stage.run(`
    INSERT INTO staff BY NAME SELECT course, ${ACTOR} AS who, min(moment) AS moment FROM log_rows
    WHERE act IN ('teach', 'grade work') AND ${IS_IN_COURSE} AND ${IS_SOMEONE} GROUP BY course, who, moment::DATE`);

  await stage.leaveOut('log_rows', `${IS_SOMEONE} IS NOT TRUE`, 'nobody was logged in');
  await stage.leaveOut(
    'log_rows',
    `act IN ('teach', 'upkeep', 'name item', 'grade item', 'grade work')`,
    "it is the work of a teacher or of Moodle, not a learner's activity",
  );
  await stage.leaveOut(
    'log_rows',
    `course IS NULL AND ${IS_IN_MODULE}`,
    'its module could not be placed in a course',
  );
  await stage.leaveOut('log_rows', `NOT (${IS_IN_COURSE})`, 'it happened outside any course');
  await addActivity(stage);
  await stage.run('DROP TABLE log_rows');
  return new Map(names.map(({ course, name }) => [course, name]));
}

/** Some plugins log no id, but the name is there, and most names belong to one id. */
function addMissingIds(stage: Stage): Promise<void> {
  return stage.run(`
    UPDATE log_rows SET person = sole.person
    FROM (SELECT name, min(person) AS person FROM log_rows WHERE name IS NOT NULL GROUP BY name HAVING count(DISTINCT person) = 1) sole
    WHERE log_rows.person IS NULL AND log_rows.name = sole.name`);
}

/** A change of grade names its item by an id, whose name some other row must give. */
async function addGradings(stage: Stage, memory: Memory): Promise<void> {
  await stage.load('item_names', { item: 'VARCHAR', course: 'VARCHAR', name: 'VARCHAR' }, memory.items);
  await stage.run(`
    CREATE OR REPLACE TABLE item_names AS
    SELECT item, arg_max(course, moment) AS course, arg_max(name, moment) AS name FROM (
      SELECT item, course, itemName AS name, moment FROM log_rows WHERE act = 'name item' AND item IS NOT NULL AND itemName IS NOT NULL
      UNION ALL SELECT item, course, name, TIMESTAMP '1970-01-01' FROM item_names) GROUP BY item;
    INSERT INTO gradings BY NAME FROM (
      SELECT coalesce(own.course, items.course) AS course, moment, file, row,
        if(act = 'attempt', ${whoOf({ name: 'own.name', user: 'person' })}, ${whoOf({ name: 'affectedName', user: 'affected' })}) AS who,
        ${itemOf(`'type: ' || if(act = 'grade item', items.name, modules.name)`)} AS item,
        if(act = 'grade item', NULL, nullif(${typeOf('context')}, '')) AS type
      FROM log_rows own LEFT JOIN item_names items USING (item) LEFT JOIN module_names modules USING (module)
      WHERE act = 'attempt' OR act IN ('grade work', 'grade item') AND affected IS NOT NULL)
    WHERE item IS NOT NULL AND ${IS_IN_COURSE}`);
  memory.items = await stage.rows('SELECT item, course, name FROM item_names ORDER BY item');
}

async function addActivity(stage: Stage): Promise<void> {
  const words = await stage.rows<{ moduleType: string }>(
    'SELECT DISTINCT moduleType FROM log_rows WHERE moduleType IS NOT NULL',
  );
  await stage.load(
    'module_types',
    { moduleType: 'VARCHAR', type: 'VARCHAR' },
    words.map(({ moduleType }) => ({
      moduleType,
      type: activityTypeOf(moduleType) ?? moduleType.toLowerCase(),
    })),
  );
  await stage.run(`
    INSERT INTO activity BY NAME
    SELECT course, ${whoOf({ name: 'own.name', user: 'person' })} AS who, moment, 'module-' || module AS resource, modules.name AS resourceName,
      CASE WHEN type = 'content' AND regexp_matches(lower(modules.name), 'v[ií]deo|youtube') THEN 'video'
        ELSE coalesce(type, if(module IS NULL, 'navigation', 'content')) END AS resourceKind,
      CASE WHEN act IN ('submit', 'attempt') THEN 'submission' WHEN act IN ('reply', 'begin discussion') THEN 'post'
        ELSE resourceKind END AS kind,
      1 AS count, true AS isMoodle, file, row
    FROM log_rows own LEFT JOIN module_types USING (moduleType) LEFT JOIN module_names modules USING (module);
    INSERT INTO discussions BY NAME SELECT course, ${ACTOR} AS who, moment, discussion, file, row
    FROM log_rows WHERE act = 'begin discussion' AND discussion IS NOT NULL;
    INSERT INTO contacts BY NAME SELECT course, ${ACTOR} AS who, moment, discussion, 'forum' AS layer, 1 AS weight, file, row
    FROM log_rows WHERE act = 'reply' AND discussion IS NOT NULL`);
}
