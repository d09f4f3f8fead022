import { inBatches } from '../domain/batches.ts';
import type { Dataset } from '../domain/dataset.ts';
import type { Claim } from '../domain/job.ts';
import type { Model } from '../domain/model.ts';
import { newId } from '../domain/new-id.ts';
import {
  predictionAt,
  type Predictions,
  riskAt,
  type ScoredDay,
  type ScoringHeader,
} from '../domain/scoring.ts';
import { storedFloats, toStoredBytes } from './bytes.ts';
import type { Database } from './database.ts';
import { publish } from './jobs.ts';

const PACKED_A_BATCH = 50_000;
const LINKED_A_BATCH = 2000;

export interface EmbeddingKey {
  dataset: string;
  scoring: string;
  learner: string;
}

/** Stores scorings out of sight. Those with embeddings also get a `PREDICTS` for each learner. */
export async function draftScorings(
  database: Database,
  claim: Claim,
  model: Model,
  dataset: Dataset,
  days: ScoredDay[],
): Promise<void> {
  const drafts = days.map((scored) => ({ ...scored, id: newId('scoring') }));
  for (const batch of inBatches(drafts, PACKED_A_BATCH, ({ learners }) => 1 + learners.length)) {
    const scorings = batch.map(({ embeddings, probabilities, ...packed }) => ({
      ...packed,
      job: claim.id,
      attempt: claim.attempt,
      dataset: dataset.name,
      datasetRevision: dataset.revision,
      latest: embeddings !== null,
      risks: packed.learners.map((_, row) => riskAt(probabilities, row, model.classes.length)),
      probabilities: toStoredBytes(probabilities),
    }));
    await database.write('scorings/draft', { scorings });
  }
  for (const { id, learners, probabilities, embeddings } of drafts) {
    for (const batch of inBatches(embeddings?.entries() ?? [], LINKED_A_BATCH)) {
      const predictions = batch.map(([row, embedding]) => {
        const prediction = predictionAt(probabilities, row, model.classes);
        const own = prediction.probabilities.map(({ probability }) => probability);
        return { ...prediction, learner: learners[row], probabilities: own, embedding: [...embedding] };
      });
      await database.write('scorings/draft-predictions', { scoring: id, dataset: dataset.name, predictions });
    }
  }
}

/** Makes all of a job's drafts visible at once, in place of earlier scorings of the same days. */
export async function publishScorings(
  database: Database,
  claim: Claim,
  model: string,
  warnings: string[],
): Promise<void> {
  await publish(database, claim, { warnings }, async (run) => {
    await run('scorings/publish', { model, job: claim.id, attempt: claim.attempt });
    await run('models/make-current', { model, onRequest: false });
  });
}

/** Removes what a job leaves behind: drafts that were never published, and the links of scorings that it overtook. */
export async function tidyScorings(database: Database, claim: Claim, model: string | null): Promise<void> {
  await database.writeInBatches('scorings/discard-drafts', { job: claim.id, attempt: claim.attempt });
  await database.writeInBatches('scorings/unlink-earlier', { model });
}

/** Superseded ones too, by course and day. */
export function listScorings(database: Database, models: readonly string[]): Promise<ScoringHeader[]> {
  return database.read('scorings/headers', { models });
}

export async function readPredictions(
  database: Database,
  ids: readonly string[],
): Promise<(Predictions & { id: string })[]> {
  type Row = Omit<Predictions, 'probabilities'> & { id: string; probabilities: Int8Array };
  const rows = await database.read<Row>('scorings/predictions', { ids });
  return rows.map((row) => ({ ...row, probabilities: storedFloats(row.probabilities) }));
}

export function readEmbeddings(
  database: Database,
  keys: readonly EmbeddingKey[],
): Promise<(EmbeddingKey & { embedding: number[] })[]> {
  return database.read('scorings/embeddings', { keys });
}
