// Who read which learners, and who changed what: a JSON Lines file a day, outside Neo4j and so out of Cypher's reach.
// Learners stand in it as keyed hashes. It is only ever added to, and still names nobody who has been forgotten.
import { appendFileSync, createReadStream } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { LRUCache } from 'lru-cache';
import type { Role } from '../domain/access.ts';
import { messageOf, UserError } from '../domain/errors.ts';
import type { Job } from '../domain/job.ts';
import { auditHash, isHashedKey, keysFor } from '../domain/learner-key.ts';
import { keySecret, privateFolder } from './home.ts';

export interface AuditEntry {
  at: string;
  who: string;
  role: Role;
  kind: 'READ' | 'CHANGE' | 'REFUSED' | 'COMMAND' | 'ERASURE';
  /** An operation's root fields, a mutation, a route or a command. */
  what: string;
  /** Names and ids of datasets, courses, models and the like. */
  details: Record<string, unknown>;
  learners: string[];
}

export class AuditLog {
  private readonly hashes = new LRUCache<string, string>({
    max: 100_000,
    memoMethod: (key) => auditHash(this.secret, key),
  });

  private constructor(
    private readonly folder: string,
    private readonly secret: string,
  ) {}

  static async open(): Promise<AuditLog> {
    return new AuditLog(await privateFolder('audit'), await keySecret());
  }

  /** Takes learners' keys. It throws unless the entry is written, so that nothing is done off the record. */
  record(entry: Omit<AuditEntry, 'at'>): void {
    const at = new Date().toISOString();
    const line = JSON.stringify({ at, ...entry, learners: entry.learners.map((key) => this.hashOf(key)) });
    try {
      // The line break comes first, so that a line which a full disk cut short spoils no other.
      appendFileSync(path.join(this.folder, `${at.slice(0, 10)}.jsonl`), `\n${line}`, { mode: 0o600 });
    } catch (error) {
      const cause = (error as NodeJS.ErrnoException).code ?? messageOf(error);
      throw new UserError(
        'UNAVAILABLE',
        `The audit log cannot be written (${cause}). Check the home's disk.`,
      );
    }
  }

  /** What a job erases, as against what someone asked for. A restore goes by these entries. */
  recordErasure(
    { id, dataset }: Pick<Job, 'id' | 'dataset'>,
    what: 'learners' | 'dataset',
    learners: string[] = [],
  ): void {
    this.record({ who: id, role: 'ADMIN', kind: 'ERASURE', what, details: { dataset }, learners });
  }

  hashOf(key: string): string {
    return this.hashes.memo(key);
  }

  /** For what a user typed, which may be the address or name that a key is the hash of. */
  keysMeantBy(text: string): string[] {
    return isHashedKey(text) ? [text] : keysFor(this.secret, text);
  }

  /** Oldest first, from the day `since` (YYYY-MM-DD, in UTC). */
  async *entries(since = ''): AsyncGenerator<AuditEntry> {
    const files = (await readdir(this.folder)).filter((name) => name.endsWith('.jsonl') && name >= since);
    for (const name of files.sort()) {
      for await (const line of createInterface(createReadStream(path.join(this.folder, name))))
        yield* parsed(line);
    }
  }
}

/** Nothing for a line that is empty, or was cut short. */
function parsed(line: string): AuditEntry[] {
  try {
    return [JSON.parse(line) as AuditEntry];
  } catch {
    return [];
  }
}
