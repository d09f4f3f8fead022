import { stringify } from 'csv-stringify/sync';
import { CSV_CASTS } from '../../domain/spreadsheet-text.ts';
import { floatsText } from './float-text.ts';
import { blocksOfAtMost, headerOf, type Table } from './table.ts';

const CELLS_A_CHUNK = 50_000;
const CASTS = {
  ...CSV_CASTS,
  number: (value: number) => floatsText([value]),
  // Numbers need no quotes and are most of a file, so a row's go through the library as one cell that it leaves alone.
  object: (values: object) => ({ value: floatsText(values as Float32Array), quote: false }),
};

/** The header waits for the first rows, so that a failure to read those comes before any byte. */
export async function* csvBytes(table: Table): AsyncGenerator<Uint8Array, undefined> {
  let header = stringify([headerOf(table)], { cast: CASTS });
  for await (const { rows, numbers } of blocksOfAtMost(CELLS_A_CHUNK, table)) {
    const { width, values } = numbers;
    const joined = rows.map((cells, row) =>
      width === 0 ? cells : [...cells, values.subarray(row * width, (row + 1) * width)],
    );
    const text = stringify(joined, { cast: CASTS });
    yield Buffer.from(header + text);
    header = '';
  }
  if (header) yield Buffer.from(header);
}
