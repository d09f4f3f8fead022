import { type CellType, label, optional, wholeNumber } from '../cell-types.ts';
import { loadColumns } from '../csv.ts';
import { literal } from '../sql.ts';
import type { Stage } from '../stage.ts';
import { type Column, missingIn, type TableFile, writtenKey } from './columns.ts';
import { notationOf, profileCells } from './numbers.ts';
import type { ColumnOptions } from './options.ts';
import { reportTieColumns, type TieColumns } from './tie-columns.ts';

export const DEFAULT_LAYER = 'tie';
export const HEAVIEST = 1e12;

const weekNumber = wholeNumber(-700, 700);

/** The last day of the last week named, so that a cutoff never sees a tie early. */
export const weekEnd: CellType = {
  parse(cell) {
    const last = `regexp_extract(${cell}, '^\\D*(?:\\d+[^\\d.,]+)?(\\d+)\\D*$', 1)`;
    return `7 * coalesce(${weekNumber.parse(cell)}, ${weekNumber.parse(last)}) - 1`;
  },
  expected: 'a week such as 3, week3 or week3-4',
};

const TYPES: Record<keyof TieColumns, CellType> = {
  from: writtenKey,
  to: writtenKey,
  layer: optional(label),
  weight: optional(label),
  day: optional(wholeNumber(-5000, 5000)),
  week: optional(weekEnd),
  course: optional(label),
};

/** Adds one file's rows to `ties`. Those that name no course have none yet. */
export async function addTies(
  stage: Stage,
  input: TableFile,
  used: TieColumns,
  options: ColumnOptions,
): Promise<void> {
  const columns = (Object.keys(TYPES) as (keyof TieColumns)[]).flatMap((name) => {
    const column = used[name];
    // A bare --missing is for the table: its 100 must not take the day from a tie of day 100.
    return column
      ? { ...column, name, type: TYPES[name], missing: missingIn(input, column, options, false) }
      : [];
  });
  const file = await loadColumns(stage, input, 'raw_ties', columns, 'skip');
  stage.files[file].columns = reportTieColumns(input, used, options);

  const weight = used.weight ? await readWeights(stage, input, used.weight) : '1';
  await stage.insert(
    'ties',
    `SELECT "from" AS learner, "to", ${used.course ? 'course' : 'NULL'} AS course,
      coalesce(${used.layer ? 'layer' : 'NULL'}, ${literal(DEFAULT_LAYER)}) AS layer,
      ${used.day ? 'day' : used.week ? 'week' : 'NULL'} AS day, ${weight} AS weight, file, row
    FROM raw_ties`,
  );
  await stage.run('DROP TABLE raw_ties');
}

/** Skips the rows with a bad weight, and returns SQL for the weight of the others. */
async function readWeights(stage: Stage, input: TableFile, column: Column): Promise<string> {
  const profiles = await profileCells(
    stage,
    `(SELECT ${column.position} AS position, row, weight AS text FROM raw_ties)`,
  );
  if (profiles.length === 0) return '1';
  const notation = notationOf(input, column, profiles[0], profiles);
  await stage.skip(
    'raw_ties',
    `weight IN (SELECT text FROM texts WHERE (${notation} BETWEEN 0 AND ${HEAVIEST}) IS NOT TRUE)`,
    literal(`${column.title} is not a number from 0 to ${HEAVIEST}`),
  );
  return `coalesce((SELECT ${notation} FROM texts WHERE text = raw_ties.weight), 1)`;
}
