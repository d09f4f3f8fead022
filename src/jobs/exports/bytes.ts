import { UserError } from '../../domain/errors.ts';
import type { Database } from '../../store/database.ts';
import { requireDataset } from '../../store/datasets.ts';
import { csvBytes } from './csv.ts';
import { courseEmbeddingsTable, learnerEmbeddingsTable, resourceEmbeddingsTable } from './embeddings.ts';
import type { ExportFormat, ExportKind } from './kinds.ts';
import { parquetBytes } from './parquet.ts';
import { predictionsTable } from './predictions.ts';
import { type ExportRequest, stateOf } from './request.ts';
import { trajectoriesTable, transitionsTable } from './stages.ts';
import { splitTable, testPredictionsTable } from './stored-split.ts';
import { openSubject, type Subject } from './subject.ts';
import type { Table } from './table.ts';

export const ENCODERS: Record<ExportFormat, (table: Table) => AsyncGenerator<Uint8Array, undefined>> = {
  csv: csvBytes,
  parquet: parquetBytes,
};

/** It loads TensorFlow. */
const viewTable = async (subject: Subject) => (await import('./view.ts')).viewTable(subject);

const TABLES: Record<ExportKind, (subject: Subject) => Table | Promise<Table>> = {
  predictions: predictionsTable,
  trajectories: trajectoriesTable,
  transitions: transitionsTable,
  embeddings: learnerEmbeddingsTable,
  'course-embeddings': courseEmbeddingsTable,
  'video-embeddings': (subject) => resourceEmbeddingsTable(subject, 'video'),
  'resource-embeddings': (subject) => resourceEmbeddingsTable(subject, 'resource'),
  nodes: viewTable,
  features: viewTable,
  edges: viewTable,
  split: splitTable,
  'test-predictions': testPredictionsTable,
};

/** An export's file. It is read in many transactions, so it fails rather than mix two states of the dataset. */
export async function* exportBytes(
  database: Database,
  request: ExportRequest,
): AsyncGenerator<Uint8Array, undefined> {
  await requireUnchanged(database, request);
  const table = await TABLES[request.kind](await openSubject(database, request));
  async function* checked() {
    yield* table.blocks;
    await requireUnchanged(database, request);
  }
  yield* ENCODERS[request.format]({ ...table, blocks: checked() });
}

async function requireUnchanged(database: Database, { dataset, datasetState }: ExportRequest): Promise<void> {
  const now = await requireDataset(database, dataset);
  if (!now.updating && (await stateOf(database, now)) === datasetState) return;
  throw new UserError(
    'UNAVAILABLE',
    `An import or an erasure is changing "${dataset}", or stopped halfway. Export again once it is complete.`,
  );
}
