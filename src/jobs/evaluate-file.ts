import { mkdtemp, rm } from 'node:fs/promises';
import path from 'node:path';
import { keysFor } from '../domain/learner-key.ts';
import type { Model } from '../domain/model.ts';
import { compareOnTest, type Comparison } from '../learning/foreign/comparison.ts';
import { matchToTest } from '../learning/foreign/matching.ts';
import { keySecret, privateFolder } from '../runtime/home.ts';
import { readPredictionTable } from '../sources/prediction-table.ts';
import type { Database } from '../store/database.ts';
import { readDocument } from '../store/model-documents.ts';

/** Measures a file's predictions on a model's stored test set, beside what the model predicted there. */
export async function evaluateFile(
  database: Database,
  model: Model,
  file: string,
  { day = null, partial = false }: { day?: number | null; partial?: boolean } = {},
): Promise<Comparison> {
  const scratch = await mkdtemp(path.join(await privateFolder('scratch'), 'evaluate-'));
  const given = await readPredictionTable(file, model, scratch).finally(() =>
    rm(scratch, { recursive: true, force: true }),
  );
  const [record, secret] = [await readDocument(database, model.id, 'test'), await keySecret()];
  const matched = matchToTest(given, record, model, {
    day,
    partial,
    keysFor: (text) => keysFor(secret, text),
  });
  return compareOnTest(matched, model);
}
