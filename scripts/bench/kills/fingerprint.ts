import { createHash } from 'node:crypto';
import { groupBy } from '../../../src/domain/group-by.ts';
import type { Database } from '../../../src/store/database.ts';

/** What differs between any two runs: names, ids and times. */
const INCIDENTAL = ['dataset', 'id', 'job', 'attempt', 'model', 'scoring', 'createdAt'];
const INCIDENTAL_OF: Partial<Record<string, string[]>> = {
  Dataset: ['name', 'lastImport'],
  Epoch: ['seconds'],
  Variant: ['seconds', 'epochSeconds'],
};

const OWN = '(node.dataset = $dataset OR (node:Dataset AND node.name = $dataset)) AND NOT node:Job';

interface Element {
  kind: string;
  properties: Record<string, unknown>;
}

export async function rows<Row>(database: Database, query: string, parameters = {}): Promise<Row[]> {
  return database.readApart({ timeout: 60_000, fetchSize: -1 }, async (transaction) =>
    (await transaction.run(query, parameters)).records.map((record) => record.toObject() as Row),
  );
}

/** For each label and type of relationship in a dataset, a count and a hash of all properties, weights and risks included. */
export async function fingerprint(database: Database, dataset: string): Promise<Record<string, string>> {
  const nodes = await rows<Element & { id: string }>(
    database,
    `MATCH (node) WHERE ${OWN} RETURN elementId(node) AS id, labels(node)[0] AS kind, properties(node) AS properties`,
    { dataset },
  );
  const links = await rows<Element & { from: string; to: string }>(
    database,
    `MATCH (node)-[link]->(other) WHERE ${OWN}
     RETURN elementId(node) AS from, elementId(other) AS to, type(link) AS kind, properties(link) AS properties`,
    { dataset },
  );
  const hashes = new Map(nodes.map((node) => [node.id, hashOf(essenceOf(node))]));
  const all = [
    ...nodes.map(({ kind, id }) => ({ kind, hash: hashes.get(id) })),
    ...links.map((link) => ({
      kind: link.kind,
      hash: hashOf([hashes.get(link.from), hashes.get(link.to), essenceOf(link)]),
    })),
  ];
  return Object.fromEntries(
    [...groupBy(all, ({ kind }) => kind)].map(([kind, own]) => [
      kind,
      `${own.length} ${hashOf(own.map(({ hash }) => hash).sort())}`,
    ]),
  );
}

function essenceOf({ kind, properties }: Element) {
  const incidental = [...INCIDENTAL, ...(INCIDENTAL_OF[kind] ?? [])];
  return Object.keys(properties)
    .filter((name) => !incidental.includes(name))
    .sort()
    .map((name) => [name, properties[name]]);
}

function hashOf(value: unknown): string {
  const text = JSON.stringify(value, (_, part: unknown) => {
    if (part instanceof Int8Array) return Buffer.from(part).toString('base64');
    return typeof part === 'bigint' ? `${part}n` : part;
  });
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}
