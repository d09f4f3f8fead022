import { readdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import { engineFolder } from '../../src/runtime/engines.ts';
import { classArchive } from '../../src/runtime/neo4j/class-archive.ts';
import { neo4jEngine } from '../../src/runtime/neo4j/engine.ts';
import { javaCommand } from '../../src/runtime/settings.ts';
import { newFolder } from '../support/scratch.js';

const CLASS_PATH = path.join(engineFolder(neo4jEngine), '*');

/** Runs Neo4j's smallest program, and returns where Java says that it found the program's class. */
async function sourceOfClass(folder, version, wasStopped) {
  const archive = await classArchive(folder, version);
  const program = ['-Xlog:class+load', '-cp', CLASS_PATH, 'org.neo4j.cli.AdminTool', '--version'];
  const { stdout } = await execa(javaCommand(), [...archive.javaOptions, ...program], {
    env: { NEO4J_HOME: folder, NEO4J_CONF: folder },
  });
  await archive.settle(wasStopped);
  return /cli\.AdminTool source: (file|shared)/.exec(stdout)[1];
}

it('is kept only from a run that was stopped, is used from then on, and sweeps what others left', async () => {
  const folder = newFolder();
  await writeFile(path.join(folder, 'classes-draft-of-an-orphan'), '');
  expect(await sourceOfClass(folder, '17', false)).toBe('file');
  expect(await readdir(folder)).toEqual(['classes-draft-of-an-orphan']);
  expect(await sourceOfClass(folder, '17', true)).toBe('file');
  expect(await readdir(folder)).toEqual(['classes-17.jsa']);
  expect(await sourceOfClass(folder, '17', true)).toBe('shared');
});

it('does no harm when it is not an archive, or cannot be written', async () => {
  const folder = newFolder();
  await writeFile(path.join(folder, 'classes-17.jsa'), 'damaged');
  expect(await sourceOfClass(folder, '17', true)).toBe('file');
  expect((await classArchive(path.join(folder, 'absent'), '17')).javaOptions).toEqual([]);
});
