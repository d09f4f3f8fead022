import { existsSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import { cacheFolder, packageFile } from '../../src/runtime/settings.ts';
import { cliJson, QUICK_FLAGS } from '../support/cli.js';
import { uniqueName } from '../support/scratch.js';

/** This Node if it is of that version, else one from npm, kept in the cache. */
async function nodeOfVersion(major) {
  if (parseInt(process.versions.node) === major) return process.execPath;
  const platform = `${process.platform}-${process.arch}`;
  const name = platform === 'darwin-arm64' ? `node-bin-${platform}` : `node-${platform}`;
  const folder = path.join(cacheFolder(), `test-node-${major}`);
  // npm writes its lock file last.
  if (!existsSync(path.join(folder, 'package-lock.json')))
    await execa('npm', ['install', '--prefix', folder, `${name}@${major}`]);
  return path.join(folder, 'node_modules', name, 'bin', 'node');
}

it('case 5: trains on Node 20 and on Node 24, to the same quality', async () => {
  const { name } = await cliJson([
    'simulate',
    '--name',
    uniqueName(),
    '--learners',
    '100',
    '--terms',
    '1',
    '--days',
    '28',
  ]);
  const losses = [];
  for (const major of [20, 24]) {
    const node = await nodeOfVersion(major);
    expect((await execa(node, ['--version'])).stdout).toMatch(`v${major}.`);
    const model = JSON.parse(
      (
        await execa(node, [
          packageFile('dist', 'cli.js'),
          'train',
          '--dataset',
          name,
          '--json',
          ...QUICK_FLAGS,
        ])
      ).stdout,
    );
    expect(model.device).toBe('CPU:0');
    losses.push(model.history.at(-1).trainingLoss);
  }
  expect(losses[0]).toBeGreaterThan(0);
  expect(losses[1]).toBeCloseTo(losses[0], 3);
});
