import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { connect, type Socket } from 'node:net';
import path from 'node:path';
import { UserError } from '../../domain/errors.ts';
import { privateFolder, secret } from '../home.ts';
import { withLock } from '../lock.ts';
import { externalNeo4j, type Neo4jConnection, packageFile } from '../settings.ts';
import { addressFile, type KeeperAddress, type KeeperStarted } from './keeper-protocol.ts';
import { PASSWORD_SECRET, stopOrphan } from './server.ts';

export interface Neo4jHandle {
  connection: Neo4jConnection;
  /** Neo4j Browser, where the server is the managed one. */
  browserUrl: string | null;
  /** Resolves to the reason if the managed server stops while it is held. */
  lost: Promise<Error>;
  /** Resolves once the managed server has stopped, if no other command holds it. */
  release(): Promise<void>;
}

interface Hold {
  address: KeeperAddress;
  socket: Socket;
  closed: Promise<unknown>;
}

/** Longer than Neo4j may take to stop. */
const GREETING_TIMEOUT_MS = 130_000;

/** The user's own Neo4j if they name one, else the home's, which is started unless another command has done so. */
export async function acquireNeo4j(): Promise<Neo4jHandle> {
  const external = externalNeo4j();
  if (external)
    return {
      connection: external,
      browserUrl: null,
      lost: new Promise(() => undefined),
      release: () => Promise.resolve(),
    };

  const folder = await privateFolder('neo4j');
  const { address, socket, closed } = await withLock(
    path.join(folder, 'acquiring'),
    async () => (await holdKeeper(folder)) ?? startKeeper(folder),
  );
  const { bolt, http } = address.neo4j;
  return {
    connection: { uri: bolt, username: 'neo4j', password: await secret(PASSWORD_SECRET) },
    browserUrl: `${http}/browser/?dbms=${bolt}`,
    lost: closed.then(
      () => new UserError('UNAVAILABLE', `Neo4j has stopped. See the logs in ${folder}, and start again.`),
    ),
    async release() {
      const isKeeperGone = socket.destroyed;
      socket.end();
      await closed;
      if (isKeeperGone) await stopOrphan(folder, address.pid);
    },
  };
}

/** Null if there is no keeper. One that is stopping stays silent until it is gone. */
async function holdKeeper(folder: string): Promise<Hold | null> {
  const address = await readFile(addressFile(folder), 'utf8')
    .then((text) => JSON.parse(text) as KeeperAddress)
    .catch(() => null);
  if (!address) return null;

  const socket = connect(address.port, '127.0.0.1').setTimeout(GREETING_TIMEOUT_MS, () => socket.destroy());
  const closed = new Promise((resolve) => socket.on('error', resolve).on('close', resolve));
  const greeting = await Promise.race([new Promise((resolve) => socket.once('data', resolve)), closed]);
  if (String(greeting) === address.greeting) return { address, socket: socket.setTimeout(0), closed };
  socket.destroy();
  return null;
}

async function startKeeper(folder: string): Promise<Hold> {
  // Detached, so that Ctrl-C in one terminal does not stop Neo4j under a command in another.
  const keeper = fork(packageFile('dist', 'keeper.js'), [folder], {
    detached: true,
    execArgv: [],
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  try {
    const [started] = (await Promise.race([once(keeper, 'message'), once(keeper, 'exit')])) as unknown[];
    const hold = await holdKeeper(folder);
    if (hold) return hold;
    const cause = (started as KeeperStarted | null)?.error;
    throw new UserError('UNAVAILABLE', cause ?? `Neo4j stopped as it started. See the logs in ${folder}.`);
  } finally {
    if (keeper.connected) keeper.disconnect();
    keeper.unref();
  }
}
