// Reads files of records into the table `statements`.
import path from 'node:path';
import { MILLISECONDS_A_DAY } from '../../domain/calendar.ts';
import type { Progress } from '../../domain/progress.ts';
import { YEARS } from '../date-spellings.ts';
import type { InputFile } from '../input-files.ts';
import { loadLines, NOT_WHOLE } from '../lines.ts';
import { type Mapping, settingsOf } from '../mapping.ts';
import { identifier, literal } from '../sql.ts';
import type { Stage } from '../stage.ts';
import { COLUMNS, type StatementFormat } from './format.ts';
import { asLines } from './json-forms.ts';

const COMMENT = 'it is a comment';
const LONGEST_VERB = 300;

/** SQL for 64 bits of a hash that no version of DuckDB will change. */
export function hashOf(text: string): string {
  return `md5_number_lower(${text})`;
}

/** SQL for a hash as a log holds it. */
export function shortened(hash: string): string {
  return `(${hash} >> 11)::DOUBLE`;
}

/** SQL for the id of a row's mark, tie or move. Without one of the source's, what it says stands in. */
export const STATEMENT = shortened(
  `coalesce(id, ${hashOf(`concat_ws(' ', coalesce(instant::VARCHAR, row::VARCHAR), verb, object, post, assessment, score)`)})`,
);

/** SQL for a time in UTC as the clocks of `zone` show it. */
export function onHomeClock(instant: string, zone = 'UTC'): string {
  return zone === 'UTC' ? instant : `timezone(${literal(zone)}, ${instant}::TIMESTAMPTZ)`;
}

/** In the table, ids are hashes, and `time` has become `instant`, in UTC, and `moment`, on the home clock. */
export async function loadStatements(
  stage: Stage,
  format: StatementFormat,
  inputs: InputFile[],
  mapping: Mapping,
  progress: Progress,
): Promise<void> {
  for (const reason of [COMMENT, ...Object.keys(format.leftOut)]) stage.excuses.add(reason);
  if (inputs.length === 0)
    await loadLines(stage, null, 'statements', (lines) => queryOf(format, lines, 'UTC'));
  // Lines are numbered by one thread, and a second would burn as much time again in waiting for it.
  await stage.run('SET threads = 1');
  for (const [index, input] of inputs.entries()) {
    progress(index / inputs.length, `Reading ${input.name}`);
    const { course } = settingsOf(mapping, input, input.name);
    const own = course ? { ...format, columns: { ...format.columns, course: literal(course) } } : format;
    const localPath = () => asLines(input, format.container, path.join(stage.folder, 'records'));
    const parse = (lines: string) => queryOf(own, lines, mapping.timezone ?? 'UTC');
    await loadLines(stage, { name: input.name, localPath }, 'loaded', parse);
    stage.files[stage.files.length - 1].kind = 'statements';
    await stage.run(
      index === 0
        ? 'ALTER TABLE loaded RENAME TO statements'
        : 'INSERT INTO statements FROM loaded; DROP TABLE loaded',
    );
  }
  await stage.economize();
  await stage.run(String.raw`
    CREATE TABLE bad_verbs AS SELECT verb FROM statements GROUP BY verb
    HAVING max(strlen(verb)) > ${LONGEST_VERB} OR regexp_matches(max(verb), '@|%40|\s\S+\s\S+\s')`);
  await stage.skip('statements', 'verb IN (FROM bad_verbs)', `'its verb is not a name'`);
}

function queryOf(
  { fields, steps, columns, leftOut, faults }: StatementFormat,
  lines: string,
  zone: string,
): string {
  const listOf = (values: Record<string, string>) =>
    Object.entries(values)
      .map(([name, value]) => `${value} AS ${identifier(name)}`)
      .join(', ');
  const cases = (conditions: Record<string, string>) =>
    Object.entries(conditions)
      .map(([reason, condition]) => `WHEN ${condition} THEN ${literal(reason)}`)
      .join(' ');

  // A logger may have written something before the record.
  const record = `if(starts_with(line, '{'), line, line[nullif(instr(line, '{'), 0):])`;
  const cells = `
    SELECT row, starts_with(line, '#') AS isComment,
      try(json_extract_string(${record}, [${Object.values(fields).map(literal).join(', ')}])) AS cells FROM ${lines}`;
  const named = Object.fromEntries(
    Object.keys(fields).map((name, index) => [name, `nullif(cells[${index + 1}], '')`]),
  );
  const values = [named, ...steps].reduce(
    (query, step) => `SELECT *, ${listOf(step)} FROM (${query})`,
    cells,
  );
  const typed = Object.entries(COLUMNS).map(
    ([name, type]) =>
      `(${columns[name as keyof typeof COLUMNS] ?? 'NULL'})::${type} AS ${identifier(`said_${name}`)}`,
  );
  const said = `
    SELECT row, ${typed.join(', ')},
      CASE WHEN isComment THEN '${COMMENT}' WHEN cells IS NULL THEN '${NOT_WHOLE}' ${cases(leftOut)} ${cases(faults)} END AS problem
    FROM (${values})`;

  const plain = Object.keys(COLUMNS).filter((name) => !['id', 'voids', 'time'].includes(name));
  const instant = `CASE WHEN said_time LIKE '____-__-__%' THEN make_timestamp(epoch_us(try_cast(said_time AS TIMESTAMPTZ))) END`;
  const tomorrow = new Date(Date.now() + MILLISECONDS_A_DAY).toISOString();
  return `
    SELECT row, ${hashOf('lower(said_id)')} AS id, ${hashOf('lower(said_voids)')} AS voids, instant,
      ${onHomeClock('instant', zone)} AS moment, ${plain.map((name) => `said_${name} AS ${identifier(name)}`).join(', ')},
      coalesce(problem, CASE WHEN said_voids IS NOT NULL THEN NULL ${cases({
        [`its time is not an ISO 8601 time from ${YEARS.first} on`]: `said_time IS NOT NULL AND (instant IS NULL OR instant < '${YEARS.first}-01-01')`,
        'its time is in the future': `instant > '${tomorrow}'`,
      })} END) AS problem
    FROM (SELECT *, ${instant} AS instant FROM (${said}))`;
}
