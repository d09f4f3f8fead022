import { messageOf, UserError } from '../domain/errors.ts';
import type { CellType } from './cell-types.ts';
import { findHeader, type Header } from './csv-header.ts';
import type { InputFile } from './input-files.ts';
import { identifier, literal } from './sql.ts';
import type { Stage } from './stage.ts';

export interface CsvLayout {
  /** The columns to read. Others are ignored. */
  columns: Record<string, CellType>;
  /** A roster with a row missing would give wrong answers about that person, so there it stops the import. */
  onBadRow: 'skip' | 'stop';
}

const MISSING = ['', '?', 'NA', 'N/A', 'n/a', '#N/A', 'NaN', 'nan', 'NULL', 'null'];
const LONGEST_LINE_BYTES = 1_000_000;

/** Reads a CSV file into a new table with typed columns, `file` and `row`. A row is a data row, counted from 1. */
export async function loadCsv(
  stage: Stage,
  input: InputFile,
  table: string,
  layout: CsvLayout,
): Promise<void> {
  const path = await input.localPath();
  const header = await findHeader(path, input.name, Object.keys(layout.columns));
  const file = stage.addFile(input.name);
  await stage
    .run(
      `CREATE TABLE ${table} AS SELECT *, ${file} AS file FROM (${typedRows(rawRows(path, header), header, layout)})`,
    )
    .catch((error: unknown) => {
      const cause = messageOf(error).split('\n')[0];
      throw new UserError(
        'BAD_DATA',
        `Cannot read ${input.name}: ${cause.replace(/\.?$/, '.')} Save it again as CSV in UTF-8.`,
      );
    });

  const report = stage.files[file];
  [{ rows: report.rows }] = await stage.rows<{ rows: number }>(
    `SELECT count(*)::INTEGER AS rows FROM ${table}`,
  );
  await stage.skip(table, 'problem IS NOT NULL', 'problem');
  await stage.run(`ALTER TABLE ${table} DROP COLUMN problem`);

  const bad = report.skipped.toSorted((a, b) => a.firstRows[0] - b.firstRows[0]).at(0);
  if (bad && layout.onBadRow === 'stop') {
    throw new UserError(
      'BAD_DATA',
      `In row ${bad.firstRows[0]} of ${input.name}, ${bad.reason}. Correct it and import again.`,
    );
  }
}

/**
 * Every cell as text. DuckDB's strict mode refuses mixed line ends, so rows of the wrong length are found here
 * instead: a cell that a row lacks is NULL, where an empty one is '', and one cell too many lands in `surplus`.
 */
function rawRows(path: string, header: Header): string {
  const columns = [...header.names.map((_, index) => `c${index}`), 'surplus'];
  return `read_csv(${literal(path.replace(/[*?[]/g, '[$&]'))},
    columns = {${columns.map((name) => `${name}: 'VARCHAR'`).join(', ')}},
    delim = ${literal(header.delimiter)}, skip = ${header.line}, header = false, auto_detect = false,
    quote = '"', escape = '"', strict_mode = false, null_padding = true, nullstr = chr(1), parallel = false,
    compression = 'none', max_line_size = ${LONGEST_LINE_BYTES})`;
}

/** The layout's columns, `row`, and `problem`, which says what is wrong with a row if anything is. */
function typedRows(raw: string, header: Header, { columns: types, onBadRow }: CsvLayout): string {
  const columns = Object.entries(types).map(([name, type], index) => ({ name, type, cell: `cell${index}` }));
  const cells = columns.map(({ name, cell }) => {
    const text = `c${header.names.indexOf(name)}`;
    // Trimming decodes the text, which for millions of cells costs more than all the rest.
    const trimmed = `CASE WHEN ${text} < '!' OR suffix(${text}, ' ') OR suffix(${text}, chr(160)) THEN trim(${text}) ELSE ${text} END`;
    return `${trimmed} AS text_${cell}, CASE WHEN text_${cell} NOT IN (${MISSING.map(literal).join(', ')}) THEN text_${cell} END AS ${cell}`;
  });
  const problems = columns.map(({ name, type, cell }) => {
    const shown = onBadRow === 'stop' ? `|| ', but "' || left(${cell}, 40) || '"'` : '';
    return `${type.optional ? '' : `WHEN ${cell} IS NULL THEN ${literal(`${name} is missing`)}`}
      WHEN ${cell} IS NOT NULL AND ${identifier(name)} IS NULL THEN ${literal(`${name} is not ${type.expected}`)} ${shown}`;
  });
  const lastRead = Math.max(...columns.map(({ name }) => header.names.indexOf(name)));
  return `
    SELECT ${columns.map(({ name }) => identifier(name)).join(', ')}, row, CASE
      WHEN isShort THEN 'it has fewer cells than the header'
      WHEN trim(surplus) <> '' THEN 'it has more cells than the header'
      ${problems.join(' ')} END AS problem
    FROM (
      SELECT *, ${columns.map(({ name, type, cell }) => `${type.parse(cell)} AS ${identifier(name)}`).join(', ')}
      FROM (SELECT ${cells.join(', ')}, c${lastRead} IS NULL AS isShort, surplus, (row_number() OVER ())::INTEGER AS row FROM ${raw}))
    WHERE coalesce(${columns.map(({ cell }) => cell).join(', ')}) IS NOT NULL AND cell0 IS DISTINCT FROM ${literal(columns[0].name)}`;
}
