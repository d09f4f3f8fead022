import { currentModelOf } from '../../domain/dataset.ts';
import type { Ruling } from '../../domain/model-card.ts';
import { type Contender, rule } from '../../learning/succession.ts';
import type { Database } from '../../store/database.ts';
import { requireDataset } from '../../store/datasets.ts';
import { readDocument } from '../../store/model-documents.ts';
import { addRuling, readModelStandings, requireModel } from '../../store/models.ts';

/** Null where there is no current model, or the newcomer never could be. */
export async function challenge(database: Database, newcomer: Contender): Promise<Ruling | null> {
  const { dataset, target, attribute, leak } = newcomer.model;
  const current = currentModelOf(await requireDataset(database, dataset), target, attribute);
  return current === null || leak ? null : rule(newcomer, await contenderOf(database, current));
}

/** Another model may have become current since this one was trained. */
export async function challengeAgain(database: Database, id: string): Promise<void> {
  const [{ current, ruling }] = await readModelStandings(database, [id]);
  if (current === id || ruling) return;
  const fresh = await challenge(database, await contenderOf(database, id));
  if (fresh) await addRuling(database.write, id, fresh);
}

async function contenderOf(database: Database, id: string): Promise<Contender> {
  const [model, card, test] = await Promise.all([
    requireModel(database, id),
    readDocument(database, id, 'card'),
    readDocument(database, id, 'test'),
  ]);
  return { model, card, test };
}
