import { availableParallelism } from 'node:os';
import path from 'node:path';
import { type DuckDBConnection, DuckDBDataChunk, DuckDBInstance, type DuckDBValue } from '@duckdb/node-api';
import type { FileReport, SkippedRows } from '../domain/dataset.ts';
import { UserError } from '../domain/errors.ts';
import { identifier, literal } from './sql.ts';
import { type Row, type TableName, TABLES } from './tables.ts';

const CHUNK_ROWS = 2048;
const ROWS_TO_SHOW = 5;
export const REPEATED = 'it repeats an earlier row';

/** A DuckDB that holds a source's rows, and the account of them, until all are known to be sound. */
export class Stage {
  readonly files: FileReport[] = [];
  /** What the user should know of the import as a whole. */
  readonly warnings: string[] = [];
  /** What the next import into the dataset must be told. Null leaves what earlier ones said. */
  memory: string[] | null = null;
  /** The reasons to skip a row that are no sign of a bad file. */
  readonly excuses = new Set([REPEATED]);

  private constructor(
    private readonly instance: DuckDBInstance,
    readonly connection: DuckDBConnection,
    /** For working files. Whoever opened the stage removes it. */
    readonly folder: string,
  ) {}

  static async with<Result>(folder: string, use: (stage: Stage) => Promise<Result>): Promise<Result> {
    const instance = await DuckDBInstance.create(':memory:', {
      // Beyond this it spills to disk, so memory does not grow with the files.
      memory_limit: '1GB',
      temp_directory: path.join(folder, 'spill'),
      autoinstall_known_extensions: 'false',
    });
    const stage = new Stage(instance, await instance.connect(), folder);
    try {
      // Times must not depend on where the import runs.
      await stage.run(`SET TimeZone = 'UTC'`);
      for (const [table, columns] of Object.entries(TABLES)) {
        const definitions = Object.entries(columns).map(([name, type]) => `${identifier(name)} ${type}`);
        await stage.run(`CREATE TABLE ${table} (${definitions.join(', ')}, file INTEGER, row INTEGER)`);
      }
      return await use(stage);
    } finally {
      stage.connection.closeSync();
      stage.instance.closeSync();
    }
  }

  /** Has DuckDB spill sooner, so that the whole process stays under 1 GB. Each thread needs a share of the memory. */
  async economize(): Promise<void> {
    await this.run(`SET memory_limit = '350MB'; SET threads = ${Math.min(availableParallelism(), 4)}`);
  }

  async run(sql: string): Promise<void> {
    await this.connection.run(sql);
  }

  async rows<Shape>(sql: string, parameters: DuckDBValue[] = []): Promise<Shape[]> {
    return (await this.connection.runAndReadAll(sql, parameters)).getRowObjectsJS() as Shape[];
  }

  /** `rows` is what follows FROM. */
  async count(rows: string): Promise<number> {
    return (await this.rows<{ count: number }>(`SELECT count(*)::DOUBLE AS count FROM ${rows}`))[0].count;
  }

  /** A query's rows, a few thousand at a time. Another query on the stage would end it. */
  async *stream<Shape>(sql: string): AsyncIterable<Shape[]> {
    const result = await this.connection.stream(sql);
    for await (const rows of result.yieldRowObjectJs()) yield rows as Shape[];
  }

  /** Adds a file to the report, and returns its number for the `file` column. */
  addFile(name: string): number {
    return this.files.push({ name, rows: 0, skipped: [] }) - 1;
  }

  /** Fills a shared table from a query whose columns have its names. */
  async insert(table: TableName, query: string): Promise<void> {
    await this.run(`INSERT INTO ${table} BY NAME ${query}`);
  }

