// The audit log as files: listing, expiring and restoring them.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readdir, rename, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { privateFolder } from './home.ts';

/** A day's file. One that was restored beside another of its day has a hash after the date. */
export const AUDIT_FILE = /^\d{4}-\d\d-\d\d(\.[0-9a-f]+)?\.jsonl$/;

export async function listAuditFiles(): Promise<string[]> {
  const folder = await privateFolder('audit');
  return (await readdir(folder))
    .filter((name) => AUDIT_FILE.test(name))
    .sort()
    .map((name) => path.join(folder, name));
}

/** Removes the files of the days that had ended by then, and returns how many. */
export async function removeAuditDays(before: Date, { dryRun }: { dryRun: boolean }): Promise<number> {
  const old = (await listAuditFiles()).filter((file) => dayOf(file) < before.toISOString().slice(0, 10));
  if (!dryRun) for (const file of old) await rm(file, { force: true });
  return old.length;
}

/** Moves a file into the log, unless the log has its entries already. What the log holds is never replaced. */
export async function adoptAuditFile(file: string): Promise<void> {
  const { size } = await stat(file);
  const hash = await hashOfStart(file, size);
  const ofItsDay = (await listAuditFiles()).filter((other) => dayOf(other) === dayOf(file));
  for (const other of ofItsDay) if ((await hashOfStart(other, size)) === hash) return;
  const name = ofItsDay.length > 0 ? `${dayOf(file)}.${hash.slice(0, 12)}.jsonl` : path.basename(file);
  await rename(file, path.join(await privateFolder('audit'), name));
}

function dayOf(file: string): string {
  return path.basename(file).slice(0, 10);
}

async function hashOfStart(file: string, bytes: number): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(file, { end: bytes - 1 })) hash.update(chunk as Buffer);
  return hash.digest('hex');
}
