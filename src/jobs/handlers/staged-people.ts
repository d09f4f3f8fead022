// What an import must know, or do, about the people in its files before it writes anything.
import { HASHED_KEY, secretCheck } from '../../domain/learner-key.ts';
import { countOf } from '../../domain/wording.ts';
import { keySecret } from '../../runtime/home.ts';
import { memoryWithout } from '../../sources/exports/memory.ts';
import { identifier, literal } from '../../sources/sql.ts';
import type { Stage } from '../../sources/stage.ts';
import { KEY_COLUMNS } from '../../sources/tables.ts';
import type { Forgotten } from '../../store/forgotten.ts';

const MENTIONS = KEY_COLUMNS.map(
  ([table, column]) => `SELECT file, ${identifier(column)} AS key FROM ${table}`,
).join(' UNION ALL ');

/** Drops their rows, and others' ties to them. Each file's report says how many of them it held. */
export async function leaveOutForgotten(stage: Stage, forgotten: Forgotten): Promise<void> {
  if (forgotten.size === 0) return;
  const found: { key: string }[] = [];
  const everyone = `SELECT DISTINCT key FROM (${MENTIONS}) WHERE key IS NOT NULL`;
  for await (const rows of stage.stream<{ key: string }>(everyone))
    found.push(...rows.filter(({ key }) => forgotten.has(key)));
  if (found.length === 0) return;

  const keys = found.map(({ key }) => key);
  stage.memory &&= memoryWithout(stage.memory, keys, await keySecret());
  await stage.load('forgotten_learners', { key: 'VARCHAR' }, found);
  await stage.note(
    `(SELECT DISTINCT * FROM (${MENTIONS}) WHERE file IS NOT NULL AND key IN (FROM forgotten_learners))`,
    (count) => `Left out the rows of ${countOf(count, 'forgotten learner')}.`,
  );
  for (const [table, column] of KEY_COLUMNS)
    await stage.run(`DELETE FROM ${table} WHERE ${identifier(column)} IN (FROM forgotten_learners)`);
}

/** What ties the dataset to this home's secret from now on. Null if no key is hashed. */
export async function secretCheckFor(stage: Stage): Promise<string | null> {
  const hashed = await stage.count(`
    (SELECT learner AS key FROM enrollments UNION ALL SELECT key FROM learners)
    WHERE regexp_matches(key, ${literal(HASHED_KEY.source)})`);
  return hashed > 0 ? secretCheck(await keySecret()) : null;
}
