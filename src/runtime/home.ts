import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { messageOf, UserError } from '../domain/errors.ts';
import { configuredKeySecret, configuredToken, homeFolder } from './settings.ts';

/** A folder inside the home that only its owner can enter, made if need be. */
export async function privateFolder(...parts: string[]): Promise<string> {
  const folder = path.join(homeFolder(), ...parts);
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new UserError(
      'UNAVAILABLE',
      `Cannot make ${folder}: ${messageOf(error)}. Set LEARNERGRAPH_HOME to a folder that you can write to.`,
    );
  }
  return folder;
}

/** Where a job keeps its working files. They hold learners' data, so they stay inside the home. */
export function scratchFolder(job = ''): string {
  return path.join(homeFolder(), 'scratch', job);
}

export function secretFile(name: string): string {
  return path.join(homeFolder(), 'secrets', name);
}

/** A secret kept in the home, generated on first use. */
export async function secret(name: string): Promise<string> {
  const file = secretFile(name);
  if (!existsSync(file)) {
    const draft = await draftOf(randomBytes(24).toString('hex'));
    // A link appears whole and never replaces a file, so commands that race agree on one secret.
    await link(draft, file).catch((error: unknown) => {
      if (!existsSync(file)) throw error;
    });
    await rm(draft);
  }
  return (await readFile(file, 'utf8')).trim();
}

export async function replaceSecret(name: string, value: string): Promise<void> {
  await rename(await draftOf(value), secretFile(name));
}

async function draftOf(value: string): Promise<string> {
  const draft = path.join(await privateFolder('secrets'), `.${randomBytes(6).toString('hex')}`);
  await writeFile(draft, `${value}\n`, { mode: 0o600, flush: true });
  return draft;
}

export async function apiToken(): Promise<string> {
  return configuredToken() ?? secret('token');
}

/** What learners' keys are hashed with. It never enters Neo4j, so a copy of the database gives away no address. */
export async function keySecret(): Promise<string> {
  return configuredKeySecret() ?? secret('keys');
}
