import { constants } from 'node:fs';
import { access, stat } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { stringify } from 'csv-stringify';
import { messageOf, UserError } from '../domain/errors.ts';
import { CSV_CASTS } from '../domain/spreadsheet-text.ts';
import { writePrivately } from './private-file.ts';

export async function requireWritable(file: string, purpose = '--out'): Promise<void> {
  try {
    await access(path.dirname(path.resolve(file)), constants.W_OK);
    if ((await stat(file).catch(() => null))?.isFile() === false) throw new Error('it is not a plain file');
  } catch (error) {
    throw new UserError(
      'BAD_USER_INPUT',
      `Cannot write ${file}: ${messageOf(error)}. Choose another file for ${purpose}.`,
    );
  }
}

/** Null is an empty cell, and a list or an object is JSON. */
export async function writeCsv(
  file: string,
  rows: Iterable<unknown[]> | AsyncIterable<unknown[]>,
  { bom = false } = {},
): Promise<void> {
  await writePrivately(file, (draft) => pipeline(rows, stringify({ bom, cast: CSV_CASTS }), draft));
}
