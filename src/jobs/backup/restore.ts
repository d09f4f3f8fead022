import { appendFile, readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { UserError } from '../../domain/errors.ts';
import { partOf } from '../../domain/progress.ts';
import { adoptAuditFile, AUDIT_FILE } from '../../runtime/audit-files.ts';
import { privateFolder, replaceSecret } from '../../runtime/home.ts';
import { configuredKeySecret } from '../../runtime/settings.ts';
import { GraphLoader, hasData, undoRestore } from '../../store/backup/load.ts';
import { type Watcher, whilePaused } from '../../store/backup/pause.ts';
import type { NewJob } from '../../store/jobs.ts';
import { listMigrations, migrate } from '../../store/migrations.ts';
import type { ForgetRequest } from '../erasure-requests.ts';
import type { Services } from '../services.ts';
import { damaged, type Header, readBackupFile, tooNew } from './file.ts';
import { withdrawnSince } from './since-backup.ts';

export interface CheckedBackup {
  file: string;
  header: Header;
  count: number;
}

export interface Restored {
  /** To be run next: they forget again those who were forgotten after the backup was made. */
  forgettings: (NewJob & { request: ForgetRequest })[];
  revokedTokens: string[];
}

/** Reads all of a file, and needs no database. */
export async function checkBackup(file: string): Promise<CheckedBackup> {
  const { header, count } = await readBackupFile(file, ([kind, name]) => {
    const isKnown = kind === 'audit' ? AUDIT_FILE.test(name) : ['node', 'link'].includes(kind);
    if (!isKnown) throw damaged(file);
  });
  const known = (await listMigrations()).length;
  if (header.migration > known) throw tooNew(file, `migration ${header.migration}; this one knows ${known}`);
  return { file, header, count };
}

export async function restore(
  { database, auditLog }: Pick<Services, 'database' | 'auditLog'>,
  backup: CheckedBackup,
  watcher: Watcher,
): Promise<Restored> {
  const { createdAt, migration, secrets } = backup.header;
  if ((configuredKeySecret() ?? secrets.keys) !== secrets.keys) {
    throw new UserError(
      'BAD_USER_INPUT',
      "LEARNERGRAPH_KEY_SECRET is not the secret that the backup's keys were hashed with, so its people would not be recognized. Unset it.",
    );
  }
  const restored = await whilePaused(database, watcher, async (requireHeld) => {
    await undoRestore(database);
    if (await hasData(database)) {
      throw new UserError(
        'BAD_USER_INPUT',
        'This home has data already, and a restore replaces nothing. Set LEARNERGRAPH_HOME to a new folder, and NEO4J_URI, if you use it, to an empty database.',
      );
    }
    const loader = await GraphLoader.begin(database);
    try {
      await load(backup, loader, watcher);
      const { learners, tokens } = await withdrawnSince(database, auditLog, {
        createdAt,
        secret: secrets.keys,
      });
      for (const [name, value] of Object.entries(secrets)) await replaceSecret(name, value);
      let revokedTokens: string[] = [];
      await loader.reveal(migration, requireHeld, async (run) => {
        revokedTokens = [];
        for (const name of tokens)
          if ((await run('access/remove-token', { name })).length > 0) revokedTokens.push(name);
      });
      const forgettings = [...learners].map(
        ([dataset, keys]) => ({ kind: 'FORGET', dataset, model: null, request: { learners: keys } }) as const,
      );
      return { forgettings, revokedTokens };
    } catch (error) {
      // If this fails too, every command says that the restore is unfinished.
      await loader.abandon().catch(() => null);
      throw error;
    }
  });
  await migrate(database);
  return restored;
}

async function load({ file, header, count }: CheckedBackup, loader: GraphLoader, watcher: Watcher) {
  const staging = await privateFolder('audit', 'restoring');
  const progress = partOf(watcher.progress, 0, 0.95);
  try {
    for (const left of await readdir(staging)) await rm(path.join(staging, left));
    let done = 0;
    const read = await readBackupFile(file, (entry, bytes) => {
      watcher.signal.throwIfAborted();
      progress(++done / count, entry[0] === 'audit' ? 'The audit log' : 'The graph');
      if (entry[0] !== 'audit') return loader.add(entry, bytes);
      const target = path.join(staging, path.basename(entry[1]));
      return appendFile(target, Buffer.from(entry[2], 'base64'), { mode: 0o600 });
    });
    // A later backup may have replaced the file since it was checked.
    if (read.header.createdAt !== header.createdAt) throw damaged(file);
    await loader.finishWriting();
    for (const name of await readdir(staging)) await adoptAuditFile(path.join(staging, name));
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}
