import type { Classes, ScoringHeader } from '../domain/scoring.ts';
import { ENCODERS } from '../jobs/exports/bytes.ts';
import { tableOfScorings } from '../jobs/exports/predictions.ts';
import type { Database } from '../store/database.ts';
import { formatOf, writeTogether } from './export-files.ts';

/** The `predictions` export, of these scorings alone. */
export function writePredictions(
  database: Database,
  file: string,
  scorings: ScoringHeader[],
  model: Classes,
): Promise<void> {
  return writeTogether([
    { file, bytes: ENCODERS[formatOf(file)](tableOfScorings(database, scorings, model)) },
  ]);
}
