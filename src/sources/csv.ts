import { messageOf, UserError } from '../domain/errors.ts';
import type { CellType } from './cell-types.ts';
import { findHeader } from './csv-header.ts';
import type { InputFile } from './input-files.ts';
import { identifier, literal } from './sql.ts';
import { ROWS_TO_SHOW, type Stage } from './stage.ts';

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
  const columns = Object.entries(layout.columns);
  const header = await findHeader(path, input.name, Object.keys(layout.columns));
  const file = stage.addFile(input.name);
  const rejects = `${table}_rejects`;

  const source = `read_csv(${literal(path.replace(/[*?[]/g, '[$&]'))},
    columns = {${header.names.map((_, index) => `c${index}: 'VARCHAR'`).join(', ')}},
    delim = ${literal(header.delimiter)}, skip = ${header.line}, header = false, auto_detect = false,
    quote = '"', escape = '"', compression = 'none', max_line_size = ${LONGEST_LINE_BYTES},
    store_rejects = true, rejects_table = '${rejects}', rejects_scan = '${table}_scans')`;
  const cells = columns.map(([name], index) => {
    const cell = `trim(c${header.names.indexOf(name)})`;
    return `CASE WHEN ${cell} NOT IN (${MISSING.map(literal).join(', ')}) THEN ${cell} END AS cell${index}`;
  });
  const values = columns.map(([name, type], index) => `${type.parse(`cell${index}`)} AS ${identifier(name)}`);
  const problems = columns.map(([name, type], index) => {
    const shown = layout.onBadRow === 'stop' ? `|| ', but "' || left(cell${index}, 40) || '"'` : '';
    return `${type.optional ? '' : `WHEN cell${index} IS NULL THEN ${literal(`${name} is missing`)}`}
      WHEN cell${index} IS NOT NULL AND ${identifier(name)} IS NULL
      THEN ${literal(`${name} is not ${type.expected}`)} ${shown}`;
  });
  const isData = `coalesce(${columns.map((_, index) => `cell${index}`).join(', ')}) IS NOT NULL
    AND cell0 IS DISTINCT FROM ${literal(columns[0][0])}`;

  await stage
    .run(
      `CREATE TABLE ${table} AS
      SELECT ${columns.map(([name]) => identifier(name)).join(', ')}, ${file} AS file, row, CASE ${problems.join(' ')} END AS problem
      FROM (SELECT *, ${values.join(', ')} FROM (
        SELECT ${cells.join(', ')}, (row_number() OVER ())::INTEGER AS row FROM ${source}))
      WHERE ${isData}`,
    )
    .catch((error: unknown) => {
      const cause = messageOf(error).split('\n')[0];
      throw new UserError('BAD_DATA', `Cannot read ${input.name}: ${cause} Save it again as CSV in UTF-8.`);
    });

  const [{ rows }] = await stage.rows<{ rows: number }>(`SELECT count(*)::INTEGER AS rows FROM ${table}`);
  const report = stage.files[file];
  report.rows = rows;
  for (const { cause, lines, count } of await unparsedLines(stage, rejects)) {
    report.rows += count;
    const reason = `${cause} (${lines.length > 1 ? 'lines' : 'line'} ${lines.join(', ')}${count > lines.length ? ' and more' : ''})`;
    report.skipped.push({ reason, rows: count, firstRows: [] });
  }
  await stage.skip(table, 'problem IS NOT NULL', 'problem');
  await stage.run(`ALTER TABLE ${table} DROP COLUMN problem`);

  const bad = report.skipped.at(0);
  if (bad && layout.onBadRow === 'stop') {
    const place = bad.firstRows.length > 0 ? `row ${bad.firstRows[0]} of ${input.name}` : input.name;
    throw new UserError('BAD_DATA', `In ${place}, ${bad.reason}. Correct it and import again.`);
  }
}

const LINE_PROBLEMS: Partial<Record<string, string>> = {
  'MISSING COLUMNS': 'a line has fewer cells than the header',
  'TOO MANY COLUMNS': 'a line has more cells than the header',
  'UNQUOTED VALUE': 'a quote is not closed, or text follows it',
  'LINE SIZE OVER MAXIMUM': 'a line is longer than 1 MB',
  'INVALID ENCODING': 'a line is not in UTF-8',
};

async function unparsedLines(stage: Stage, rejects: string) {
  const groups = await stage.rows<{ type: string; lines: number[]; count: number }>(`
    SELECT type, min(line::INTEGER, ${ROWS_TO_SHOW}) AS lines, count(*)::INTEGER AS count
    FROM (
      SELECT line, min(error_type::VARCHAR) AS type FROM ${rejects}
      WHERE NOT regexp_full_match(csv_line, '[\\s,;|"\\x1a]*') GROUP BY line)
    GROUP BY type ORDER BY type`);
  return groups.map(({ type, ...rest }) => ({
    ...rest,
    cause: LINE_PROBLEMS[type] ?? 'a line is not valid CSV',
  }));
}
