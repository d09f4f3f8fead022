import { UserError } from '../../domain/errors.ts';
import { groupBy } from '../../domain/group-by.ts';
import { countOf, listOf } from '../../domain/wording.ts';
import { literal } from '../sql.ts';
import { TOTAL } from './plain-layouts.ts';
import type { RawFile } from './raw-file.ts';

export const LARGEST_MARK = 1e6;

/** SQL for an item's name as logs and gradebooks share it: `essay 1` for `Assignment: Essay 1`. */
export function itemOf(name: string): string {
  return `lower(regexp_replace(trim(regexp_replace(nfc_normalize(${name}), '^[^:]*:\\s', '')), '\\s+', ' ', 'g'))`;
}

/** SQL for what `itemOf` drops: `assignment`, or an empty text. */
export function typeOf(name: string): string {
  return `lower(trim(regexp_extract(nfc_normalize(${name}), '^([^:]*):\\s', 1)))`;
}

export async function loadMarks(raw: RawFile): Promise<void> {
  await raw.requirePeople();
  await raw.readTimes(['time']);
  if (raw.input.spread?.length) return addWideMarks(raw, 'NULL');
  await raw.refuse('assessment IS NULL', `${raw.input.roles.assessment?.title} is missing`);
  const isTotal = `regexp_matches(assessment, ${literal(`(?i)${TOTAL.source}|^(final|course|overall) (grade|mark|score)$`)})`;
  await raw.stage.leaveOut('raw', isTotal, 'a total is never an input');
  await raw.stage.leaveOut('raw', 'score IS NULL', 'it has no mark');
  await addMarks(
    raw,
    'raw',
    'raw.assessment',
    await raw.number('score', -LARGEST_MARK, LARGEST_MARK),
    'NULL',
  );
}

/** A cell that is no number does not spoil the rest of its row. */
export async function addWideMarks(raw: RawFile, downloaded: string): Promise<void> {
  const { spread = [], name } = raw.input;
  if (spread.length === 0) return;
  const twins = [...groupBy(spread, ({ label }) => label).values()].find(({ length }) => length > 1);
  if (twins) {
    throw new UserError(
      'BAD_DATA',
      `${name} has more than one column "${twins[0].title}", so their marks cannot be told apart. Rename one, or add it to "ignore" in the mapping.`,
    );
  }
  await raw.stage.run(`
    INSERT INTO mark_columns BY NAME
    SELECT unnest([${spread.map(({ label }) => literal(label)).join(', ')}]) AS assessment, ${raw.file} AS file`);
  await raw.readNumbers(raw.longRows, 'a mark');
  const isNumber = `text IN (SELECT text FROM numbers WHERE abs(value) <= ${LARGEST_MARK})`;
  const strays = await raw.stage.rows<{ label: string; count: number }>(
    `SELECT label, count(*)::INTEGER AS count FROM ${raw.longRows} WHERE NOT ${isNumber} GROUP BY label ORDER BY label`,
  );
  if (strays.length > 0)
    raw.note(
      `Marks that are no numbers are left out: ${listOf(strays.map(({ label, count }) => `${countOf(count, 'cell')} of ${label}`))}.`,
    );
  const score = '(SELECT value FROM numbers WHERE numbers.text = raw.text)';
  await addMarks(raw, `(FROM ${raw.longRows} WHERE ${isNumber})`, 'raw.label', score, downloaded);
}

function addMarks(
  raw: RawFile,
  rows: string,
  assessment: string,
  score: string,
  downloaded: string,
): Promise<void> {
  return raw.stage.run(`
    INSERT INTO marks BY NAME
    SELECT ${raw.course} AS course, ${raw.who} AS who, ${raw.moment('time')} AS moment, ${raw.day} AS day,
      ${downloaded} AS downloaded, ${assessment} AS assessment, ${itemOf(assessment)} AS item, ${score} AS score, file, row
    FROM ${rows} raw`);
}
