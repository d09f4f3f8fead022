import { type BasicType, ByteWriter, ParquetWriter, schemaFromColumnData } from 'hyparquet-writer';
import { stack } from '../../domain/matrix.ts';
import { type Block, blocksOfAtMost, type ColumnType, headerOf, type Table } from './table.ts';

/** A row group is held whole before it is written. */
const CELLS_A_GROUP = 2_000_000;
const MOST_ROWS_A_GROUP = 100_000;

const TYPES: Record<ColumnType, BasicType> = {
  text: 'STRING',
  integer: 'INT32',
  float: 'FLOAT',
  boolean: 'BOOLEAN',
};

/** The footer comes last, so a file that was cut short cannot be opened. */
export async function* parquetBytes(table: Table): AsyncGenerator<Uint8Array, undefined> {
  const [names, types] = [headerOf(table), Object.values(table.columns)];
  const columnData = names.map((name, column) => ({
    name,
    type: TYPES[types.at(column) ?? 'float'],
    data: [],
  }));
  const writer = new ByteWriter();
  const file = new ParquetWriter({ writer, schema: schemaFromColumnData({ columnData }), statistics: false });
  /** Offsets in the file go on counting, while the buffer starts again. */
  const written = () => {
    const bytes = writer.getBytes().slice();
    writer.index = 0;
    return bytes;
  };

  for await (const { rows, numbers } of rowGroups(table, names.length)) {
    const columns = names.map((name, column) =>
      column < types.length
        ? { name, data: rows.map((cells) => cells[column]) }
        : // Measured numbers neither repeat nor compress, and trying takes most of the time.
          ({
            name,
            data: floatsOf(numbers, column - types.length),
            encoding: 'PLAIN',
            codec: 'UNCOMPRESSED',
          } as const),
    );
    await file.write({ columnData: columns, rowGroupSize: rows.length });
    yield written();
  }
  await file.finish();
  yield written();
}

async function* rowGroups(table: Table, width: number): AsyncIterable<Required<Block>> {
  const size = Math.min(MOST_ROWS_A_GROUP, CELLS_A_GROUP / width);
  let [waiting, rowCount]: [Required<Block>[], number] = [[], 0];
  const joined = () => ({
    rows: waiting.flatMap(({ rows }) => rows),
    numbers: stack(waiting.map(({ numbers }) => numbers)),
  });
  for await (const block of blocksOfAtMost((size * width) / 4, table)) {
    waiting.push(block);
    if ((rowCount += block.rows.length) < size) continue;
    yield joined();
    [waiting, rowCount] = [[], 0];
  }
  if (rowCount > 0) yield joined();
}

function floatsOf(
  { width, values }: Required<Block>['numbers'],
  column: number,
): Float32Array | (number | null)[] {
  const floats = new Float32Array(values.length / width);
  for (let row = 0; row < floats.length; row++) floats[row] = values[row * width + column];
  return floats.includes(NaN) ? Array.from(floats, (value) => (Number.isNaN(value) ? null : value)) : floats;
}
