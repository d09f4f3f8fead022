import type { Database } from '../../store/database.ts';
import { listExperiments, readVariants } from '../../store/experiments.ts';
import { rowLoader, rowsLoader } from '../batching.ts';

type Ids = readonly string[];

export function experimentLoaders(database: Database) {
  return {
    experiment: rowLoader(
      (ids: Ids) => listExperiments(database, { ids }),
      ({ id }) => id,
    ),
    experimentsOf: rowsLoader(
      (datasets: Ids) => listExperiments(database, { datasets }),
      ({ dataset }) => dataset,
    ),
    variantsOf: rowsLoader(
      (ids: Ids) => readVariants(database, ids),
      ({ experiment }) => experiment,
    ),
  };
}
