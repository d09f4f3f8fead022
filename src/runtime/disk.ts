import { statfs } from 'node:fs/promises';
import { messageOf, UserError } from '../domain/errors.ts';
import { privateFolder } from './home.ts';
import { jobSetting } from './job-settings.ts';
import { homeFolder } from './settings.ts';

/** How Node, DuckDB and Java each say it. */
const NO_ROOM = /\b(ENOSPC|EDQUOT)\b|No space left on device|Disk quota exceeded/i;
const MEGABYTE = 2 ** 20;

/** `error`, or if it comes of a full disk, one that says so. `place` is what was being written. */
export function explainFullDisk(error: unknown, place = homeFolder()): unknown {
  return NO_ROOM.test(messageOf(error))
    ? new UserError('UNAVAILABLE', `The disk that holds ${place} is full. Free some space, and try again.`)
    : error;
}

/** Neo4j stops at the first write that fails, and needs room to recover. So work ends while some is left. */
export async function requireRoom(): Promise<void> {
  const { bavail, bsize } = await statfs(await privateFolder());
  const [free, reserve] = [(bavail * bsize) / MEGABYTE, jobSetting('DISK_RESERVE_MEGABYTES')];
  if (free >= reserve) return;
  throw new UserError(
    'UNAVAILABLE',
    `The disk that holds ${homeFolder()} is full: ${Math.floor(free)} MB are left, and ${reserve} MB are kept in reserve. Free some space, and try again.`,
  );
}
