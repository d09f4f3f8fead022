import { pipeline } from 'node:stream/promises';
import { messageOf, UserError } from '../domain/errors.ts';
import type { ExportFormat } from '../jobs/exports/kinds.ts';
import { writePrivately } from './private-file.ts';

export function formatOf(file: string): ExportFormat {
  return /\.(parquet|pq)$/i.test(file) ? 'parquet' : 'csv';
}

/** No file appears until the last is whole. */
export async function writeTogether(
  files: { file: string; bytes: AsyncIterable<Uint8Array> }[],
): Promise<void> {
  if (files.length === 0) return;
  const [{ file, bytes }, ...rest] = files;
  try {
    await writePrivately(file, async (draft) => {
      await pipeline(bytes, draft);
      await writeTogether(rest);
    });
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    throw new UserError(
      'UNAVAILABLE',
      `Cannot write ${file}: ${messageOf(error)}. Make room, or choose another place.`,
    );
  }
}
