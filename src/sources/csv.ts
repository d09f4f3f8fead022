import { messageOf, UserError } from '../domain/errors.ts';
import type { CellType } from './cell-types.ts';
import { findHeader, type Header, namesOf } from './csv-header.ts';
import type { InputFile } from './input-files.ts';
import { identifier, literal, pathLiteral } from './sql.ts';
import type { Stage } from './stage.ts';

export interface CsvLayout {
  /** The columns to read. Others are ignored. */
  columns: Record<string, CellType>;
  /** The table's names for those that it calls something else. */
  renamed?: Record<string, string>;
  /** For a file whose header may be absent, or name the columns otherwise. */
  findHeader?: typeof findHeader;
  /** A roster with a row missing would give wrong answers about that person, so there it stops the import. */
  onBadRow: 'skip' | 'stop';
}

export interface CsvFile {
  name: string;
  path: string;
  header: Header;
}

export interface CsvColumn {
  /** Its name in the new table. */
  name: string;
  /** Its name in a message. */
  title: string;
  position: number;
  type: CellType;
  /** What stands for a missing value here, beside the words that do everywhere. */
  missing?: string[];
}

const MISSING = ['', '?', 'NA', 'N/A', 'n/a', '#N/A', 'NaN', 'nan', 'NULL', 'null'];
/** The forms of ASCII that an East Asian keyboard types. */
const FULL_WIDTH = String.fromCharCode(0x3000, ...Array.from({ length: 94 }, (_, index) => 0xff01 + index));
const LONGEST_LINE_BYTES = 1_000_000;

/**
 * Reads CSV files of one layout into a new table with typed columns, `file` and `row`. A row is a data row, counted
 * from 1 in each file. Without a file the table is empty.
 */
export async function loadCsv(
  stage: Stage,
  inputs: InputFile | InputFile[],
  table: string,
  layout: CsvLayout,
): Promise<void> {
  const columns = Object.entries(layout.columns).map(([title, type]) => ({
    name: layout.renamed?.[title] ?? title,
    title,
    type,
  }));
  await fillTable(stage, table, columns, async () => {
    for (const input of [inputs].flat()) {
      const [{ path }] = await input.sheets();
      const header = await (layout.findHeader ?? findHeader)(path, input.name, Object.keys(layout.columns));
      const placed = columns.map((column) => ({
        ...column,
        position: namesOf(header).indexOf(column.title),
      }));
      await appendFile(stage, { name: input.name, path, header }, table, placed, layout.onBadRow);
    }
  });
}

/** `loadCsv` for a file whose header is already known. Returns the file's number. */
export function loadColumns(
  stage: Stage,
  input: CsvFile,
  table: string,
  columns: CsvColumn[],
  onBadRow: CsvLayout['onBadRow'],
): Promise<number> {
  return fillTable(stage, table, columns, () => appendFile(stage, input, table, columns, onBadRow));
}

/** Makes the table, which while `fill` runs also has the columns that mark bad rows. */
async function fillTable<Result>(
  stage: Stage,
  table: string,
  columns: Pick<CsvColumn, 'name' | 'type'>[],
  fill: () => Promise<Result>,
): Promise<Result> {
  const typed = columns.map(({ name, type }) => `${type.parse('cell')} AS ${identifier(name)}`);
  await stage.run(`CREATE TABLE ${table} AS
    SELECT ${typed.join(', ')}, 0 AS row, false AS endsWithRow, '' AS problem, 0 AS file FROM (SELECT '' AS cell) LIMIT 0`);
  const result = await fill();
  await stage.run(`ALTER TABLE ${table} DROP COLUMN problem; ALTER TABLE ${table} DROP COLUMN endsWithRow`);
  return result;
}

async function appendFile(
  stage: Stage,
  input: CsvFile,
  table: string,
  columns: CsvColumn[],
  onBadRow: CsvLayout['onBadRow'],
): Promise<number> {
  const file = stage.addFile(input.name);
  await stage
    .run(`INSERT INTO ${table} SELECT *, ${file} FROM (${typedRows(input, columns, onBadRow)})`)
    .catch((error: unknown) => {
      const cause = messageOf(error).split('\n')[0];
      throw new UserError(
        'BAD_DATA',
        `Cannot read ${input.name}: ${cause.replace(/\.?$/, '.')} Save it again as CSV in UTF-8.`,
      );
    });

  const report = stage.files[file];
  [{ rows: report.rows }] = await stage.rows<{ rows: number }>(
    `SELECT count(*)::INTEGER AS rows FROM ${table} WHERE file = ${file}`,
  );
  // Outside strict mode DuckDB ends an open quotation at the end of the file, and says nothing.
  await stage.skip(
    table,
    `endsWithRow AND file = ${file} AND row = (SELECT max(row) FROM ${table} WHERE file = ${file})`,
    `'a quotation mark is never closed, and takes in the rows below'`,
  );
  await stage.skip(table, 'problem IS NOT NULL', 'problem');

  const bad = report.skipped.toSorted((a, b) => a.firstRows[0] - b.firstRows[0]).at(0);
  if (bad && onBadRow === 'stop') {
    throw new UserError(
      'BAD_DATA',
      `In row ${bad.firstRows[0]} of ${input.name}, ${bad.reason}. Correct it and import again.`,
    );
  }
  return file;
}

/**
 * Every cell as text. DuckDB's strict mode refuses mixed line ends, so rows of the wrong length are found here
 * instead: a cell that a row lacks is NULL, where an empty one is '', and one cell too many lands in `surplus`.
 */
