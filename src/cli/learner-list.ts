import { readFile } from 'node:fs/promises';
import { parse } from 'csv-parse/sync';
import { messageOf, UserError } from '../domain/errors.ts';

/** One key a line. A header does no harm, since it is nobody's key. */
export async function readLearnerList(file: string): Promise<string[]> {
  try {
    const rows = parse(await readFile(file), {
      bom: true,
      delimiter: [',', ';', '\t'],
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      trim: true,
    });
    const filled = rows.map((cells) => cells.filter(Boolean));
    const crowded = filled.findIndex((cells) => cells.length > 1);
    if (crowded >= 0) throw new Error(`line ${crowded + 1} has more than one value`);
    return filled.flat();
  } catch (error) {
    throw new UserError(
      'BAD_DATA',
      `Cannot read ${file}: ${messageOf(error)}. It should hold one learner's key a line.`,
    );
  }
}
