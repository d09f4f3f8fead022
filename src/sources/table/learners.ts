import { LIST, listValue, VARCHAR } from '@duckdb/node-api';
import { resultOfOutcome } from '../../domain/outcomes.ts';
import type { StoredAttribute } from '../../domain/stored-dataset.ts';
import { contentOfKey, HASHED_KEYS, hashKeys } from '../identifying-keys.ts';
import type { ReadContext } from '../source.ts';
import { literal } from '../sql.ts';
import type { Stage } from '../stage.ts';
import { loadCells } from './cells.ts';
import type { Column, TableFile } from './columns.ts';
import { declaredColumns } from './declared.ts';
import { canonicalNumber } from './numbers.ts';
import { type ColumnPlan, leaveOutFreeText, planColumns } from './plan.ts';
import { holdsNames } from './privacy.ts';
import { chooseSpellings } from './spellings.ts';

/** Fills `courses`, `enrollments` and `attributes` from a table with a row for each learner. */
export async function addLearners(
  stage: Stage,
  input: TableFile,
  { options, stored, secret }: ReadContext,
): Promise<ColumnPlan[]> {
  const declared = declaredColumns(input, options);
  const file = await loadCells(stage, input, declared, options);
  if (declared.key) await hashMembers(stage, secret, declared.key);
  const attributes = await stored.attributes();
  const plans = await planColumns(stage, input, declared, attributes);
  await leaveOutFreeText(stage, plans, declared, attributes);
  stage.files[file].columns = plans.map(({ report }) => report);
  await readCells(stage, plans, attributes, await stored.outcomes());

  await stage.insert('courses', 'SELECT course AS key, file, min(row) AS row FROM members GROUP BY ALL');
  await addEnrollments(stage, plans);
  const rows = attributeRows(plans);
  if (rows) await stage.insert('attributes', rows);
  return plans;
}

/** Under a header such as `Name`, a single word is one too. */
async function hashMembers(stage: Stage, secret: string, { title }: Column): Promise<void> {
  const rows = await stage.rows<{ learner: string }>('SELECT DISTINCT learner FROM members');
  const keys = rows
    .map(({ learner }) => learner)
    .filter((key) => holdsNames(title) || contentOfKey(key) !== 'id');
  await hashKeys(stage, secret, keys, [['members', 'learner']]);
  if (keys.length > 0) stage.warnings.push(HASHED_KEYS);
}

/** Replaces `cells` by `read_cells`, which has the `value`, `number` and `result` of each. */
export async function readCells(
  stage: Stage,
  plans: ColumnPlan[],
  attributes: StoredAttribute[],
  outcomes: string[],
): Promise<void> {
  await stage.run(
    'CREATE TABLE readings (position INTEGER, text VARCHAR, value VARCHAR, number DOUBLE, result VARCHAR)',
  );
  for (const { column, report, notation } of plans) {
    if (notation) {
      await stage.run(`
        INSERT INTO readings SELECT position, text, ${canonicalNumber(notation)}, ${notation}, NULL
        FROM texts WHERE position = ${column.position}`);
    } else if (report.role === 'OUTCOME') await readAsWords(stage, column.position, outcomes);
    else if (report.role === 'CATEGORY')
      await readAsWords(
        stage,
        column.position,
        attributes.find(({ name }) => name === report.name)?.categories ?? [],
      );
  }
  await stage.run(`
    CREATE OR REPLACE TABLE read_cells AS SELECT * EXCLUDE (text) FROM cells JOIN readings USING (position, text);
    DROP TABLE cells; DROP TABLE readings`);
}

async function readAsWords(stage: Stage, position: number, stored: string[]): Promise<void> {
  const spellings = await chooseSpellings(stage, position, stored);
  const values = [...spellings.values()];
  const lists = [[...spellings.keys()], values, values.map(resultOfOutcome)];
  await stage.connection.run(
    `INSERT INTO readings SELECT ${position}, unnest($1), unnest($2), NULL, unnest($3)`,
    lists.map(listValue),
    lists.map(() => LIST(VARCHAR)),
  );
}

async function addEnrollments(stage: Stage, plans: ColumnPlan[]): Promise<void> {
  const cellsOf = (plan: ColumnPlan | undefined) =>
    `(FROM read_cells WHERE position = ${plan?.column.position ?? 'NULL'})`;
  await stage.insert(
    'enrollments',
    `SELECT members.*, outcome.value AS outcome, outcome.result, grade.number AS grade FROM members
    LEFT JOIN ${cellsOf(plans.find(({ report }) => report.role === 'OUTCOME'))} outcome USING (row)
    LEFT JOIN ${cellsOf(plans.find(({ isGrade }) => isGrade))} grade USING (row)`,
  );
}

/** A query of `members` with a row for each value of an attribute. Null if no column is one. */
export function attributeRows(plans: ColumnPlan[]): string | null {
  const kinds = plans
    .filter(({ report }) => report.role === 'NUMBER' || report.role === 'CATEGORY')
    .map(({ column, report }) => `(${column.position}, ${literal(report.name)}, ${report.protected})`);
  if (kinds.length === 0) return null;
  return `SELECT members.*, name, value, number, protected FROM read_cells
    JOIN (VALUES ${kinds.join(', ')}) kinds (position, name, protected) USING (position) JOIN members USING (row)`;
}
