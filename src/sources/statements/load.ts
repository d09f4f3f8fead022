// Reads files of records into the table `statements`.
import path from 'node:path';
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
  for (const [index, input] of inputs.entries()) {
    progress(index / inputs.length, `Reading ${input.name}`);
    const { course } = settingsOf(mapping, input, input.name);
    const own = course ? { ...format, columns: { ...format.columns, course: literal(course) } } : format;
    const localPath = () => asLines(input, format.container, path.join(stage.folder, 'records'));
    await loadLines(stage, { name: input.name, localPath }, 'loaded', (lines) =>
      queryOf(own, lines, mapping.timezone ?? 'UTC'),
    );
    stage.files[stage.files.length - 1].kind = 'statements';
    await stage.run(
      index === 0
        ? 'ALTER TABLE loaded RENAME TO statements'
        : 'INSERT INTO statements FROM loaded; DROP TABLE loaded',
    );
  }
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
  const instant = 'make_timestamp(epoch_us(zoned))';
  return `
    SELECT row, ${hashOf('lower(said_id)')} AS id, ${hashOf('lower(said_voids)')} AS voids, ${instant} AS instant,
      ${zone === 'UTC' ? instant : `timezone(${literal(zone)}, zoned)`} AS moment,
      ${plain.map((name) => `said_${name} AS ${identifier(name)}`).join(', ')},
      coalesce(problem, CASE WHEN said_voids IS NOT NULL THEN NULL ${cases({
        'its verb is not a name': `strlen(said_verb) > ${LONGEST_VERB} OR regexp_matches(said_verb, '@|%40|\\s\\S+\\s\\S+\\s')`,
        [`its time is not an ISO 8601 time from ${YEARS.first} on`]: `said_time IS NOT NULL AND (zoned IS NULL OR zoned < TIMESTAMPTZ '${YEARS.first}-01-01')`,
        'its time is in the future': 'zoned > now() + INTERVAL 1 DAY',
      })} END) AS problem
    FROM (
      SELECT *, CASE WHEN regexp_matches(said_time, '^\\d{4}-\\d\\d-\\d\\d') THEN try_cast(said_time AS TIMESTAMPTZ) END AS zoned
      FROM (${said}))`;
}
