import { constants } from 'node:fs';
import { access, stat } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { stringify } from 'csv-stringify';
import { messageOf, UserError } from '../domain/errors.ts';
import { writePrivately } from './private-file.ts';

export async function requireWritable(file: string): Promise<void> {
  try {
    await access(path.dirname(path.resolve(file)), constants.W_OK);
    if ((await stat(file).catch(() => null))?.isFile() === false) throw new Error('it is not a plain file');
  } catch (error) {
    throw new UserError(
      'BAD_USER_INPUT',
      `Cannot write ${file}: ${messageOf(error)}. Choose another file for --out.`,
    );
  }
}

/** Null is an empty cell, and a list or an object is JSON. */
export async function writeCsv(
  file: string,
  rows: Iterable<unknown[]> | AsyncIterable<unknown[]>,
  { bom = false } = {},
): Promise<void> {
  const cast = { string: asText, boolean: String };
  await writePrivately(file, (draft) => pipeline(rows, stringify({ bom, cast }), draft));
}

/** A spreadsheet would run a cell that starts with one of these, and many split at `;` too. A plain negative number is harmless, and stays. */
function asText(cell: string): string {
  return /^-\d+$/.test(cell) ? cell : cell.replace(/(^|;)(?=[=+\-@\t\r])/g, "$1'");
}
