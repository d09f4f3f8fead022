// The steps of forgetting learners. Each finds its own work, so any can be repeated.
import { inBatches } from '../domain/batches.ts';
import type { Job } from '../domain/job.ts';
import type { Fit, Model } from '../domain/model.ts';
import type { TestRecord } from '../domain/model-card.ts';
import { embeddingsWithout, predictionsWithout, rowsWithout } from '../domain/without-learners.ts';
import { toStoredBytes } from './bytes.ts';
import type { Database, RunQuery } from './database.ts';
import { announceErasure } from './erasures.ts';
import { publish } from './jobs.ts';
import { writeDocuments } from './model-documents.ts';
import { writeFits } from './models.ts';
import { readPackedEmbeddings, readPredictions, writeEmbeddings } from './scorings.ts';
import { openStoredDataset } from './stored-dataset.ts';

const LEARNERS_A_BATCH = 200;
/** The fields of an import's report that hold our own constants. */
const CONSTANTS = ['format', 'role'];
/** The fields of a job's request that list learners. */
const LISTS = ['testLearners', 'learners'];

export async function forgetInScorings(
  database: Database,
  dataset: string,
  gone: ReadonlySet<string>,
  onProgress: (fraction: number) => void,
  course: string | null = null,
): Promise<void> {
  const found = await database.read<{ id: string }>('forgetting/scorings', {
    dataset,
    course,
    keys: [...gone],
  });
  for (const [done, { id: scoring }] of found.entries()) {
    onProgress(done / found.length);
    const [[before], embeddings] = await Promise.all([
      readPredictions(database, [scoring]),
      readPackedEmbeddings(database, scoring),
    ]);
    const after = predictionsWithout(before, gone);
    const remaining = embeddings && embeddingsWithout(embeddings, gone);
    await database.transaction(async (run) => {
      await run('forgetting/rewrite-scoring', {
        ...after,
        scoring,
        probabilities: toStoredBytes(after.probabilities),
        rows: rowsWithout(before.learners, gone),
      });
      if (remaining) await writeEmbeddings(run, scoring, remaining);
    });
  }
}

export async function rewriteModel(
  database: Database,
  model: Model,
  fits: Fit[],
  test: TestRecord,
): Promise<void> {
  await database.transaction(async (run) => {
    await run('forgetting/clear-model', { model: model.id });
    await writeFits(run, model, fits);
    await writeDocuments(run, model, { test });
  });
}

/** In the import's report, errors, warnings, titles, and the notes of others' follow-ups. */
export async function redactTexts(
  database: Database,
  dataset: string,
  redact: (text: string) => string,
): Promise<void> {
  const inValue = (field: string, value: unknown): unknown => {
    if (typeof value !== 'string' || CONSTANTS.includes(field)) return value;
    return field === 'lastImport' ? JSON.stringify(JSON.parse(value, inValue)) : redact(value);
  };
  const nodes = await database.read<{ id: string; texts: object }>('forgetting/texts', { dataset });
  const rows = nodes.flatMap(({ id, texts }) => {
    const before = JSON.stringify(texts);
    const after: unknown = JSON.parse(before, inValue);
    return JSON.stringify(after) === before ? [] : { id, texts: after };
  });
  await database.write('forgetting/rewrite-texts', { rows });
}

export async function rewriteMemory(
  database: Database,
  dataset: string,
  rewrite: (entries: string[]) => string[],
): Promise<void> {
  const entries = await (await openStoredDataset(database, dataset)).memory();
  await database.write('forgetting/rewrite-memory', { dataset, memory: rewrite(entries) });
}

/** With their relationships, whoever made them, their follow-ups, and the attribute values that only they had. */
export async function deleteLearners(database: Database, dataset: string, all: string[]): Promise<void> {
  for (const keys of inBatches(all, LEARNERS_A_BATCH)) {
    await database.transaction(async (run) => {
      await run('forgetting/learners', { dataset, keys });
      await announceErasure(run);
    });
  }
  await database.writeInBatches('import/drop-unused-values', { dataset });
}

/** The job's own request is the last place to hold the keys, since it needs them if it must start again. */
export async function publishForgetting(
  database: Database,
  job: Job,
  gone: ReadonlySet<string>,
): Promise<void> {
  await publish(database, job, {}, async (run) => {
    await run('datasets/recount', { dataset: job.dataset });
    // Before any job is written, as everywhere else.
    await run('jobs/lock');
    await forgetInRequests(run, job.dataset, gone);
    await announceErasure(run);
  });
}

async function forgetInRequests(run: RunQuery, dataset: string, gone: ReadonlySet<string>): Promise<void> {
  const inValue = (field: string, value: unknown) =>
    LISTS.includes(field) && Array.isArray(value) ? value.filter((key: string) => !gone.has(key)) : value;
  const jobs = await run<{ id: string; request: string }>('forgetting/requests', { dataset });
  const rows = jobs.flatMap(({ id, request: before }) => {
    const request = JSON.stringify(JSON.parse(before), inValue);
    return request === before ? [] : { id, texts: { request } };
  });
  await run('forgetting/rewrite-texts', { rows });
}
