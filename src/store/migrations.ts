import { readdir, readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { Neo4jError } from 'neo4j-driver';
import { UserError } from '../domain/errors.ts';
import { packageFile } from '../runtime/settings.ts';
import type { Database } from './database.ts';

/** Queries use `CALL (variables) { … }`, which came in this version. */
const OLDEST_SERVER = [5, 23];
const POLL_MS = 50;

export async function listMigrations(): Promise<string[]> {
  return (await readdir(packageFile('cypher', 'migrations'))).sort();
}

/**
 * Applies the files of `cypher/migrations` that the database lacks. Neo4j cannot change its schema and its data in one
 * transaction, so every statement must be safe to repeat: after a crash, and when two commands start at once.
 */
export async function migrate(database: Database): Promise<void> {
  const files = await listMigrations();
  const [{ version }] = await database.read<{ version: number }>('schema/version');
  if (version > files.length) {
    throw new UserError(
      'UNAVAILABLE',
      `This database was written by a newer learnergraph (migration ${version}; this one knows ${files.length}). Upgrade learnergraph.`,
    );
  }
  if (version === files.length) return;

  await requireRecentServer(database);
  for (const name of files.slice(version)) {
    const statements = (await readFile(packageFile('cypher', 'migrations', name), 'utf8')).split(/;\s*$/m);
    for (const statement of statements.filter((text) => text.trim()))
      await database.alter(statement).catch(ignoreRace);
    await awaitIndexes(database, statements);
    await database.write('schema/record', { number: parseInt(name), name });
  }
}

/**
 * Waits for the plain indexes alone, since making a constraint waits for its own. `db.awaitIndexes` waits for all, and
 * can stall for minutes on a constraint that another command is still making.
 */
async function awaitIndexes(database: Database, statements: string[]): Promise<void> {
  const own = statements.flatMap((statement) => /CREATE (?:\w+ )?INDEX (\w+)/.exec(statement)?.[1] ?? []);
  const isOwn = ({ name }: { name: string }) => own.includes(name);
  while ((await database.read<{ name: string }>('schema/unready-indexes')).some(isOwn)) await sleep(POLL_MS);
}

export async function serverVersion(database: Database): Promise<{ version: string; edition: string }> {
  const [server] = await database.read<{ version: string; edition: string }>('schema/server');
  return server;
}

async function requireRecentServer(database: Database): Promise<void> {
  const { version } = await serverVersion(database);
  const [major, minor] = version.split('.').map((part) => parseInt(part));
  if ((major - OLDEST_SERVER[0] || minor - OLDEST_SERVER[1]) >= 0) return;
  throw new UserError(
    'UNAVAILABLE',
    `learnergraph needs Neo4j ${OLDEST_SERVER.join('.')} or later, and this is ${version}. Upgrade it, or unset NEO4J_URI to use the managed one.`,
  );
}

/** `IF NOT EXISTS` does not cover a rule that another command is creating at the same moment. */
function ignoreRace(error: unknown): void {
  if (!(error instanceof Neo4jError && /^Neo\.ClientError\.Schema\.\w+AlreadyExists$/.test(error.code)))
    throw error;
}
