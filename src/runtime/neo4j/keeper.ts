// The keeper's entry point. See keeper-protocol.ts.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { rm, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import path from 'node:path';
import { messageOf } from '../../domain/errors.ts';
import { explainFullDisk } from '../disk.ts';
import { withLock } from '../lock.ts';
import { addressFile, type KeeperAddress, type KeeperStarted } from './keeper-protocol.ts';
import { type Neo4jServer, startNeo4j } from './server.ts';

async function keep(folder: string, neo4j: Neo4jServer): Promise<void> {
  const greeting = randomUUID();
  const holders = new Set<Socket>();
  let stopping = false;

  const stop = () => {
    stopping = true;
    void neo4j.stop();
  };
  // The command that started the keeper counts as a holder until it has had its chance to connect.
  const stopIfUnheld = () => {
    if (holders.size === 0 && !process.connected) stop();
  };
  const release = (socket: Socket) => {
    holders.delete(socket);
    stopIfUnheld();
    // The last holder's connection closes only when this process exits, so it can wait for that.
    if (!stopping) socket.end();
  };

  const server = createServer({ allowHalfOpen: true }, (socket) => {
    for (const event of ['end', 'error']) socket.on(event, () => release(socket));
    socket.resume();
    if (stopping) return;
    holders.add(socket);
    socket.write(greeting);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  const address: KeeperAddress = { port, greeting, neo4j: neo4j.addresses, pid: neo4j.pid };
  await writeFile(addressFile(folder), JSON.stringify(address), { mode: 0o600 });

  process.on('disconnect', stopIfUnheld).on('SIGTERM', stop);
  await report({ error: null });
  stopIfUnheld();
  await neo4j.exited;
  await rm(addressFile(folder), { force: true });
}

async function report(message: KeeperStarted): Promise<void> {
  if (process.connected) await new Promise((sent) => process.send?.(message, sent));
}

const folder = process.argv[2];
try {
  // The command's own lock is not enough: a keeper whose command was killed carries on starting.
  await keep(folder, await withLock(path.join(folder, 'starting'), () => startNeo4j(folder)));
} catch (error) {
  await report({ error: messageOf(explainFullDisk(error)) });
}
process.exit();
