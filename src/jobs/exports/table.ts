import type { Matrix } from '../../domain/matrix.ts';

export type Cell = string | number | boolean | null;

/** A float has 32 bits, as the networks' numbers do. */
export type ColumnType = 'text' | 'integer' | 'float' | 'boolean';

/** Some rows. `numbers` has their cells in the table's `numbers`, where NaN is empty. */
export interface Block {
  rows: Cell[][];
  numbers?: Matrix;
}

/** What an export writes. Its blocks are read only as they are wanted. */
export interface Table {
  columns: Record<string, ColumnType>;
  /** The names of the floats that follow the columns: probabilities, features or an embedding. */
  numbers?: string[];
  blocks: AsyncIterable<Block> | Iterable<Block>;
}

/** The table's rows, in blocks of at most so many cells. */
export async function* blocksOfAtMost(cells: number, table: Table): AsyncIterable<Required<Block>> {
  const width = table.numbers?.length ?? 0;
  const size = Math.ceil(cells / (Object.keys(table.columns).length + width));
  for await (const { rows, numbers } of table.blocks) {
    for (let start = 0; start < rows.length; start += size) {
      const values = numbers?.values.subarray(start * width, (start + size) * width) ?? new Float32Array();
      yield { rows: rows.slice(start, start + size), numbers: { width, values } };
    }
  }
}

/** Names come from users' data, so two may be alike. The later gets a number. */
export function headerOf({ columns, numbers = [] }: Table): string[] {
  const taken = new Set<string>();
  for (const name of [...Object.keys(columns), ...numbers]) {
    let free = name;
    for (let copy = 2; taken.has(free); copy++) free = `${name} (${copy})`;
    taken.add(free);
  }
  return [...taken];
}
