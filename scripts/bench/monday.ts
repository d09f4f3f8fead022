// An analyst's two Mondays through the command line, at two sizes of which one has ten times the rows.
import type { Dataset } from '../../src/domain/dataset.ts';
import { sum } from '../../src/numeric/statistics.ts';
import { writeMondays } from '../../src/sources/simulator/mondays/exports.ts';
import { simulationSchema } from '../../src/sources/simulator/options.ts';
import type { Benchmark } from './benchmark.ts';
import { growthMeter } from './growth.ts';
import { DATASET, withImported } from './imported.ts';

/** In 30 courses a term. The larger log has about two million rows. */
const LEARNERS = [1800, 18_000];

export const monday: Benchmark = async function* (bench) {
  const measured = growthMeter();
  for (const learners of LEARNERS) {
    const folders = await writeMondays(
      simulationSchema.parse({ learners, subjects: 30 }),
      await bench.newFolder(),
    );
    // The first import starts Neo4j, and stays out of the timings.
    yield* withImported(bench, [folders[0]], async function* () {
      const steps = {
        'Monday, reading alone': ['import', folders[0], '--dry-run', '--out', await bench.newFolder()],
        'Monday, first import': ['import', folders[0], '--name', `${DATASET}-again`],
        'Monday, next week': ['import', folders[1], '--name', DATASET],
      };
      for (const [name, args] of Object.entries(steps)) {
        const { stdout, measurement } = await measured(name, learners, args);
        const { lastImport } = JSON.parse(stdout) as Pick<Dataset, 'lastImport'>;
        yield { ...measurement, rows: sum(lastImport.files.map(({ rows }) => rows)) };
      }
    });
  }
};
