import { createRequire } from 'node:module';
import path from 'node:path';
import envPaths from 'env-paths';
import { UserError } from '../domain/errors.ts';

export interface Neo4jConnection {
  uri: string;
  username: string;
  password: string;
  /** Left out, the server's default database. */
  database?: string;
}

const defaults = envPaths('learnergraph', { suffix: '' });

/** An empty variable counts as unset, as it does in a shell. */
export function variable(name: string): string | undefined {
  return process.env[name] || undefined;
}

/** Where data lives. */
export function homeFolder(): string {
  return path.resolve(variable('LEARNERGRAPH_HOME') ?? defaults.data);
}

/** Where the engines live, shared by all homes. */
export function cacheFolder(): string {
  return path.resolve(variable('LEARNERGRAPH_CACHE') ?? defaults.cache);
}

/** A file that ships with learnergraph. */
export function packageFile(...parts: string[]): string {
  const manifest = createRequire(import.meta.url).resolve('learnergraph/package.json');
  return path.join(path.dirname(manifest), ...parts);
}

export function serverPort(): number {
  const text = variable('LEARNERGRAPH_PORT') ?? '4000';
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new UserError('BAD_USER_INPUT', `LEARNERGRAPH_PORT is "${text}". Set it to a port from 0 to 65535.`);
}

export function configuredToken(): string | undefined {
  return variable('LEARNERGRAPH_TOKEN');
}

export function configuredKeySecret(): string | undefined {
  return variable('LEARNERGRAPH_KEY_SECRET')?.trim() || undefined;
}

/** The user's own Neo4j, if they name one. */
export function externalNeo4j(): Neo4jConnection | undefined {
  const uri = variable('NEO4J_URI');
  if (!uri) return undefined;
  return {
    uri,
    username: variable('NEO4J_USERNAME') ?? 'neo4j',
    password: variable('NEO4J_PASSWORD') ?? '',
    database: variable('NEO4J_DATABASE'),
  };
}

export function javaCommand(): string {
  const javaHome = variable('JAVA_HOME');
  return javaHome ? path.join(javaHome, 'bin', 'java') : 'java';
}
