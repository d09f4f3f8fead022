import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { literal } from '../../src/sources/sql.ts';
import { Stage } from '../../src/sources/stage.ts';
import { newFolder } from './scratch.js';

/** The rows of a Parquet file, as DuckDB reads them. */
export async function readParquet(bytes) {
  const file = path.join(newFolder(), 'table.parquet');
  await writeFile(file, bytes);
  return Stage.with(path.dirname(file), (stage) => stage.rows(`FROM read_parquet(${literal(file)})`));
}
