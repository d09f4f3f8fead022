import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import type { Progress } from '../domain/progress.ts';
import { withLock } from './lock.ts';
import { type Artifact, fetchArtifacts } from './maven.ts';
import { cacheFolder } from './settings.ts';

/** A program that Maven fetches from its makers. */
export interface Engine {
  title: string;
  /** Its folder in the cache, which names its version. */
  name: string;
  artifacts: Artifact[];
  /** Fills `folder` from the fetched jars, which may include other engines'. */
  unpack(jars: string[], folder: string): Promise<void>;
}

const DRAFT_PREFIX = '.fetching-';
/** Maven cannot say how many files it will fetch. Neo4j takes about this many on a new machine. */
const TYPICAL_DOWNLOADS = 900;

export function engineFolder(engine: Engine): string {
  return path.join(cacheFolder(), engine.name);
}

export function isInstalled(engine: Engine): boolean {
  return existsSync(engineFolder(engine));
}

/** Fetches what the cache lacks, in one Maven call. An engine's folder appears by a rename, so it is whole or absent. */
export async function installEngines(engines: Engine[], progress: Progress): Promise<void> {
  if (engines.every(isInstalled)) return;
  const cache = cacheFolder();
  await mkdir(cache, { recursive: true });
  progress(0, 'Waiting for the cache');
  await withLock(path.join(cache, 'installing'), async () => {
    const missing = engines.filter((engine) => !isInstalled(engine));
    if (missing.length === 0) return;
    for (const name of await readdir(cache)) {
      if (name.startsWith(DRAFT_PREFIX)) await rm(path.join(cache, name), { recursive: true, force: true });
    }
    const draft = await mkdtemp(path.join(cache, DRAFT_PREFIX));
    try {
      await fetchAndUnpack(missing, draft, progress);
    } finally {
      await rm(draft, { recursive: true, force: true });
    }
  });
}

async function fetchAndUnpack(engines: Engine[], draft: string, progress: Progress): Promise<void> {
  progress(0, `Fetching ${engines.map(({ title }) => title).join(' and ')}`);
  let downloads = 0;
  const artifacts = engines.flatMap((engine) => engine.artifacts);
  const jarFolder = await fetchArtifacts(artifacts, draft, (file) => {
    downloads += 1;
    progress(0.8 * Math.min(1, downloads / TYPICAL_DOWNLOADS), `Downloading ${file}`);
  });
  const jars = (await readdir(jarFolder)).map((jar) => path.join(jarFolder, jar));
  for (const [index, engine] of engines.entries()) {
    progress(0.8 + (0.2 * index) / engines.length, `Unpacking ${engine.title}`);
    const folder = path.join(draft, engine.name);
    await mkdir(folder);
    await engine.unpack(jars, folder);
    await rename(folder, engineFolder(engine));
  }
}
