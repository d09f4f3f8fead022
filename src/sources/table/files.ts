import { UserError } from '../../domain/errors.ts';
import { listOf } from '../../domain/wording.ts';
import type { InputFile } from '../input-files.ts';
import { holdsRows, type Sheet } from '../sheets.ts';
import { columnsNamed, columnsOf, missingValues, requireColumns, type TableFile } from './columns.ts';
import { guessHeader } from './header.ts';
import { type ColumnOptions, flagsGiven } from './options.ts';
import { type TieColumns, tieColumnsOf } from './tie-columns.ts';

export interface SortedFiles {
  learners: TableFile | undefined;
  ties: { file: TableFile; columns: TieColumns }[];
}

export async function openTable({ name, path }: Sheet): Promise<TableFile> {
  const header = await guessHeader(path, name);
  return { name, path, header, columns: columnsOf(header.titles) };
}

/** Tells the table from the lists of ties, and checks the options that may name a column of either. */
export async function sortFiles(inputs: InputFile[], options: ColumnOptions): Promise<SortedFiles> {
  const files: TableFile[] = [];
  for (const input of inputs.filter((each) => each.isNamed || holdsRows(each))) {
    for (const sheet of await input.sheets()) files.push(await openTable(sheet));
  }
  if (files.length === 0)
    throw new UserError(
      'BAD_DATA',
      'Found no .csv, .tsv, .xlsx, .jsonl or .parquet file. Give the path of the table itself.',
    );

  const lists = files.flatMap((file) => {
    const columns = tieColumnsOf(file, options);
    return columns ? { file, columns } : [];
  });
  // A table may have columns called Source and Target too. Then it is the options that say so.
  const disguised =
    lists.length === files.length ? lists.find(({ file }) => isDescribed(file, options)) : undefined;
  const ties = lists.filter((list) => list !== disguised);
  const tables = files.filter((file) => !ties.some((list) => list.file === file));
  if (tables.length > 1) {
    throw new UserError(
      'BAD_DATA',
      `Found more than one table of learners: ${listOf(tables.map(({ name }) => name))}. Import one at a time; with --key and the same --name they merge. A list of ties needs the columns source and target, from and to, or sender and receiver.`,
    );
  }

  for (const name of options.ignore ?? []) requireColumns(files, name, '--ignore');
  for (const { column } of missingValues(options))
    if (column !== null) requireColumns(files, column, '--missing');
  if (tables.length === 0) refuseTableOptions(files, options);
  return { learners: tables.at(0), ties };
}

function isDescribed(file: TableFile, { key, outcome }: ColumnOptions): boolean {
  const name = key ?? outcome;
  return name !== undefined && file.columns.length > 2 && columnsNamed(file, name).length > 0;
}

function refuseTableOptions(files: TableFile[], options: ColumnOptions): void {
  if (options.course !== undefined) requireColumns(files, options.course, '--course');
  const { outcome, grade, categories } = options;
  const flags = flagsGiven({ outcome, grade, categories, protected: options.protected });
  if (flags.length === 0) return;
  throw new UserError(
    'BAD_USER_INPUT',
    `Found only ties, in ${listOf(files.map(({ name }) => name))}. Add the table of learners, or leave out ${listOf(flags)}.`,
  );
}
