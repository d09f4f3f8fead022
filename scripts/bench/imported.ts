import { execa } from 'execa';
import type { Model } from '../../src/domain/model.ts';
import { openServices } from '../../src/jobs/services.ts';
import { packageFile } from '../../src/runtime/settings.ts';
import type { Bench, Measurement } from './benchmark.ts';

/** Runs `learnergraph train` on the imported OULAD, with further options. */
export type Train = (...options: string[]) => Promise<Model>;

/** Imports OULAD into a new home, for the length of `measure`. */
export async function* withOuladImported(
  bench: Bench,
  measure: (train: Train) => AsyncIterable<Measurement>,
): AsyncIterable<Measurement> {
  Object.assign(process.env, { LEARNERGRAPH_HOME: await bench.newFolder(), NEO4J_URI: '' });
  // Holding Neo4j saves each command from starting it.
  const services = await openServices({ progress: () => undefined, onError: console.error });
  const cli = async (...args: string[]) =>
    (await execa(process.execPath, [packageFile('dist', 'cli.js'), ...args, '--json'])).stdout;
  try {
    await cli('import', bench.ouladArchive, '--name', 'oulad');
    yield* measure(
      async (...options) => JSON.parse(await cli('train', '--dataset', 'oulad', ...options)) as Model,
    );
  } finally {
    await services.close();
  }
}
