// A backup is gzipped JSON Lines: a header, the graph's elements, pieces of the audit log's files, and an end. gzip's own
// checksum and length show damage and cuts.
import { createReadStream } from 'node:fs';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { z } from 'zod';
import { UserError } from '../../domain/errors.ts';
import type { Element } from '../../store/backup/elements.ts';

const FORMAT = 1;
const CHUNK_BYTES = 2 ** 18;
const OPENING = '{"learnergraphBackup":';

const headerSchema = z.object({
  createdAt: z.iso.datetime(),
  /** learnergraph's, for people to read. */
  version: z.string(),
  migration: z.int().min(1),
  secrets: z.object({ keys: z.string().min(1), token: z.string().min(1) }),
});

export type Header = z.output<typeof headerSchema>;
export type Entry = Element | [kind: 'audit', file: string, base64: string];

export function writeBackupFile(to: Writable, header: Header, entries: AsyncIterable<Entry>): Promise<void> {
  async function* chunks() {
    let [text, count] = [`${JSON.stringify({ learnergraphBackup: FORMAT, ...header })}\n`, 0];
    for await (const entry of entries) {
      text += `${JSON.stringify(entry)}\n`;
      count += 1;
      if (text.length < CHUNK_BYTES) continue;
      yield text;
      text = '';
    }
    yield `${text}${JSON.stringify(['end', count])}\n`;
  }
  return pipeline(chunks, createGzip({ level: 4, chunkSize: CHUNK_BYTES }), to);
}

/** Only once it has resolved is the file known to be whole. `take` gets each entry, with its length. */
export async function readBackupFile(
  file: string,
  take: (entry: Entry, bytes: number) => Promise<void> | void,
): Promise<{ header: Header; count: number }> {
  let [header, count, isWhole]: [Header | null, number, boolean] = [null, 0, false];
  for await (const lines of linesOf(file)) {
    for (const line of lines) {
      if (isWhole) throw damaged(file);
      const value = parsed(file, line);
      if (!header) header = headerOf(file, value);
      else if (!Array.isArray(value)) throw damaged(file);
      else if (value[0] === 'end') isWhole = value[1] === count;
      else {
        count += 1;
        await take(value as Entry, line.length);
      }
    }
  }
  if (!header) throw notABackup(file);
  if (!isWhole) throw damaged(file);
  return { header, count };
}

export function damaged(file: string): UserError {
  return new UserError(
    'BAD_DATA',
    `${file} is damaged or cut short, so nothing was restored. Copy it again, or use another backup.`,
  );
}

async function* linesOf(file: string): AsyncGenerator<string[]> {
  const [source, text] = [createReadStream(file), createGunzip({ chunkSize: CHUNK_BYTES })];
  source.on('error', (error) => text.destroy(error)).pipe(text.setEncoding('utf8'));
  let [rest, isOurs] = ['', false];
  try {
    for await (const chunk of text as AsyncIterable<string>) {
      isOurs ||= chunk.startsWith(OPENING);
      if (!isOurs) throw notABackup(file);
      const lines = chunk.split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? '';
      yield lines;
    }
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    if (error instanceof UserError) throw error;
    if (!code.startsWith('Z_'))
      throw new UserError('NOT_FOUND', `Cannot read ${file}: ${message}. Check the path.`);
    throw message === 'incorrect header check' ? notABackup(file) : damaged(file);
  } finally {
    source.destroy();
  }
}

function parsed(file: string, line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    throw damaged(file);
  }
}

function headerOf(file: string, value: unknown): Header {
  const { learnergraphBackup: format } = value as { learnergraphBackup: number };
  if (format > FORMAT) throw tooNew(file, `format ${format}; this one knows ${FORMAT}`);
  const { data } = headerSchema.safeParse(value);
  if (!data) throw damaged(file);
  return data;
}

export function tooNew(file: string, detail: string): UserError {
  return new UserError(
    'UNAVAILABLE',
    `${file} was written by a newer learnergraph (${detail}). Upgrade learnergraph.`,
  );
}

function notABackup(file: string): UserError {
  return new UserError(
    'BAD_DATA',
    `${file} is not a backup. Give a file as \`learnergraph backup\` wrote it, without unpacking it.`,
  );
}