  /** Fills a shared table from JavaScript. */
  async append<Table extends TableName>(table: Table, file: number, rows: Row<Table>[]): Promise<void> {
    const appender = await this.connection.createAppender(table);
    const columns = Object.keys(TABLES[table]) as (keyof Row<Table>)[];
    const types = Array.from({ length: appender.columnCount }, (_, column) => appender.columnType(column));
    for (let start = 0; start < rows.length; start += CHUNK_ROWS) {
      const chunk = DuckDBDataChunk.create(types);
      chunk.setRows(
        rows
          .slice(start, start + CHUNK_ROWS)
          .map((row) => [
            ...columns.map((column) => (row[column] ?? null) as DuckDBValue),
            file,
            ++this.files[file].rows,
          ]),
      );
      appender.appendDataChunk(chunk);
    }
    appender.closeSync();
  }

  /** Makes a working table of a source's own, from a list small enough to be one JSON text. */
  async load(table: string, columns: Record<string, string>, rows: object[]): Promise<void> {
    await this.connection.run(
      `CREATE OR REPLACE TABLE ${table} AS SELECT item.* FROM (SELECT unnest(from_json($1, ${literal(JSON.stringify([columns]))})) AS item)`,
      [JSON.stringify(rows)],
    );
  }

  /**
   * Removes the rows of `table` that meet `condition`, and reports them under `reason`, which is SQL. Where a file's
   * row has become several, `counted` is `DISTINCT row`.
   */
  async skip(table: string, condition: string, reason: string, counted = '*'): Promise<void> {
    const groups = await this.rows<SkippedRows & { file: number }>(`
      SELECT file, ${reason} AS reason, count(${counted})::INTEGER AS rows,
        list_sort(list_distinct(min(row, ${ROWS_TO_SHOW}))) AS firstRows
      FROM ${table} WHERE ${condition} GROUP BY ALL ORDER BY ALL`);
    for (const { file, ...skipped } of groups) this.files[file].skipped.push(skipped);
    if (groups.length > 0) await this.run(`DELETE FROM ${table} WHERE ${condition}`);
  }

  /** `skip` for sound rows that have no place, as when one file is a sample and another is whole. `reason` is text. */
  async leaveOut(table: string, condition: string, reason: string, counted = '*'): Promise<void> {
    this.excuses.add(reason);
    await this.skip(table, condition, literal(reason), counted);
  }

  /** Adds to the report of each file that has any of `rows`, which is what follows FROM, a sentence about how many. */
  async note(rows: string, sentence: (count: number) => string): Promise<void> {
    const groups = await this.rows<{ file: number; count: number }>(
      `SELECT file, count(*)::INTEGER AS count FROM ${rows} GROUP BY file`,
    );
    for (const { file, count } of groups) (this.files[file].notes ??= []).push(sentence(count));
  }

  /** Keeps one row for each value of `keys`. Exact repeats are skipped; rows that disagree stop the import. */
  async keepDistinct(table: string, keys: string[]): Promise<void> {
    const key = keys.map(identifier).join(', ');
    const repeats = await this.rows(`SELECT 1 FROM ${table} GROUP BY ${key} HAVING count(*) > 1 LIMIT 1`);
    if (repeats.length === 0) return;
    const columns = await this.rows<{ column_name: string }>(
      `DESCRIBE SELECT * EXCLUDE (file, row) FROM ${table}`,
    );
    const values = columns.map(({ column_name }) => identifier(column_name)).join(', ');
    await this.skip(
      table,
      `rowid IN (
        SELECT rowid FROM ${table}
        QUALIFY row_number() OVER (PARTITION BY ${values} ORDER BY file, row) > 1)`,
      literal(REPEATED),
    );
    const conflict = (
      await this.rows<{ file: number; rows: number[]; subject: string }>(`
        SELECT min(file) AS file, min(row, 2) AS rows, concat_ws(', ', ${key}) AS subject
        FROM ${table} GROUP BY ${key} HAVING count(*) > 1 ORDER BY rows LIMIT 1`)
    ).at(0);
    if (!conflict) return;
    throw new UserError(
      'BAD_DATA',
      `Rows ${conflict.rows.join(' and ')} of ${this.files[conflict.file].name} say different things about ${conflict.subject}. Keep the one that is right.`,
    );
  }
}
