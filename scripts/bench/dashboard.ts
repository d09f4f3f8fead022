// The dashboard on OULAD, with a model scored every week and one with stages.
import { once } from 'node:events';
import { execa } from 'execa';
import { packageFile } from '../../src/runtime/settings.ts';
import type { Bench, Measurement } from './benchmark.ts';
import { measureViews } from './dashboard-views.ts';
import { DATASET, withImported } from './imported.ts';

export function dashboard(bench: Bench): AsyncIterable<Measurement> {
  return withImported(bench, [bench.data('oulad.zip')], async function* (train, cli) {
    await cli('predict', '--model', (await train()).id, '--weekly');
    // How good the stages are has no bearing on how soon they are drawn.
    await cli('predict', '--model', (await train('--target', 'outcome', '--set', 'epochs=2')).id);
    const server = execa(process.execPath, [packageFile('dist', 'cli.js'), 'start', '--json'], {
      env: { LEARNERGRAPH_PORT: '0' },
      forceKillAfterDelay: false,
    });
    try {
      const [links] = (await Promise.race([once(server.stdout, 'data'), server])) as unknown[];
      yield* measureViews((JSON.parse(String(links)) as { dashboard: string }).dashboard, DATASET);
    } finally {
      server.kill();
      await server;
    }
  });
}
