// An unexpected fault's message may quote anything: a row of a file, a learner's key, a password in a URI. No filter could
// find all of that, so the message never enters a log, a job or a response. Those get the fault's id, type and place in the
// code. The rest goes to a file in the home, which is as private as the data, and is short-lived.
import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { readdir, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { inspect } from 'node:util';
import { MILLISECONDS_A_DAY } from '../domain/calendar.ts';
import { messageOf, UserError } from '../domain/errors.ts';
import { isLogging, log } from './log.ts';
import { withoutSecrets } from './secrecy.ts';
import { homeFolder } from './settings.ts';

const KEPT_MS = 7 * MILLISECONDS_A_DAY;
const LONGEST_DETAILS = 100_000;

interface Fault {
  /** The same whenever the same code fails in the same way, so a fault that recurs fills one file. */
  id: string;
  type: string;
  /** Node's or Neo4j's, such as ENOENT. */
  code: string | undefined;
  /** The innermost line of our own code. */
  at: string | undefined;
}

/** What a job or a terminal says of a failure. */
export function noticeOf(error: unknown): string {
  if (error instanceof UserError) return error.message;
  const { id, type, code, at } = keep(error);
  const summary = [type, code, at && `at ${at}`].filter(Boolean).join(' ');
  return `Something went wrong inside learnergraph (${summary}). The details are in faults/${id}.txt, in the home of the machine where it happened.`;
}

/** For a failure that no caller is waiting to hear of. */
export function reportFault(error: unknown): void {
  if (!isLogging()) console.error(`error: ${noticeOf(error)}`);
  else if (!(error instanceof UserError)) log.error({ fault: keep(error) }, 'unexpected fault');
  // These speak of the machine. The others may name a learner.
  else if (error.code === 'UNAVAILABLE') log.error({ code: error.code }, withoutSecrets(error.message));
  else log.error({ code: error.code, fault: keep(error) }, 'failure');
}

/** After an erasure, since any of them may quote what was erased. */
export async function removeFaults(): Promise<void> {
  await rm(faultFolder(), { recursive: true, force: true });
}

export async function expireFaults(now: Date): Promise<void> {
  for (const name of await readdir(faultFolder()).catch(() => [])) {
    const file = path.join(faultFolder(), name);
    const found = await stat(file).catch(() => null);
    if (found && now.getTime() - found.mtimeMs > KEPT_MS) await rm(file, { force: true });
  }
}

function keep(error: unknown): Fault {
  const fault = describe(error);
  const details = withoutSecrets(inspect(error, { depth: 4 })).slice(0, LONGEST_DETAILS);
  try {
    mkdirSync(faultFolder(), { recursive: true, mode: 0o700 });
    const text = `${new Date().toISOString()}\n${details}\n`;
    writeFileSync(path.join(faultFolder(), `${fault.id}.txt`), text, { mode: 0o600 });
  } catch {
    // A full disk may be the very fault, and it must still be reported.
  }
  return fault;
}

function describe(error: unknown): Fault {
  const { stack = '', code } = error instanceof Error ? (error as Error & { code?: unknown }) : {};
  // A worker's fault arrives as a plain Error with the original stack, which begins with the type and the message.
  const type = /^[A-Za-z\d]*Error\b/.exec(stack)?.[0] ?? 'Error';
  const frames = stack
    .replace(messageOf(error), '')
    .split('\n')
    .filter((line) => line.startsWith('    at '));
  const own = frames.map((line) =>
    /(?:src|dist)\/[\w/.-]+\.[jt]s:\d+(?=:\d+\)?$)/.exec(withoutLibrary(line)),
  );
  const isCode = typeof code === 'string' && /^(E[A-Z_]+|Neo\.[A-Za-z.]+)$/.test(code);
  const known = { type, code: isCode ? code : undefined, at: own.find(Boolean)?.[0] };
  const hash = createHash('sha256').update(JSON.stringify([known, frames]));
  return { id: `fault-${hash.digest('hex').slice(0, 8)}`, ...known };
}

/** Installed, learnergraph lies in node_modules itself. */
function withoutLibrary(frame: string): string {
  return /node_modules\/(?!learnergraph\/)/.test(frame) ? '' : frame;
}

function faultFolder(): string {
  return path.join(homeFolder(), 'faults');
}
