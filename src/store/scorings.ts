import { inBatches } from '../domain/batches.ts';
import type { Dataset } from '../domain/dataset.ts';
import { dayOrNull, NO_DAY } from '../domain/days.ts';
import { courseOrNull, EVERYONE } from '../domain/everyone.ts';
import type { Claim } from '../domain/job.ts';
import { rowOf } from '../domain/matrix.ts';
import type { Model } from '../domain/model.ts';
import { newId } from '../domain/new-id.ts';
import {
  predictionAt,
  type InferredAttribute,
  type Predictions,
  riskAt,
  type ScoredDay,
  type ScoringHeader,
} from '../domain/scoring.ts';
import type { Embeddings, SimilarPair } from '../domain/similarity.ts';
import { plainName } from '../domain/wording.ts';
import { storedFloats, toStoredBytes } from './bytes.ts';
import type { Database, RunQuery } from './database.ts';
import { publish } from './jobs.ts';
import { inParts, joinParts, pack, type Packed, unpack } from './packing.ts';

const PACKED_A_BATCH = 50_000;
const LINKED_A_BATCH = 2000;
const BYTES_A_PART = 2 ** 17;
const PARTS_A_BATCH = 64;

export interface EmbeddingKey {
  dataset: string;
  scoring: string;
  learner: string;
}

/** Stores scorings out of sight. Those with embeddings also get each learner's `PREDICTS` and `SIMILAR_TO`. */
export async function draftScorings(
  database: Database,
  claim: Claim,
  model: Model,
  dataset: Dataset,
  days: ScoredDay[],
  similarPairs: (embeddings: Embeddings) => Iterable<SimilarPair[]>,
): Promise<void> {
  const drafts = days.map((scored) => ({ ...scored, id: newId('scoring') }));
  for (const batch of inBatches(drafts, PACKED_A_BATCH, ({ learners }) => 1 + learners.length)) {
    const scorings = batch.map(({ embeddings, probabilities, ...packed }) => ({
      ...packed,
      course: courseOrNull(packed.course),
      day: dayOrNull(packed.day),
      job: claim.id,
      attempt: claim.attempt,
      dataset: dataset.name,
      datasetRevision: dataset.revision,
      latest: embeddings !== null,
      risks:
        model.adverseCount === 0 ? null : packed.learners.map((_, row) => riskAt(probabilities, row, model)),
      probabilities: toStoredBytes(probabilities),
    }));
    await database.write('scorings/draft', { scorings });
  }

  for (const { id, embeddings, ...scored } of drafts) {
    if (!embeddings) continue;
    const subject = {
      scoring: id,
      dataset: dataset.name,
      model: model.id,
      course: courseOrNull(scored.course),
    };
    await writeEmbeddings(database.write, id, embeddings);
    for (const predictions of inBatches(predictionRows(scored, embeddings, model), LINKED_A_BATCH)) {
      await database.write('scorings/draft-predictions', { ...subject, predictions });
    }
    for (const pairs of inBatches(similarPairs(embeddings), LINKED_A_BATCH)) {
      await database.write('scorings/draft-similar', { ...subject, ...pairRows(pairs.flat()) });
    }
  }
}

export async function writeEmbeddings(run: RunQuery, scoring: string, embeddings: Embeddings): Promise<void> {
  const numbered = inParts(pack(embeddings), BYTES_A_PART).map((packed, part) => ({ ...packed, part }));
  for (const parts of inBatches(numbered, PARTS_A_BATCH))
    await run('scorings/draft-embeddings', { scoring, parts });
}

function* predictionRows({ learners, probabilities }: Predictions, embeddings: Embeddings, model: Model) {
  const rows = new Map(embeddings.learners.map((learner, row) => [learner, row]));
  for (const [row, learner] of learners.entries()) {
    const prediction = predictionAt(probabilities, row, model);
    const own = rows.get(learner);
    yield {
      ...prediction,
      learner,
      probabilities: prediction.probabilities.map(({ probability }) => probability),
      embedding: own === undefined ? null : [...rowOf(embeddings.vectors, own)],
    };
  }
}

function pairRows(pairs: SimilarPair[]) {
  const positions = new Map<string, number>();
  const positionOf = (learner: string) =>
    positions.get(learner) ?? positions.set(learner, positions.size).size - 1;
  const rows = pairs.map(({ from, to, score, cosine, euclidean, manhattan }) => [
    positionOf(from),
    positionOf(to),
    score,
    cosine,
    euclidean,
    manhattan,
  ]);
  return { pairs: rows, learners: [...positions.keys()] };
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
  const parameters = { job: claim.id, attempt: claim.attempt, model };
  await database.writeInBatches('scorings/unlink', parameters);
  await database.writeInBatches('scorings/discard-drafts', parameters);
}

/** Superseded ones too, by course and day. */
export async function listScorings(database: Database, models: readonly string[]): Promise<ScoringHeader[]> {
  const rows = await database.read<
    Omit<ScoringHeader, 'course' | 'day'> & { course: string | null; day: number | null }
  >('scorings/headers', {
    models,
  });
  return rows.map((row) => ({ ...row, course: row.course ?? EVERYONE, day: row.day ?? NO_DAY }));
}

export async function readPredictions(
  database: Database,
  ids: readonly string[],
): Promise<(Predictions & { id: string })[]> {
  type Row = Omit<Predictions, 'probabilities'> & { id: string; probabilities: Int8Array };
  const rows = await database.read<Row>('scorings/predictions', { ids });
  return rows.map((row) => ({ ...row, probabilities: storedFloats(row.probabilities) }));
}

/** Null unless it is its model's latest scoring of the course. */
export async function readPackedEmbeddings(database: Database, scoring: string): Promise<Embeddings | null> {
  const parts = await database.read<Packed>('scorings/packed-embeddings', { scoring });
  return parts.length > 0 ? (unpack(joinParts(parts)) as Embeddings) : null;
}

export function readEmbeddings(
  database: Database,
  keys: readonly EmbeddingKey[],
): Promise<(EmbeddingKey & { embedding: number[] | null })[]> {
  return database.read('scorings/embeddings', { keys });
}

export interface InferenceKey {
  dataset: string;
  key: string;
  /** Null for the current model of each attribute. */
  model: string | null;
}

/** In order of name. What a learner has declared is never among them. */
export async function readInferredAttributes(
  database: Database,
  keys: readonly InferenceKey[],
): Promise<(InferredAttribute & { wanted: InferenceKey })[]> {
  type Row = InferredAttribute & { wanted: InferenceKey; declared: string[] };
  return (await database.read<Row>('scorings/inferred', { keys })).flatMap(({ declared, ...row }) =>
    declared.map(plainName).includes(plainName(row.name)) ? [] : row,
  );
}
