import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Writable } from 'node:stream';
import { UserError } from '../../domain/errors.ts';
import { listAuditFiles } from '../../runtime/audit-files.ts';
import { apiToken, keySecret } from '../../runtime/home.ts';
import { externalNeo4j, homeFolder, packageFile } from '../../runtime/settings.ts';
import { dumpGraph, graphSize } from '../../store/backup/dump.ts';
import { hasData } from '../../store/backup/load.ts';
import { type Watcher, whilePaused } from '../../store/backup/pause.ts';
import type { Database } from '../../store/database.ts';
import { listDatasets } from '../../store/datasets.ts';
import { Forgotten } from '../../store/forgotten.ts';
import { listMigrations } from '../../store/migrations.ts';
import { type Entry, writeBackupFile } from './file.ts';

export interface BackupSummary {
  createdAt: string;
  datasets: string[];
  nodes: number;
  relationships: number;
}

/** What is written to `to` is a backup only if this resolves. */
export async function backUp(database: Database, to: Writable, watcher: Watcher): Promise<BackupSummary> {
  const { version } = JSON.parse(await readFile(packageFile('package.json'), 'utf8')) as { version: string };
  const secrets = { keys: await keySecret(), token: await apiToken() };
  // Before the wait for jobs, so that a restore finds every forgetting that the backup may lack.
  const createdAt = new Date().toISOString();
  return whilePaused(database, watcher, async (requireHeld) => {
    const datasets = await requireOwnData(database);
    const [size, counts] = [await graphSize(database), { node: 0, link: 0 }];
    async function* entries(): AsyncGenerator<Entry> {
      for await (const element of dumpGraph(database)) {
        watcher.signal.throwIfAborted();
        counts[element[0]] += 1;
        watcher.progress((counts.node + counts.link) / size, 'The graph');
        yield element;
      }
      await database.transaction(requireHeld);
      watcher.progress(1, 'The audit log');
      for (const file of await listAuditFiles())
        for await (const piece of createReadStream(file, { signal: watcher.signal }))
          yield ['audit', path.basename(file), (piece as Buffer).toString('base64')];
    }
    const migration = (await listMigrations()).length;
    await writeBackupFile(to, { createdAt, version, migration, secrets }, entries());
    return { createdAt, datasets, nodes: counts.node, relationships: counts.link };
  });
}

/** A backup from the wrong home would look sound, and take the place of one that is. Returns the datasets' names. */
async function requireOwnData(database: Database): Promise<string[]> {
  if (!(await hasData(database))) {
    throw new UserError(
      'NOT_FOUND',
      `There is nothing to back up ${externalNeo4j() ? 'at NEO4J_URI' : `in ${homeFolder()}`}. Check LEARNERGRAPH_HOME and NEO4J_URI.`,
    );
  }
  const names = (await listDatasets(database)).map(({ name }) => name);
  // It refuses a dataset whose keys were hashed with a secret that is not this home's.
  for (const name of names) await Forgotten.open(database, name);
  return names;
}
