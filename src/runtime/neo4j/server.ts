import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { totalmem } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import getPort from 'get-port';
import { UserError } from '../../domain/errors.ts';
import { freeMegabytes, requireRoom } from '../disk.ts';
import { engineFolder } from '../engines.ts';
import { secret, secretFile } from '../home.ts';
import { javaCommand } from '../settings.ts';
import { requireJava } from '../tools.ts';
import { classArchive } from './class-archive.ts';
import { neo4jEngine } from './engine.ts';

export const PASSWORD_SECRET = 'neo4j-password';
const MAIN_CLASS = 'org.neo4j.server.CommunityEntryPoint';
const START_TIMEOUT_MS = 180_000;
/** With less on its disk, Neo4j hangs as it starts or stops. */
const LEAST_FREE_MB = 10;
const HOST = '127.0.0.1';
const HEAP_MB = Math.round(Math.min(4096, totalmem() / 2 ** 20 / 4));
/** By default one transaction may take all that they share, and an analyst's query would then fail an import. */
const TRANSACTION_MB = Math.round(HEAP_MB / 3);

export interface Neo4jAddresses {
  bolt: string;
  http: string;
}

export interface Neo4jServer {
  addresses: Neo4jAddresses;
  pid: string;
  exited: Promise<unknown>;
  stop(): Promise<void>;
}

/** Runs Neo4j on the data in `folder`, on free loopback ports, and waits until it answers. */
export async function startNeo4j(folder: string): Promise<Neo4jServer> {
  const classes = await classArchive(engineFolder(neo4jEngine), await requireJava());
  if (existsSync(pidFile(folder))) await stopOrphan(folder, await readFile(pidFile(folder), 'utf8'));
  await requireRoom(LEAST_FREE_MB);
  const [boltPort, httpPort] = [await getPort({ host: HOST }), await getPort({ host: HOST })];
  const configuration = path.join(folder, 'conf');
  await mkdir(configuration, { recursive: true });
  await writeFile(path.join(configuration, 'neo4j.conf'), configurationOf(boltPort, httpPort));
  await setPasswordOnce(folder, configuration);

  const java = execa(
    javaCommand(),
    [
      `-Xmx${HEAP_MB}m`,
      '-XX:+UseParallelGC',
      ...classes.javaOptions,
      ...classPath(),
      MAIN_CLASS,
      '--home-dir',
      folder,
      '--config-dir',
      configuration,
    ],
    { all: true, reject: false, stdin: 'ignore', forceKillAfterDelay: 120_000 },
  );
  await writeFile(pidFile(folder), String(java.pid));
  const exited = java.then(async ({ exitCode }) => {
    await classes.settle(exitCode === 0);
    await rm(pidFile(folder), { force: true });
  });
  const stop = async () => {
    // Its transaction log makes a kill safe.
    const isFull = (await freeMegabytes().catch(() => Infinity)) < LEAST_FREE_MB;
    java.kill(isFull ? 'SIGKILL' : 'SIGTERM');
    await exited;
  };

  const addresses = { bolt: `bolt://${HOST}:${boltPort}`, http: `http://${HOST}:${httpPort}` };
  const deadline = Date.now() + START_TIMEOUT_MS;
  while (!(await answers(addresses.http))) {
    if (java.exitCode !== null || java.signalCode !== null || Date.now() > deadline) {
      await stop();
      const log = path.join(folder, 'logs', 'neo4j.log');
      const output = (await java).all.trim().split('\n')[0];
      throw new UserError('UNAVAILABLE', `Neo4j did not start. The cause is in ${log}. ${output}`.trim());
    }
    await sleep(100);
  }
  return { addresses, pid: String(java.pid), exited, stop };
}

function classPath(): string[] {
  return ['-cp', path.join(engineFolder(neo4jEngine), '*')];
}

function configurationOf(boltPort: number, httpPort: number): string {
  return `# Written at every start. To configure Neo4j yourself, run your own and set NEO4J_URI.
server.default_advertised_address=${HOST}
server.bolt.listen_address=${HOST}:${boltPort}
server.bolt.advertised_address=${HOST}:${boltPort}
server.http.listen_address=${HOST}:${httpPort}
server.http.advertised_address=${HOST}:${httpPort}
server.memory.pagecache.size=${Math.round(Math.min(2048, totalmem() / 2 ** 20 / 8))}m
db.memory.transaction.max=${TRANSACTION_MB}m
dbms.usage_report.enabled=false
client.allow_telemetry=false
dbms.security.allow_csv_import_from_file_urls=false
db.tx_log.rotation.retention_policy=keep_none
db.tx_log.rotation.size=32m
db.tx_log.preallocate=false
internal.dbms.bolt.netty_server_shutdown_quiet_period=0
`;
}

async function setPasswordOnce(folder: string, configuration: string): Promise<void> {
  if (existsSync(path.join(folder, 'data', 'databases', 'system'))) return;
  await secret(PASSWORD_SECRET);
  // The tool reads an argument that starts with @ from that file, which keeps the password out of `ps`.
  const command = ['dbms', 'set-initial-password', `@${secretFile(PASSWORD_SECRET)}`];
  await execa(javaCommand(), [...classPath(), 'org.neo4j.cli.AdminTool', ...command], {
    env: { NEO4J_HOME: folder, NEO4J_CONF: configuration },
  });
}

/** Neo4j opens its HTTP port last, once Bolt and the databases are up. */
async function answers(url: string): Promise<boolean> {
  return fetch(url, { method: 'HEAD', signal: AbortSignal.timeout(5000) }).then(
    () => true,
    () => false,
  );
}

function pidFile(folder: string): string {
  return path.join(folder, 'java.pid');
}

/** A keeper that was killed leaves its Neo4j running, and holding the lock on the data. */
export async function stopOrphan(folder: string, pid: string): Promise<void> {
  // Process ids are reused, so the command line must name this very folder.
  const isOurs = async () => {
    const { stdout } = await execa('ps', ['-ww', '-o', 'args=', '-p', pid], { reject: false });
    return stdout.includes(`${MAIN_CLASS} --home-dir ${folder} `);
  };
  if (await isOurs()) process.kill(Number(pid));
  while (await isOurs()) await sleep(100);
}
