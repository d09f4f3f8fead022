import { createReadStream } from 'node:fs';
import { text } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import { UserError } from '../domain/errors.ts';
import { listOf } from '../domain/wording.ts';

export interface Header {
  /** Counted from 1. Whatever lies above it is a title. */
  line: number;
  delimiter: string;
  /** In lower case, with `_` between words. */
  names: string[];
}

const DELIMITERS = [',', ';', '\t', '|'];
const SEARCHED_BYTES = 65_536;
const SEARCHED_LINES = 30;

/** Finds the line, and the delimiter, that name all of `columns`. */
export async function findHeader(file: string, title: string, columns: string[]): Promise<Header> {
  const lines = (await text(createReadStream(file, { end: SEARCHED_BYTES }))).split(
    /\r\n|\n|\r/,
    SEARCHED_LINES,
  );
  const missingFrom = ({ names }: Header) => columns.filter((column) => !names.includes(column));
  const header = lines
    .flatMap((line, index) =>
      DELIMITERS.map((delimiter) => ({ line: index + 1, delimiter, names: namesIn(line, delimiter) })),
    )
    .reduce((best, next) => (missingFrom(next).length < missingFrom(best).length ? next : best));

  const missing = missingFrom(header);
  if (missing.length === columns.length) {
    throw new UserError(
      'BAD_DATA',
      `${title} has no header row with the columns ${listOf(columns)}. Check that it is the right file, saved as CSV in UTF-8.`,
    );
  }
  if (missing.length > 0) {
    throw new UserError(
      'BAD_DATA',
      `${title} has no column ${listOf(missing)}. Its columns are ${listOf(header.names, 20)}. Export it again with all of them.`,
    );
  }
  const repeated = columns.filter(
    (column) => header.names.indexOf(column) !== header.names.lastIndexOf(column),
  );
  if (repeated.length > 0) {
    throw new UserError(
      'BAD_DATA',
      `${title} has more than one column ${listOf(repeated)}. Keep the one that is right.`,
    );
  }
  return header;
}

function namesIn(line: string, delimiter: string): string[] {
  const [cells = []] = parse(line, { delimiter, relax_quotes: true, skip_records_with_error: true }) as (
    string[] | undefined
  )[];
  return cells.map((cell) => (cell.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join('_'));
}
