// Which other columns of a roster are safe to store as attributes. The report says why each of the rest is left out.
import type { StoredDataset } from '../../domain/stored-dataset.ts';
import { type Column, reportOf } from '../table/columns.ts';
import { FEWEST_TO_RECUR, type Held, nameWordsOf, whyFreeText } from '../table/free-text.ts';
import { folded } from '../table/spellings.ts';
import { objectionTo, otherColumns } from './headers.ts';
import { isAskedFor } from './plain-layouts.ts';
import { cellOf, type RawFile } from './raw-file.ts';

/** Reads every row, since a column of remarks may be empty but for one. */
export async function screenAttributes(raw: RawFile, stored: StoredDataset): Promise<void> {
  const { stage, input, file } = raw;
  const columns = otherColumns(input, input.roles).filter((column) => !isAskedFor(input, column));
  if (input.settings.attributes || columns.length === 0) return;
  const everyone = await stage.rows<{ name: string }>(
    `SELECT any_value(coalesce(${raw.name}, '')) AS name FROM raw GROUP BY ${raw.who}`,
  );
  const surroundings = { people: everyone.length, names: nameWordsOf(everyone.map(({ name }) => name)) };
  const attributes = await stored.attributes();

  const objectionToValues = async (column: Column) => {
    const values = await stage.rows<Held>(`
      SELECT ${cellOf(column)} AS text, count(DISTINCT ${raw.who})::INTEGER AS people
      FROM raw WHERE ${cellOf(column)} IS NOT NULL GROUP BY ALL`);
    // A later file may have only a few people, and a category has shown itself before.
    const known = new Set(
      attributes.find(({ name }) => folded(name) === folded(column.title))?.categories.map(folded),
    );
    const weighed = values.map(({ text, people }) => ({
      text,
      people: known.has(folded(text)) ? Math.max(people, FEWEST_TO_RECUR) : people,
    }));
    return whyFreeText(column.title, weighed, surroundings);
  };
  const reports = stage.files[file].columns ?? [];
  for (const column of columns) {
    const reason = objectionTo(column) ?? (await objectionToValues(column));
    if (!reason) continue;
    input.attributes = input.attributes?.filter(({ position }) => position !== column.position);
    reports[column.position] = reportOf(
      column,
      'LEFT_OUT',
      `${reason}; "attributes" in the mapping keeps it`,
    );
  }
}
