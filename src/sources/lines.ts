// Files with a record on each line: JSON Lines, and tab-separated pairs.
import { messageOf, UserError } from '../domain/errors.ts';
import type { InputFile } from './input-files.ts';
import { identifier, literal, pathLiteral } from './sql.ts';
import type { Stage } from './stage.ts';
import { refuseMostlyBadFiles } from './validation.ts';

/** In the notation of DuckDB's `from_json`. A value of another type is read as NULL. */
export type JsonShape = 'VARCHAR' | 'DOUBLE' | [JsonShape] | { [field: string]: JsonShape };

export interface JsonLayout {
  /** The fields to read. Others are ignored. */
  fields: Record<string, JsonShape>;
  /** Those without which a line is bad. */
  required: string[];
}

export const LONGEST_LINE_BYTES = 16 * 2 ** 20;
const MOST_UNDECODED_LINES = 10_000;
export const NOT_WHOLE = 'the line is not one whole JSON object';
const NOT_UTF8 = 'it is not UTF-8';
const SAVE_AGAIN = 'Check that it is whole, and is text in UTF-8.';

/** Makes a table of the layout's fields, `file`, and `row`, the line's number. Without an input it is empty. */
export async function loadJsonLines(
  stage: Stage,
  input: InputFile | null,
  table: string,
  { fields, required }: JsonLayout,
): Promise<void> {
  const names = Object.keys(fields);
  const field = (name: string) => `record.${identifier(name)}`;
  const notLists = names
    .filter((name) => Array.isArray(fields[name]))
    .map(
      (name) =>
        `WHEN CASE WHEN ${field(name)} IS NULL THEN json_type(line, ${literal(name)}) <> 'NULL' END THEN '${name} is not a list'`,
    );
  const missing = required.map(
    (name) =>
      `WHEN ${field(name)} IS NULL ${fields[name] === 'VARCHAR' ? `OR trim(${field(name)}) = ''` : ''} THEN '${name} is missing'`,
  );
  await loadLines(
    stage,
    input,
    table,
    (lines) => `
    SELECT ${names.map(field).join(', ')}, row,
      CASE WHEN record IS NULL AND contains(line, chr(0)) THEN '${NOT_UTF8}'
      WHEN record IS NULL THEN '${NOT_WHOLE}' ${[...notLists, ...missing].join(' ')} END AS problem
    FROM (SELECT *, try(from_json(line, ${literal(JSON.stringify(fields))})) AS record FROM ${lines})`,
  );
}

/** Makes a table of each `line` and its `row`, from a file in which every line must be an object. */
export async function loadJsonObjects(
  stage: Stage,
  name: string,
  path: string,
  table: string,
): Promise<void> {
  await loadLines(
    stage,
    { name, localPath: () => Promise.resolve(path) },
    table,
    (lines) => `
    SELECT line, row, CASE WHEN try(json_type(line)) IS DISTINCT FROM 'OBJECT'
      THEN '${NOT_WHOLE}' END AS problem FROM ${lines}`,
  );
  const bad = stage.files.at(-1)?.skipped.at(0);
  if (bad)
    throw new UserError('BAD_DATA', `In line ${bad.firstRows[0]} of ${name}, ${bad.reason}. ${SAVE_AGAIN}`);
}

/** `loadJsonLines` for two ids on each line. `columns` names them, and gives the SQL that makes a key of each. */
export async function loadPairs(
  stage: Stage,
  input: InputFile | null,
  table: string,
  columns: Record<string, (id: string) => string>,
): Promise<void> {
  const keys = Object.entries(columns).map(
    ([name, keyOf], index) => `${keyOf(`ids[${index + 1}]`)} AS ${identifier(name)}`,
  );
  await loadLines(
    stage,
    input,
    table,
    (lines) => `
    SELECT ${keys.join(', ')}, row,
      CASE WHEN len(ids) <> 2 OR list_contains(ids, '') THEN 'it is not two ids with a tab between them' END AS problem
    FROM (SELECT row, [trim(id, ' "') FOR id IN split(rtrim(line, chr(9)), chr(9))] AS ids FROM ${lines})`,
  );
}

