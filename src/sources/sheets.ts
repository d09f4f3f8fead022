// Turns each form that rows are saved in into CSV in UTF-8, so that every reader reads one form alone.
import { createReadStream, createWriteStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import path from 'node:path';
import { Duplex } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { getBOMEncoding, TextDecoderStream } from '@exodus/bytes/encoding.js';
import { stringify } from 'csv-stringify';
import { messageOf, UserError } from '../domain/errors.ts';
import { formatCount } from '../domain/wording.ts';
import { sum } from '../numeric/statistics.ts';
import { withZip } from '../runtime/zip.ts';
import type { InputFile } from './input-files.ts';
import { loadJsonObjects } from './lines.ts';
import { identifier, literal, pathLiteral } from './sql.ts';
import { Stage } from './stage.ts';
import { requireBearableSize } from './unpacking.ts';

export interface Sheet {
  /** The file's, and in a workbook of several also the sheet's. */
  name: string;
  path: string;
}

const ENDING = /\.(csv|tsv|txt|tab|xlsx|jsonl|ndjson|parquet|xls|ods)(\.gz)?$/i;
/** A workbook is read in memory. This is about a million rows of a log, which is all that Excel holds. */
const LARGEST_WORKBOOK_BYTES = 500 * 2 ** 20;
const MOST_FIELDS = 2000;

/** A `.txt` in a folder is more likely a readme. */
export function holdsRows({ name, isNamed }: InputFile): boolean {
  const ending = endingOf(name);
  return ending !== undefined && (isNamed || !['txt', 'tab'].includes(ending));
}

export function stemOf(name: string): string {
  return name.replace(ENDING, '');
}

/** What a format's documentation would call the file: `log_train.csv` for `Log_Train.parquet`. */
export function csvNameOf(file: InputFile): string {
  return (holdsRows(file) ? `${stemOf(file.name)}.csv` : file.name).toLowerCase();
}

function endingOf(name: string): string | undefined {
  return ENDING.exec(name)?.[1].toLowerCase();
}

export async function toSheets(name: string, file: string, newFile: () => string): Promise<Sheet[]> {
  const ending = endingOf(name);
  if (ending === 'xls' || ending === 'ods')
    throw new UserError('BAD_DATA', `${name} is in a form that is not read. Save it as .xlsx or CSV.`);
  try {
    if (ending === 'xlsx') return await fromWorkbook(name, file, newFile);
    if (ending === 'parquet') return [{ name, path: await fromParquet(file, newFile()) }];
    const text = await inUtf8(file, newFile());
    const isJson = ending === 'jsonl' || ending === 'ndjson';
    return [{ name, path: isJson ? await fromJsonLines(name, text, newFile()) : text }];
  } catch (error) {
    if (error instanceof UserError) throw error;
    const cause = messageOf(error).split('\n')[0].replaceAll(file, name).replace(/\.?$/, '.');
    throw new UserError(
      'BAD_DATA',
      `Cannot read ${name}: ${cause} Check that it is a whole .${ending ?? 'csv'} file with no password, or save it again.`,
    );
  }
}

/** Excel's "Unicode text" is UTF-16, and says so in its first bytes. */
export async function inUtf8(file: string, target: string): Promise<string> {
  const encoding = getBOMEncoding(await buffer(createReadStream(file, { end: 2 })));
  if (encoding === null || encoding === 'utf-8') return file;
  await pipeline(
    createReadStream(file),
    Duplex.from(new TextDecoderStream(encoding)),
    createWriteStream(target),
  );
  return target;
}

async function fromWorkbook(name: string, file: string, newFile: () => string): Promise<Sheet[]> {
  const bytes = await withZip(file, (entries) => Promise.resolve(sum(entries.map(({ size }) => size))));
  requireBearableSize(name, (await stat(file)).size, bytes);
  if (bytes > LARGEST_WORKBOOK_BYTES)
    throw new UserError(
      'BAD_DATA',
      `${name} unpacks to more than 500 MB, the limit for a workbook. Save it as CSV.`,
    );

  const { default: readWorkbook } = await import('read-excel-file/node');
  const all = await readWorkbook(file);
  const filled = all.filter(({ data }) => data.length > 0);
  const sheets: Sheet[] = [];
  for (const { sheet, data } of filled.length > 0 ? filled : all.slice(0, 1)) {
    const target = newFile();
    await pipeline(data, stringify({ cast: AS_SHOWN }), createWriteStream(target));
    sheets.push({ name: filled.length > 1 ? `${name} (${sheet})` : name, path: target });
  }
  return sheets;
}

/** As a spreadsheet shows them: 15 digits, and a date with no zone, to the second. */
const AS_SHOWN = {
  boolean: String,
  number: (value: number) => String(Number.isInteger(value) ? value : Number(value.toPrecision(15))),
  date: (value: Date) =>
    new Date(Math.round(value.getTime() / 1000) * 1000).toISOString().replace(/(T00:00:00)?\.000Z$/, ''),
};

function fromParquet(file: string, target: string): Promise<string> {
  return copied(target, () =>
    Promise.resolve(`FROM read_parquet(${pathLiteral(file)}, hive_partitioning = false)`),
  );
}

/** Each field is a column. Values are taken as written: DuckDB's own reader would guess the order of a date. */
function fromJsonLines(name: string, file: string, target: string): Promise<string> {
  return copied(target, async (stage) => {
    await loadJsonObjects(stage, name, file, 'objects');
    const fields = await stage.rows<{ field: string }>(`
      SELECT field FROM (
        SELECT row, unnest(fields) AS field, generate_subscripts(fields, 1) AS position
        FROM (SELECT min(row) AS row, json_keys(line) AS fields FROM objects GROUP BY fields))
      WHERE field <> '' GROUP BY field ORDER BY min([row, position]) LIMIT ${MOST_FIELDS + 1}`);
    if (fields.length === 0 || fields.length > MOST_FIELDS) {
      const count =
        fields.length === 0 ? 'no fields' : `more than ${formatCount(MOST_FIELDS)} different fields`;
      throw new UserError('BAD_DATA', `${name} has ${count}. Each line must be one row, as a JSON object.`);
    }
    const pointers = fields.map(({ field }) =>
      literal(`/${field.replaceAll('~', '~0').replaceAll('/', '~1')}`),
    );
    const columns = fields.map(({ field }, index) => `cells[${index + 1}] AS ${identifier(field)}`);
    return `SELECT ${columns.join(', ')}
      FROM (SELECT json_extract_string(line, [${pointers.join(', ')}]) AS cells FROM objects ORDER BY row)`;
  });
}

function copied(target: string, query: (stage: Stage) => Promise<string>): Promise<string> {
  return Stage.with(path.dirname(target), async (stage) => {
    await stage.run(`COPY (${await query(stage)}) TO ${literal(target)} (FORMAT csv, HEADER)`);
    return target;
  });
}
