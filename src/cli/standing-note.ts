import type { Model } from '../domain/model.ts';
import { describeStanding } from '../learning/succession.ts';
import type { Database } from '../store/database.ts';
import { readModelStandings } from '../store/models.ts';
import { printable } from './printable.ts';

/** Whether a model answers when a query names none, why, and how to have it so. */
export async function standingNote(database: Database, model: Model): Promise<string> {
  const [standing] = await readModelStandings(database, [model.id]);
  const remedy =
    model.leak || standing.current === model.id
      ? ''
      : `\nQueries that name no model still get ${standing.current}. To change that: learnergraph use ${model.id}`;
  return printable(describeStanding(model, standing)) + remedy;
}