/**
 * Replaces a table of lines by the records that `query` unnests from it. The report then counts those, each under
 * the number of its line.
 */
export async function unnestLines(stage: Stage, table: string, query: string): Promise<void> {
  await stage.run(`CREATE TABLE unnested AS ${query}`);
  const growth = await stage.rows<{ file: number; rows: number }>(`
    SELECT file, (count(*) - count(DISTINCT row))::INTEGER AS rows FROM unnested GROUP BY file`);
  for (const { file, rows } of growth) stage.files[file].rows += rows;
  await stage.run(`DROP TABLE ${table}; ALTER TABLE unnested RENAME TO ${table}`);
}

/** `parse` is given a table of `line` and `row`. Its query keeps `row`, and says in `problem` why a line is bad. */
export async function loadLines(
  stage: Stage,
  input: Pick<InputFile, 'name' | 'localPath'> | null,
  table: string,
  parse: (lines: string) => string,
): Promise<void> {
  const create = (file: number, lines: string) =>
    stage.run(`CREATE TABLE ${table} AS SELECT *, ${file} AS file FROM (${parse(lines)})`);
  if (!input) {
    await create(0, `(SELECT '' AS line, 0 AS row LIMIT 0)`);
  } else {
    const file = stage.addFile(input.name);
    await create(file, numberedLines(await input.localPath())).catch((error: unknown) => {
      const cause = messageOf(error).split('\n')[0].replace(/\.?$/, '.');
      throw new UserError('BAD_DATA', `Cannot read ${input.name}: ${cause} ${SAVE_AGAIN}`);
    });
    await addUndecodedLines(stage, table, file);
    stage.files[file].rows = await stage.count(table);
    await stage.skip(table, 'problem IS NOT NULL', 'problem');
    refuseMostlyBadFiles(stage);
  }
  await stage.run(`ALTER TABLE ${table} DROP COLUMN problem`);
}

/** A CSV of one column. DuckDB's JSON reader would not do: it drops blank lines, and lets a cut line spoil the next. */
function numberedLines(path: string): string {
  return `(FROM (
    SELECT line, (row_number() OVER ())::INTEGER AS row FROM read_csv(${pathLiteral(path)},
      columns = {line: 'VARCHAR'}, delim = chr(1), quote = '', escape = '', header = false, auto_detect = false,
      strict_mode = false, parallel = false, compression = 'none',
      max_line_size = ${LONGEST_LINE_BYTES}, buffer_size = ${2 * LONGEST_LINE_BYTES},
      store_rejects = true, rejects_limit = ${MOST_UNDECODED_LINES}))
    WHERE regexp_matches(line, '\\S'))`;
}

/** DuckDB sets aside a line that is too long or not UTF-8, so the lines after it were numbered too low. */
async function addUndecodedLines(stage: Stage, table: string, file: number): Promise<void> {
  const undecoded = await stage.count('reject_errors');
  if (undecoded >= MOST_UNDECODED_LINES) {
    throw new UserError(
      'BAD_DATA',
      `Thousands of lines of ${stage.files[file].name} are not UTF-8. Save it again in that encoding.`,
    );
  }
  if (undecoded > 0) {
    await stage.run(`
      CREATE OR REPLACE TABLE ${table} AS SELECT own.* REPLACE ((row + coalesce(shift, 0))::INTEGER AS row)
      FROM ${table} own ASOF LEFT JOIN (
        SELECT line - position AS rowsBefore, max(position) AS shift
        FROM (SELECT line, row_number() OVER (ORDER BY line) AS position FROM (SELECT DISTINCT line FROM reject_errors))
        GROUP BY ALL) ON row > rowsBefore;
      INSERT INTO ${table} BY NAME SELECT line AS row, ${file} AS file,
        CASE WHEN bool_or(error_type = 'LINE SIZE OVER MAXIMUM') THEN 'it is longer than 16 MB' ELSE '${NOT_UTF8}' END AS problem
      FROM reject_errors GROUP BY line`);
  }
  await stage.run('DROP TABLE reject_errors; DROP TABLE reject_scans');
}
