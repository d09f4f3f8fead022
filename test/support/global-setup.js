import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { withProgress } from '../../src/cli/progress-bar.ts';
import { openServices } from '../../src/jobs/services.ts';
import { tensorFlowEngine } from '../../src/runtime/tensorflow/engine.ts';

/** One Neo4j, in a home of its own, for the whole run. Tests keep apart by naming their own datasets. */
export default async function setup() {
  // Whatever the shell points at may hold real data.
  for (const name of Object.keys(process.env)) {
    if (/^(NEO4J_|REDIS_URL|LEARNERGRAPH_(?!CACHE))/.test(name)) Reflect.deleteProperty(process.env, name);
  }
  const scratch = await mkdtemp(path.join(tmpdir(), 'learnergraph-test-'));
  process.env.TEST_SCRATCH = scratch;
  process.env.LEARNERGRAPH_HOME = path.join(scratch, 'home');

  const services = await withProgress('Setting up', (progress) =>
    openServices({ alsoInstall: [tensorFlowEngine('cpu')], progress, onError: console.error }),
  );
  return async () => {
    await services.close();
    await rm(scratch, { recursive: true, force: true });
  };
}
