// Reads the Logs download and the logstore table into `log_rows`. The IP address is never read, and of a description
// only the ids and a grade item's name.
import type { RawFile } from '../exports/raw-file.ts';
import { actOfDescription, actOfEventName, found } from './acts.ts';

const MODULE_LEVEL = 70;
/** `A as B`, in the languages that are known. */
const LOGGED_IN_AS = `' (as|como|als|come|com a|en tant que) '`;
/** The types of grade item that are sums of others. Whatever one is called, its changes must date no mark. */
const TOTAL_TYPES = '(course|category)';
const IMPERSONATED = 'someone was logged in as another person';

export async function loadLogs(raw: RawFile): Promise<void> {
  await readSpan(raw);
  await raw.stage.leaveOut('raw', `regexp_matches(raw.name, ${LOGGED_IN_AS})`, IMPERSONATED);
  const inText = (pattern: RegExp) => found('description', pattern);
  await raw.stage.run(`
    CREATE OR REPLACE TABLE descriptions AS
    SELECT description, ${actOfDescription('description')} AS act,
      ${inText(/^(?:The user|User) with (?:the )?id '?(-?\d+)/)} AS person,
      ${inText(/for the user with (?:the )?id '(\d+)'/)} AS affected,
      ${inText(/(?:course (?:with )?(?:the )?id '|at course: )(\d+)/)} AS course,
      ${inText(/course module (?:with )?(?:the )?id '(\d+)'/)} AS module,
      coalesce(${inText(/the '(\w+)' activity/)},
        ${inText(/\b(assignment|quiz|forum|bigbluebutton|book|lesson|wiki|glossary|workshop|folder|scorm|choice|feedback|chat|Turnitin)/)},
        CASE WHEN regexp_matches(description, '^User .*submission') THEN 'turnitin' END) AS moduleType,
      ${inText(/the discussion (?:with id )?'(\d+)'/)} AS discussion,
      ${inText(/grade item with id '(\d+)'/)} AS item,
      CASE WHEN NOT regexp_matches(description, 'of type ''${TOTAL_TYPES}''')
        THEN ${inText(/grade item with id .* and name '(.*)' in the course/)} END AS itemName
    FROM (SELECT DISTINCT description FROM raw);
    INSERT INTO log_rows BY NAME
    SELECT descriptions.* EXCLUDE (description, course), coalesce(descriptions.course, ${raw.course}) AS course,
      ${raw.moment('time')} AS moment, raw.name, ${raw.cell('affected')} AS affectedName, ${raw.cell('context')} AS context, file, row
    FROM raw LEFT JOIN descriptions USING (description);
    DROP TABLE descriptions`);
  await raw.stage.skip('log_rows', 'act IS NULL', `'the description is missing'`);
}

export async function loadLogstore(raw: RawFile): Promise<void> {
  await readSpan(raw);
  await raw.stage.leaveOut('raw', `try_cast(${raw.cell('actingUser')} AS DOUBLE) > 0`, IMPERSONATED);
  const [name, other, object] = [raw.cell('activity'), raw.cell('description'), raw.cell('resource')];
  // `other` is JSON, or in older versions serialized PHP.
  const inOther = (field: string, value: string) =>
    found(other, new RegExp(`"${field}"(?::|;i:|;s:\\d+:)\\s*${value}`));
  const moduleType = found(name, /^\\*(?:mod_)?(assign|[a-z\d]+)/);
  const isModule = raw.has('contextLevel')
    ? `try_cast(raw.contextLevel AS DOUBLE) = ${MODULE_LEVEL}`
    : `regexp_matches(${name}, '^.?(mod_|assign)')`;
  await raw.stage.run(`
    INSERT INTO log_rows BY NAME
    SELECT ${raw.moment('time')} AS moment, raw.moodleId AS person, ${raw.cell('affected')} AS affected,
      ${raw.course} AS course, ${actOfEventName(name)} AS act,
      CASE WHEN ${isModule} THEN ${raw.cell('module')} END AS module, CASE WHEN ${isModule} THEN ${moduleType} END AS moduleType,
      CASE act WHEN 'begin discussion' THEN ${object} WHEN 'reply' THEN ${inOther('discussionid', '"?(\\d+)')} END AS discussion,
      CASE act WHEN 'name item' THEN ${object} WHEN 'grade item' THEN ${inOther('itemid', '"?(\\d+)')} END AS item,
      CASE WHEN act = 'name item' AND ${inOther('itemtype', `"${TOTAL_TYPES}"`)} IS NULL
        THEN coalesce(try(json_extract_string(${other}, 'itemname')), ${inOther('itemname', '"(.*?)";')}) END AS itemName,
      file, row
    FROM raw`);
}

async function readSpan(raw: RawFile): Promise<void> {
  await raw.readTimes(['time']);
  await raw.requirePastTimes();
  await raw.stage.run(`
    INSERT INTO spans BY NAME
    SELECT min(moment) AS earliest, max(moment) AS latest, ${raw.file} AS file FROM times WHERE text IN (SELECT time FROM raw)`);
  await raw.stage.leaveOut('raw', `${raw.cell('origin')} = 'restore'`, 'a restored backup wrote it');
}