function rawRows({ path, header }: CsvFile): string {
  const columns = [...header.titles.map((_, index) => `c${index}`), 'surplus'];
  return `read_csv(${pathLiteral(path)},
    columns = {${columns.map((name) => `${name}: 'VARCHAR'`).join(', ')}},
    delim = ${literal(header.delimiter)}, skip = ${header.line}, header = false, auto_detect = false,
    quote = '"', escape = '"', strict_mode = false, null_padding = true, nullstr = chr(1), parallel = false,
    compression = 'none', max_line_size = ${LONGEST_LINE_BYTES})`;
}

/** The layout's columns, `row`, `endsWithRow`, and `problem`, which says what is wrong with a row if anything is. */
function typedRows(input: CsvFile, wanted: CsvColumn[], onBadRow: CsvLayout['onBadRow']): string {
  const columns = wanted.map((column, index) => ({ ...column, cell: `cell${index}` }));
  // Each step is a query of its own. An alias within one is written out at every use, and planning that takes
  // longer than reading a small file.
  const texts = columns.map(({ position, cell }) => {
    const text = `c${position}`;
    // Trimming decodes the text, which for millions of cells costs more than all the rest.
    return `CASE WHEN ${text} < '!' OR suffix(${text}, ' ') OR suffix(${text}, chr(160)) THEN trim(${text})
      WHEN ${isFullWidth(text)} THEN trim(translate(${text}, ${literal(FULL_WIDTH)}, ${literal(FULL_WIDTH.normalize('NFKC'))})) ELSE ${text} END AS text_${cell}`;
  });
  const isGiven = (cell: string) => `text_${cell} NOT IN (${MISSING.map(literal).join(', ')})`;
  const cells = columns.map(
    ({ cell, missing = [] }) =>
      `CASE WHEN ${isGiven(cell)} AND NOT ${isAnyOf(`text_${cell}`, missing)} THEN text_${cell} END AS ${cell}`,
  );
  const problems = columns.map(({ name, title, type, cell }) => {
    const shown = onBadRow === 'stop' ? `|| ', but "' || left(${cell}, 40) || '"'` : '';
    return `${type.optional ? '' : `WHEN ${cell} IS NULL THEN ${literal(`${title} is missing`)}`}
      WHEN ${cell} IS NOT NULL AND ${identifier(name)} IS NULL THEN ${literal(`${title} is not ${type.expected}`)} ${shown}`;
  });
  const lastRead = Math.max(...columns.map(({ position }) => position));
  // One cell could equal its title by chance. The last are compared, as a byte-order mark may precede the first.
  const repeatsHeader = columns
    .slice(-2)
    .map(
      ({ cell, position }) => `text_${cell} IS NOT DISTINCT FROM ${literal(input.header.titles[position])}`,
    );
  return `
    SELECT ${columns.map(({ name }) => identifier(name)).join(', ')}, row, endsWithRow, CASE
      WHEN isShort THEN 'it has fewer cells than the header'
      WHEN trim(surplus) <> '' THEN 'it has more cells than the header'
      ${problems.join(' ')} END AS problem
    FROM (
      SELECT *, ${columns.map(({ name, type, cell }) => `${type.parse(cell)} AS ${identifier(name)}`).join(', ')}
      FROM (SELECT *, ${cells.join(', ')}
        FROM (SELECT ${texts.join(', ')}, c${lastRead} IS NULL AS isShort, ${endsWithRow(`c${lastRead}`, input.header)} AS endsWithRow, surplus, (row_number() OVER ())::INTEGER AS row FROM ${rawRows(input)} WHERE NOT ${isBlankLine(input.header)})))
    WHERE CASE WHEN ${repeatsHeader.join(' AND ')} THEN false ELSE ${columns.map(({ cell }) => isGiven(cell)).join(' OR ')} END`;
}

/** Text in Chinese or Japanese keeps its punctuation. The comparisons spare nearly every cell the pattern. */
function isFullWidth(text: string): string {
  return `CASE WHEN ${text} >= '！' OR ${text} BETWEEN '-！' AND '-｟' THEN regexp_full_match(${text}, '[ -~！-～\\x{3000}]+') END`;
}

/** A line of spaces is no row, and must not change the numbers of the rest, which may be their keys. */
function isBlankLine({ titles }: Header): string {
  return `CASE WHEN ${titles.length > 1 ? 'c1' : 'surplus'} IS NULL THEN coalesce(trim(c0, ' ' || chr(9)), '') = '' ELSE false END`;
}

/** Whether the last line of a cell of several lines has as many cells as the header. */
function endsWithRow(text: string, { delimiter, titles }: Header): string {
  const lastLine = `regexp_extract(${text}, '\\n(.*)\\s*$', 1)`;
  return `CASE WHEN contains(${text}, chr(10)) THEN len(split(${lastLine}, ${literal(delimiter)})) >= ${titles.length} END`;
}

/** In any letter case, and `100.0` is `100`. */
function isAnyOf(cell: string, values: string[]): string {
  const asNumber = (text: string) => `try_cast(replace(${text}, ',', '.') AS DOUBLE)`;
  const tests = values.flatMap((value) => [
    `lower(${cell}) = lower(${literal(value)})`,
    ...(/\d/.test(value) ? [`(${asNumber(cell)} = ${asNumber(literal(value))}) IS TRUE`] : []),
  ]);
  return `(${['false', ...tests].join(' OR ')})`;
}
