// Writes a dumped graph into an empty database. All but the bulk bear the label Restoring until one last transaction.
import { UserError } from '../../domain/errors.ts';
import type { Database, RunQuery } from '../database.ts';
import { announceErasure } from '../erasures.ts';
import { BULK_LABELS as bulk, type Element, LOCAL_LABELS as local } from './elements.ts';
import type { RequireHeld } from './pause.ts';
import { decodeProperties } from './values.ts';

const BYTES_A_BATCH = 2 ** 20;

interface Batch<Row> {
  labels: string[];
  rows: Row[];
  bytes: number;
}

export async function hasData(database: Database): Promise<boolean> {
  return (await database.read<{ hasData: boolean }>('backup/holdings', { local }))[0].hasData;
}

async function isRestoring(database: Database): Promise<boolean> {
  return (await database.read<{ isRestoring: boolean }>('backup/is-restoring'))[0].isRestoring;
}

export async function requireNoRestore(database: Database): Promise<void> {
  if (!(await isRestoring(database))) return;
  throw new UserError(
    'UNAVAILABLE',
    'A backup is being restored into this database, or its restore was killed. Wait for it, or run `learnergraph restore` again.',
  );
}

/** Removes what a restore that did not finish has written. */
export async function undoRestore(database: Database): Promise<void> {
  if (!(await isRestoring(database))) return;
  await database.writeInBatches('backup/remove-links', {});
  await database.writeInBatches('backup/remove-nodes', { bulk });
  await database.write('backup/end-restore');
}

export async function* learnerKeys(database: Database, dataset: string): AsyncGenerator<string> {
  const reader = database.exactReader();
  try {
    for await (const { key } of reader.stream<{ key: string }>('backup/learner-keys', { dataset })) yield key;
  } finally {
    await reader.close();
  }
}

export class GraphLoader {
  /** The element id of each node, by its number. */
  private readonly ids: string[] = [];
  private readonly nodes = new Map<string, Batch<{ number: number; properties: object }>>();
  private readonly links = new Map<string, Batch<unknown[]>>();
  private readonly hiddenLabels = new Set<string>();
  private nodeCount = 0;
  /** The next batch is read while this one is written. */
  private writing: Promise<void> = Promise.resolve();

  private constructor(private readonly database: Database) {}

  static async begin(database: Database): Promise<GraphLoader> {
    await database.write('backup/begin-restore');
    return new GraphLoader(database);
  }

  /** `bytes` is about how large it is. */
  async add(element: Element, bytes: number): Promise<void> {
    if (element[0] === 'node') {
      const [, labels, encoded] = element;
      const restoredAs = labels.some((label) => bulk.includes(label)) ? null : JSON.stringify(labels);
      if (restoredAs) this.hiddenLabels.add(restoredAs);
      const row = { number: this.nodeCount++, properties: { ...decodeProperties(encoded), restoredAs } };
      if (gather(this.nodes, restoredAs ? ['Restoring'] : labels, row, bytes)) await this.flush();
      return;
    }
    if (this.nodes.size > 0 || this.ids.length < this.nodeCount) await this.finishWriting();
    const [, type, from, to, encoded] = element;
    const row = [this.ids[from], this.ids[to], decodeProperties(encoded)];
    if (gather(this.links, [type], row, bytes)) await this.flush();
  }

  async finishWriting(): Promise<void> {
    await this.flush();
    await this.writing;
  }

  /** Makes everything visible at once, as a database at `migration`. `amend` works in the same transaction. */
  async reveal(migration: number, requireHeld: RequireHeld, amend: (run: RunQuery) => Promise<void>) {
    await this.database.transaction(async (run) => {
      await requireHeld(run);
      await run('backup/make-way', { migration });
      for (const labels of this.hiddenLabels)
        await run('backup/reveal', { labels }, JSON.parse(labels) as string[]);
      await amend(run);
      await run('backup/end-restore');
      await announceErasure(run);
    });
  }

  async abandon(): Promise<void> {
    await this.writing.catch(() => null);
    await undoRestore(this.database);
  }

  private async flush(): Promise<void> {
    await this.writing;
    const [nodes, links] = [[...this.nodes.values()], [...this.links.values()]];
    this.nodes.clear();
    this.links.clear();
    this.writing = this.write(nodes, links);
    // Whoever waits for it next hears of its failure.
    this.writing.catch(() => null);
  }

  private async write(nodes: Batch<{ number: number; properties: object }>[], links: Batch<unknown[]>[]) {
    const { write } = this.database;
    const made: [number, string][] = [];
    for (const { labels, rows } of nodes) {
      const parameters = { rows: rows.map(({ properties }) => properties) };
      const created = await write<{ id: string }>('backup/add-nodes', parameters, labels);
      for (const [position, { id }] of created.entries()) made.push([rows[position].number, id]);
    }
    for (const [number, id] of made) this.ids[number] = id;
    for (const { labels, rows } of links) {
      const [{ count }] = await write<{ count: number }>('backup/add-links', { rows }, labels);
      if (count < rows.length) throw new Error('A relationship of the backup lacks one of its nodes.');
    }
  }
}

/** True once its batch is full. */
function gather<Row>(batches: Map<string, Batch<Row>>, labels: string[], row: Row, bytes: number): boolean {
  const key = labels.join('\n');
  const batch = batches.get(key) ?? { labels, rows: [], bytes: 0 };
  batches.set(key, batch);
  batch.rows.push(row);
  return (batch.bytes += bytes) >= BYTES_A_BATCH;
}
