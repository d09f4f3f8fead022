// A keeper is a small process that owns a home's Neo4j. Each command holds a connection to it, and it stops
// Neo4j when the last one closes. The system closes a killed command's connection, so nothing is left running.
import path from 'node:path';
import type { Neo4jAddresses } from './server.ts';

/** What a command needs in order to reach the keeper. Only the home's owner can read it. */
export interface KeeperAddress {
  port: number;
  /** The keeper greets with this, which tells it from whatever may have taken a dead keeper's port. */
  greeting: string;
  neo4j: Neo4jAddresses;
  /** Neo4j's process, for whoever must stop it if the keeper is killed. */
  pid: string;
}

/** The one message from a new keeper to the command that started it. */
export type KeeperStarted = { error: string | null };

export function addressFile(folder: string): string {
  return path.join(folder, 'keeper.json');
}
