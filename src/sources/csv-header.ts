import { createReadStream } from 'node:fs';
import { text } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import { UserError } from '../domain/errors.ts';
import { listOf } from '../domain/wording.ts';

export interface Header {
  /** Counted from 1. Whatever lies above it is a title. 0 in a file that has none. */
  line: number;
  delimiter: string;
  /** As written, less the spaces around them. */
  titles: string[];
}

/** The top of a file, as one delimiter would split it. */
export interface Sample {
  delimiter: string;
  rows: string[][];
}

const DELIMITERS = [',', ';', '\t', '|'];
/** As `csv.ts` reads it. */
const FULL_WIDTH_CELL = /^-?[！-～][ -~！-～\u3000]*$/;
const SAMPLED_BYTES = 262_144;
const SAMPLED_ROWS = 100;

export async function sampleRows(file: string): Promise<Sample[]> {
  const top = await text(createReadStream(file, { end: SAMPLED_BYTES }));
  return DELIMITERS.map((delimiter) => ({
    delimiter,
    rows: parse(top, {
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_quotes: true,
      relax_column_count: true,
      skip_records_with_error: true,
      to: SAMPLED_ROWS,
    }).map((cells) =>
      cells.map((cell) => cell.trim().replace(FULL_WIDTH_CELL, (wide) => wide.normalize('NFKC'))),
    ),
  }));
}

/** A header's words, in lower case. */
export function wordsOf(title: string): string[] {
  return (
    title
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  );
}

/** In lower case, with `_` between words. */
export function namesOf({ titles }: Header): string[] {
  return titles.map((title) => wordsOf(title).join('_'));
}

/** Finds the line, and the delimiter, that name all of `columns`. */
export async function findHeader(file: string, title: string, columns: string[]): Promise<Header> {
  const missingFrom = (header: Header) => {
    const names = namesOf(header);
    return columns.filter((column) => !names.includes(column));
  };
  const header = (await sampleRows(file))
    .flatMap(({ delimiter, rows }) => rows.map((titles, index) => ({ line: index + 1, delimiter, titles })))
    .reduce((best, next) => (missingFrom(next).length < missingFrom(best).length ? next : best), {
      line: 0,
      delimiter: ',',
      titles: [],
    });

  const names = namesOf(header);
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
      `${title} has no column ${listOf(missing)}. Its columns are ${listOf(names, 20)}. Export it again with all of them.`,
    );
  }
  const repeated = columns.filter((column) => names.indexOf(column) !== names.lastIndexOf(column));
  if (repeated.length > 0) {
    throw new UserError(
      'BAD_DATA',
      `${title} has more than one column ${listOf(repeated)}. Keep the one that is right.`,
    );
  }
  return header;
}
