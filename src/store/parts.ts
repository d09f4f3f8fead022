// A job's parts, who holds each, and what each has saved: its last checkpoint or, once it is done, its result.
import { randomUUID } from 'node:crypto';
import { deserialize, serialize } from 'node:v8';
import { inBatches } from '../domain/batches.ts';
import { groupBy } from '../domain/group-by.ts';
import type { Claim } from '../domain/job.ts';
import type { Device } from '../domain/model.ts';
import { newId } from '../domain/new-id.ts';
import { toStoredBytes, unsignedBytes } from './bytes.ts';
import type { Database, RunQuery } from './database.ts';
import { claimLost, underLock } from './jobs.ts';

const BYTES_A_PIECE = 2 ** 17;
const PIECES_A_BATCH = 64;
/** After so many of its assistants have failed, a job does the rest alone. */
const MOST_FAILED_ASSISTANTS = 10;

/** Who is working, and for whom. For a job that assists no other, they are the same. */
export type Hands = Record<'own' | 'leader', Claim>;

/** `basis` stands for all that the parts' results depend on, besides the request. Those of another are dropped. */
export async function openParts(
  database: Database,
  { id, attempt }: Claim,
  basis: string,
  device: Device,
): Promise<void> {
  await underLock(database, (run) => run('parts/open', { id, attempt, basis, device }));
}

export async function basisOf(database: Database, { id }: Claim): Promise<string | undefined> {
  return (await database.read<{ basis: string }>('parts/basis', { id })).at(0)?.basis;
}

/** `taken` is null if all that are unfinished are in others' hands. */
export function takePart(database: Database, hands: Hands, range: { first: number; last: number }) {
  return underLock(database, async (run) => {
    await requireClaims(run, hands);
    const [found] = await run<{ taken: number | null; unfinished: number }>('parts/take', {
      ...hands,
      ...range,
    });
    return found;
  });
}

/** Whole or not at all, and only while the part is in these hands. The value is kept exactly, infinities included. */
export async function savePart(
  database: Database,
  hands: Hands,
  { number, done, value }: { number: number; done: boolean; value: unknown },
): Promise<void> {
  const bytes = toStoredBytes(serialize(value));
  const all = Array.from({ length: Math.ceil(bytes.length / BYTES_A_PIECE) }, (_, position) => ({
    position,
    bytes: bytes.subarray(position * BYTES_A_PIECE, (position + 1) * BYTES_A_PIECE),
  }));
  const subject = { ...hands, number, version: randomUUID() };
  await database.transaction(async (run) => {
    for (const pieces of inBatches(all, PIECES_A_BATCH))
      await run('parts/add-checkpoint', { ...subject, pieces });
    await run('jobs/lock');
    await requireClaims(run, hands);
    if ((await run('parts/save', { ...subject, done })).length === 0) throw claimLost();
  });
}

/** By number. A part that has saved nothing is absent. */
export async function readParts(
  database: Database,
  { id }: Claim,
  numbers: number[],
): Promise<Map<number, unknown>> {
  if (numbers.length === 0) return new Map();
  const rows = await database.read<{ number: number; bytes: Int8Array }>('parts/read', { job: id, numbers });
  return new Map(
    [...groupBy(rows, ({ number }) => number)].map(([number, pieces]) => [
      number,
      deserialize(Buffer.concat(pieces.map(({ bytes }) => unsignedBytes(bytes)))),
    ]),
  );
}

/** Gives each job that has a part to spare one more assistant, which waits for a worker as any job does. */
export async function addAssistants(database: Database): Promise<void> {
  const shorthanded = (run: RunQuery) =>
    run<{ id: string }>('parts/shorthanded', { mostFailures: MOST_FAILED_ASSISTANTS });
  if ((await shorthanded(database.read)).length === 0) return;
  await underLock(database, async (run) => {
    for (const { id } of await shorthanded(run))
      await run('parts/add-assistant', { leader: id, id: newId('job') });
  });
}

async function requireClaims(run: RunQuery, hands: Hands): Promise<void> {
  if ((await run('parts/may-work', hands)).length === 0) throw claimLost();
}
