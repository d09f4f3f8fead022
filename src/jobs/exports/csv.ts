import { stringify } from 'csv-stringify/sync';
import { CSV_CASTS } from '../../domain/spreadsheet-text.ts';
import { blocksOfAtMost, headerOf, type Table } from './table.ts';

const CELLS_A_CHUNK = 50_000;
/** Those that a double holds exactly. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** The header waits for the first rows, so that a failure to read those comes before any byte. */
export async function* csvBytes(table: Table): AsyncGenerator<Uint8Array, undefined> {
  let header = stringify([headerOf(table)], { cast: CSV_CASTS });
  for await (const { rows, numbers } of blocksOfAtMost(CELLS_A_CHUNK, table)) {
    const { width, values } = numbers;
    // Numbers need no quotes and are most of a file, so a row's go through the library as one cell that it leaves alone.
    const joined = rows.map((cells, row) =>
      width === 0 ? cells : [...cells, values.subarray(row * width, (row + 1) * width)],
    );
    const text = stringify(joined, { cast: { ...CSV_CASTS, number: floatText, object: floatsCell } });
    yield Buffer.from(header + text);
    header = '';
  }
  if (header) yield Buffer.from(header);
}

function floatsCell(values: object) {
  return { value: Array.from(values as Float32Array, floatText).join(','), quote: false };
}

/** Nine digits, which read back as the same 32-bit float. This takes half the time of `toPrecision`. */
export function floatText(value: number): string {
  if (Number.isNaN(value)) return '';
  if (Number.isInteger(value)) return String(value);
  const scale = POWERS_OF_TEN[8 - Math.floor(Math.log10(Math.abs(value)))] as number | undefined;
  return String(scale ? Math.round(value * scale) / scale : Number(value.toPrecision(9)));
}
