import { ArgsType, type ClassType, Field, Int, ObjectType } from 'type-graphql';
import type { z } from 'zod';
import { UserError } from '../domain/errors.ts';
import { firstWhere } from '../domain/first-where.ts';
import { formatCount } from '../domain/wording.ts';
import { atMost, DEFAULT_PAGE, LARGEST_PAGE } from './bounds.ts';
import { decodeOpaque, encodeOpaque } from './global-id.ts';

@ArgsType()
export class PageArgs {
  @Field(() => Int, {
    nullable: true,
    defaultValue: DEFAULT_PAGE,
    description: `From 0 to ${formatCount(LARGEST_PAGE)}.`,
  })
  first!: number | null;

  @Field(() => String, { nullable: true, description: "An earlier page's `endCursor`." })
  after?: string | null;
}

@ObjectType({ description: 'Where a page lies in its list.' })
class PageInfo {
  @Field(() => Boolean, { description: 'Whether anything follows this page.' })
  hasNextPage!: boolean;

  @Field(() => Boolean, { description: 'Whether anything comes before this page.' })
  hasPreviousPage!: boolean;

  @Field(() => String, { nullable: true, description: "The first edge's cursor." })
  startCursor!: string | null;

  @Field(() => String, { nullable: true, description: 'Pass this as `after` for the next page.' })
  endCursor!: string | null;
}

export interface Connection<Node> {
  edges: { cursor: string; node: Node }[];
  nodes: Node[];
  pageInfo: PageInfo;
  totalCount: number;
}

/** Declares `<name>Connection` and `<name>Edge`. */
export function connectionType(name: string, nodeType: () => ClassType): ClassType {
  @ObjectType(`${name}Edge`, { description: `One ${name.toLowerCase()} in a page.` })
  class Edge {
    @Field(() => String, { description: 'Pass this as `after` to continue from here.' })
    cursor!: string;

    @Field(nodeType, { description: `The ${name.toLowerCase()}.` })
    node!: unknown;
  }

  @ObjectType(`${name}Connection`, { description: `A page of ${name.toLowerCase()}s.` })
  class Page {
    @Field(() => [Edge], { description: 'The page, with a cursor for each item.' })
    edges!: Edge[];

    @Field(() => [nodeType()], { description: 'The page.' })
    nodes!: unknown[];

    @Field(() => PageInfo, { description: 'Where the page lies.' })
    pageInfo!: PageInfo;

    @Field(() => Int, { description: 'The length of the whole list.' })
    totalCount!: number;
  }
  return Page;
}

export function pageSize({ first }: PageArgs): number {
  return atMost(LARGEST_PAGE, 'first', first ?? DEFAULT_PAGE);
}

export function readCursor<Cursor>({ after }: PageArgs, shape: z.ZodType<Cursor>): Cursor | null {
  if (after == null) return null;
  const { data, error } = shape.safeParse(decodeOpaque(after));
  if (!error) return data;
  throw new UserError(
    'BAD_USER_INPUT',
    '`after` is not a cursor of this list, in this order. Start again without it.',
  );
}

/** A page of items, before they are turned into nodes. */
export interface Slice<Item> {
  items: Item[];
  hasPreviousPage: boolean;
  hasNextPage: boolean;
  totalCount: number;
}

/** The page that starts at the first item of a sorted list for which `isAfterCursor` holds. */
export function sliceOf<Item>(
  sorted: Item[],
  size: number,
  isAfterCursor: (item: Item) => boolean,
): Slice<Item> {
  const start = firstWhere(sorted, isAfterCursor);
  return {
    items: sorted.slice(start, start + size),
    hasPreviousPage: start > 0,
    hasNextPage: start + size < sorted.length,
    totalCount: sorted.length,
  };
}

/** The page among items that the store has cut, with one more than `size` if there are more. */
export function sliceOfFetched<Item>(
  { items, totalCount }: Pick<Slice<Item>, 'items' | 'totalCount'>,
  size: number,
  hasPreviousPage: boolean,
): Slice<Item> {
  return { items: items.slice(0, size), hasPreviousPage, hasNextPage: items.length > size, totalCount };
}

export async function connectionOf<Item, Node>(
  { items, totalCount, ...neighbors }: Slice<Item>,
  cursorOf: (item: Item) => unknown,
  nodeOf: (item: Item) => Node | Promise<Node>,
): Promise<Connection<Node>> {
  const nodes = await Promise.all(items.map(async (item) => nodeOf(item)));
  const edges = items.map((item, index) => ({ cursor: encodeOpaque(cursorOf(item)), node: nodes[index] }));
  const pageInfo = {
    ...neighbors,
    startCursor: edges.at(0)?.cursor ?? null,
    endCursor: edges.at(-1)?.cursor ?? null,
  };
  return { edges, nodes, pageInfo, totalCount };
}
