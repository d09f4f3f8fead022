import { constants, createWriteStream } from 'node:fs';
import { access, rename, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { stringify } from 'csv-stringify';
import { inBatches } from '../domain/batches.ts';
import { messageOf, UserError } from '../domain/errors.ts';
import { predictionAt, type ScoringHeader } from '../domain/scoring.ts';
import type { Database } from '../store/database.ts';
import { readPredictions } from '../store/scorings.ts';

const ROWS_A_READ = 100_000;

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

/** Writes a row for each learner and scoring, highest risk first. The file appears whole, or not at all. */
export async function writePredictions(
  database: Database,
  file: string,
  scorings: ScoringHeader[],
  classes: string[],
): Promise<void> {
  async function* rows() {
    yield ['learner', 'course', 'day', 'label', 'risk', ...classes.map((label) => `p_${label}`)];
    for (const batch of inBatches(scorings, ROWS_A_READ, ({ learnerCount }) => learnerCount)) {
      const packed = await readPredictions(
        database,
        batch.map(({ id }) => id),
      );
      for (const { id, course, day } of batch) {
        const [{ learners, probabilities, unreadable }] = packed.filter((each) => each.id === id);
        for (const [row, learner] of learners.entries()) {
          const prediction = predictionAt(probabilities, row, classes);
          const numbers = [
            prediction.risk,
            ...prediction.probabilities.map(({ probability }) => probability),
          ];
          yield [
            learner,
            course,
            day,
            prediction.label,
            ...numbers.map((value) => Number(value.toPrecision(8))),
          ];
        }
        for (const learner of unreadable) yield [learner, course, day, '', '', ...classes.map(() => '')];
      }
    }
  }
  const draft = `${file}.${process.pid}.part`;
  try {
    await pipeline(rows, stringify({ cast: { string: asText } }), createWriteStream(draft));
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}

/** A spreadsheet would run a cell that starts with one of these. A plain negative number is harmless, and stays. */
function asText(cell: string): string {
  return /^[=+\-@\t\r]/.test(cell) && !/^-\d+$/.test(cell) ? `'${cell}` : cell;
}
