// Reads the whole graph as it stood at one moment. During a pause the bulk stands still. The rest, which is small, is changed
// by single transactions: a model is published, a token revoked. It is read until two readings agree, and is then of the
// moment between them.
import { isDeepStrictEqual } from 'node:util';
import { Neo4jError } from 'neo4j-driver';
import { UserError } from '../../domain/errors.ts';
import type { Database } from '../database.ts';
import { BULK_LABELS as bulk, type Element, LOCAL_LABELS } from './elements.ts';
import { encodeProperties } from './values.ts';

const MOST_READINGS = 50;

type Properties = Record<string, unknown>;

interface LiveNode {
  id: string;
  labels: string[];
  properties: Properties | null;
  links: [type: string, from: string, to: string, properties: Properties][];
}

export async function graphSize(database: Database): Promise<number> {
  return (await database.read<{ size: number }>('backup/size'))[0].size;
}

/** To be called during a pause. */
export async function* dumpGraph(database: Database): AsyncGenerator<Element> {
  const before = await database.read('backup/revision');
  const reader = database.exactReader();
  try {
    const live = await settled(async () => {
      const nodes = new Map<string, LiveNode>();
      const others = [...bulk, ...LOCAL_LABELS];
      for (const { label } of await database.read<{ label: string }>('backup/live-labels', { others }))
        for await (const node of reader.stream<LiveNode>('backup/live-nodes', { bulk }, [label]))
          if (isWhole(node)) nodes.set(node.id, node);
      return [...nodes.values()];
    });

    const numbers = new Map<string, number>();
    const node = (id: string, labels: string[], properties: Properties): Element => {
      numbers.set(id, numbers.size);
      return ['node', labels, encodeProperties(properties)];
    };
    type BulkNode = Pick<LiveNode, 'id' | 'labels'> & { properties: Properties };
    for await (const { id, labels, properties } of reader.stream<BulkNode>('backup/bulk-nodes', { bulk }))
      yield node(id, labels, properties);
    const bulkCount = numbers.size;
    for (const { id, labels, properties } of live) {
      // Whichever home restores an unfinished job is to resume it.
      if (properties) yield node(id, labels, labels.includes('Job') ? withoutHome(properties) : properties);
      else
        for await (const large of reader.stream<BulkNode>('backup/properties', { id }))
          yield node(id, labels, large.properties);
    }

    const linkWithin = (count: number, [type, fromId, toId, properties]: LiveNode['links'][number]) => {
      const [from = count, to = count] = [numbers.get(fromId), numbers.get(toId)];
      return from < count && to < count
        ? (['link', type, from, to, encodeProperties(properties)] satisfies Element)
        : null;
    };
    type Link = Record<'type' | 'from' | 'to', string> & { properties: Properties };
    for await (const { type, from, to, properties } of reader.stream<Link>('backup/links')) {
      const link = linkWithin(bulkCount, [type, from, to, properties]);
      if (link) yield link;
    }
    for (const { links } of live)
      yield* links.map((link) => linkWithin(numbers.size, link)).filter(isElement);
  } finally {
    await reader.close();
  }
  // A job whose lease had lapsed was taken for dead, and may only have been slow.
  if (!isDeepStrictEqual(await database.read('backup/revision'), before)) throw tooRestless();
}

async function settled(read: () => Promise<LiveNode[]>): Promise<LiveNode[]> {
  let last: LiveNode[] | null = null;
  for (let reading = 0; reading < MOST_READINGS; reading++) {
    const next = await read().catch((error: unknown) => {
      if (error instanceof Neo4jError && error.code.endsWith('.EntityNotFound')) return null;
      throw error;
    });
    if (last && next && isDeepStrictEqual(essenceOf(last), essenceOf(next))) return last;
    last = next;
  }
  throw tooRestless();
}

/** A job's progress never settles. Nor need follow-ups, which are independent of each other. */
function essenceOf(nodes: LiveNode[]): unknown[] {
  return nodes
    .filter(({ labels }) => !labels.includes('FollowUp'))
    .map((node) => (node.labels.includes('Job') ? [node.id, node.properties?.state] : node));
}

/** False for a follow-up that was undone as it was being read. */
function isWhole({ labels, properties, links }: LiveNode): boolean {
  return labels.includes('FollowUp') ? links.length > 0 && properties?.id != null : labels.length > 0;
}

function withoutHome({ home, ...rest }: Properties): Properties {
  return rest;
}

function isElement<Link extends Element>(link: Link | null): link is Link {
  return link !== null;
}

function tooRestless(): UserError {
  return new UserError('UNAVAILABLE', 'The data changed while it was being read. Run the backup again.');
}
