import { randomBytes } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import path from 'node:path';
import type { Writable } from 'node:stream';
import { explainFullDisk } from '../runtime/disk.ts';

/** The file appears whole or not at all, and only its owner can read it: it holds learners' data. */
export async function writePrivately(file: string, fill: (draft: Writable) => Promise<void>): Promise<void> {
  const draft = path.join(path.dirname(file), `.${randomBytes(6).toString('hex')}.part`);
  try {
    await fill(createWriteStream(draft, { flags: 'wx', mode: 0o600 }));
    await rename(draft, file);
  } catch (error) {
    throw explainFullDisk(error, file);
  } finally {
    await rm(draft, { force: true });
  }
}
