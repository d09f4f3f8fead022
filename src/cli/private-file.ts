import { randomBytes } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import path from 'node:path';
import type { Writable } from 'node:stream';
import { explainFullDisk } from '../runtime/disk.ts';

/** The file appears whole or not at all, and only its owner can read it: it holds learners' data. */
export async function writePrivately<Result>(
  file: string,
  fill: (draft: Writable) => Promise<Result>,
): Promise<Result> {
  const draft = path.join(path.dirname(file), `.${randomBytes(6).toString('hex')}.part`);
  try {
    const result = await fill(createWriteStream(draft, { flags: 'wx', mode: 0o600, flush: true }));
    await rename(draft, file);
    return result;
  } catch (error) {
    throw explainFullDisk(error, file);
  } finally {
    await rm(draft, { force: true });
  }
}
