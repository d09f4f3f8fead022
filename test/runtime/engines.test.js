import { mkdir, readdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { zipSync } from 'fflate';
import { beforeEach, expect, it, vi } from 'vitest';
import { engineFolder, installEngines, isInstalled } from '../../src/runtime/engines.ts';
import { withZip } from '../../src/runtime/zip.ts';
import { ignore, newFolder } from '../support/scratch.js';

let cache;
beforeEach(() => {
  vi.unstubAllEnvs();
  vi.stubEnv('LEARNERGRAPH_CACHE', (cache = newFolder()));
});

/** An engine of one small jar, which Neo4j brings too, so the real Maven has it already. */
function engineOf(unpack) {
  const artifacts = [{ group: 'info.picocli', name: 'picocli', version: '4.7.6', withDependencies: false }];
  return { title: 'Test', name: 'test-1', artifacts, unpack: vi.fn(unpack) };
}

const listJars = (jars, folder) => writeFile(path.join(folder, `${path.basename(jars[0])}.seen`), '');

it('fetches an engine once, however many ask, and sweeps what an interrupted fetch left', async () => {
  await mkdir(path.join(cache, '.fetching-interrupted'));
  const engine = engineOf(listJars);
  await Promise.all([installEngines([engine], ignore), installEngines([engine], ignore)]);
  expect(engine.unpack).toHaveBeenCalledTimes(1);
  expect(await readdir(cache)).toEqual(['test-1']);
  expect(await readdir(engineFolder(engine))).toEqual(['picocli-4.7.6.jar.seen']);
});

it('leaves no engine when unpacking stops halfway', async () => {
  const engine = engineOf(async (jars, folder) => {
    await listJars(jars, folder);
    throw new Error('the disk is full');
  });
  await expect(installEngines([engine], ignore)).rejects.toThrow('the disk is full');
  expect([isInstalled(engine), await readdir(cache)]).toEqual([false, []]);
});

it('explains a download that fails', async () => {
  const bin = newFolder();
  const script =
    '#!/bin/sh\ncase "$*" in *--version*) echo Apache Maven 3.9.0;; *) echo "[ERROR] Connection reset"; exit 1;; esac\n';
  await writeFile(path.join(bin, 'mvn'), script, { mode: 0o755 });
  vi.stubEnv('PATH', `${bin}:${process.env.PATH}`);
  await expect(installEngines([engineOf(listJars)], ignore)).rejects.toThrow(
    /Connection reset\n.*run the command again/,
  );
  expect(await readdir(cache)).toEqual([]);
});

it('notices a damaged byte in an archive', async () => {
  const bytes = Buffer.from(zipSync({ 'a.txt': [Buffer.from('unharmed'), { level: 0 }] }));
  bytes.write('X', bytes.indexOf('unharmed'));
  await writeFile(path.join(cache, 'a.zip'), bytes);
  await expect(
    withZip(path.join(cache, 'a.zip'), ([entry]) => entry.extractTo(path.join(cache, 'a'))),
  ).rejects.toThrow('checksum');
});
