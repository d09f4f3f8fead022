import { symlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { expect, it } from 'vitest';
import { engineFolder } from '../../src/runtime/engines.ts';
import { neo4jEngine } from '../../src/runtime/neo4j/engine.ts';
import { hasCudaBuild, tensorFlowEngine } from '../../src/runtime/tensorflow/engine.ts';
import { cli } from '../support/cli.js';
import { newFolder } from '../support/scratch.js';

async function doctor(args, env) {
  const { exitCode, stdout } = await cli(['doctor', '--json', ...args], env);
  return {
    exitCode,
    ...Object.fromEntries(
      JSON.parse(stdout).checks.map(({ name, status, detail }) => [name, `${status}: ${detail}`]),
    ),
  };
}

it('checks Node, Java, Maven, both engines and the device', async () => {
  expect(await doctor(['--device', 'cpu'])).toEqual({
    exitCode: 0,
    Node: `ok: ${process.versions.node}`,
    Java: expect.stringMatching(/^ok: \d\d/),
    Maven: expect.stringMatching(/^ok: \d\./),
    Neo4j: expect.stringMatching(/^ok: 5\.26\./),
    TensorFlow: expect.stringMatching(/^ok: 2\.18\./),
    Device: 'ok: CPU:0 multiplied two matrices',
  });
});

it('names what is missing, and the line that installs it', async () => {
  expect(await doctor([], { PATH: newFolder(), JAVA_HOME: '' })).toMatchObject({
    exitCode: 1,
    Java: expect.stringMatching(/^failed: .* Install it with: /),
    Maven: expect.stringMatching(/^failed: .* Install it with: .*maven/),
  });
});

it.runIf(hasCudaBuild)(
  'warns of a card that TensorFlow cannot use, and fails if a GPU is demanded',
  async () => {
    // A stand-in nvidia-smi reports a card, and the CPU build stands where the CUDA build would be fetched to.
    const [bin, cache] = [newFolder(), newFolder()];
    await writeFile(path.join(bin, 'nvidia-smi'), '#!/bin/sh\necho Test Card\n', { mode: 0o755 });
    await symlink(engineFolder(neo4jEngine), path.join(cache, neo4jEngine.name));
    await symlink(engineFolder(tensorFlowEngine('cpu')), path.join(cache, tensorFlowEngine('cuda').name));
    const env = { PATH: `${bin}:${process.env.PATH}`, LEARNERGRAPH_CACHE: cache };

    const cause =
      'TensorFlow cannot use the Test Card\\. (These libraries are missing: lib|Its CUDA libraries all load)';
    expect(await doctor([], env)).toMatchObject({
      exitCode: 0,
      Device: expect.stringMatching(`^warning: Running on the CPU: ${cause}`),
    });
    expect(await doctor(['--device', 'gpu'], env)).toMatchObject({
      exitCode: 1,
      Device: expect.stringMatching(`^failed: A GPU was asked for, but ${cause}`),
    });
  },
);
