import { statfs } from 'node:fs/promises';
import { messageOf, UserError } from '../domain/errors.ts';
import { homeFolder } from './settings.ts';

/** How Node, DuckDB and Java each say it. */
const NO_ROOM = /\b(ENOSPC|EDQUOT)\b|No space left on device|Disk quota exceeded/i;

/** `error`, or if it comes of a full disk, one that says so. `place` is what was being written. */
export function explainFullDisk(error: unknown, place = homeFolder()): unknown {
  return NO_ROOM.test(messageOf(error)) ? fullDisk(place) : error;
}

/** On the home's disk. */
export async function freeMegabytes(): Promise<number> {
  const { bavail, bsize } = await statfs(homeFolder());
  return Math.floor((bavail * bsize) / 2 ** 20);
}

/** Neo4j stops at the first write that fails, and needs room to recover. So work ends while some is left. */
export async function requireRoom(megabytes: number): Promise<void> {
  const free = await freeMegabytes();
  if (free < megabytes) throw fullDisk(homeFolder(), `: it has ${free} MB free, and needs ${megabytes}`);
}

function fullDisk(place: string, detail = ''): UserError {
  return new UserError(
    'UNAVAILABLE',
    `The disk that holds ${place} is full${detail}. Free some space, and try again.`,
  );
}
