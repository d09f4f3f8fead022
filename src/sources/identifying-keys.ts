// A key is shown and exported everywhere, so one that says who a person is gets replaced by its keyed hash.
import { hashedKey } from '../domain/learner-key.ts';
import { identifier } from './sql.ts';
import type { Stage } from './stage.ts';
import { KEY_COLUMNS } from './tables.ts';

const EMAIL = /^[^@]+@[^@\s]+$/;
/** Several words of letters, or a script that puts no space between a person's names. */
const NAME =
  /^(\p{L}[\p{L}\p{M}.'’-]*([,\s]+\p{L}[\p{L}\p{M}.'’-]*)+|[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}·・]{2,})$/u;
/** What both need, for DuckDB to pass over millions of plain ids. */
const MAY_IDENTIFY = `'[@, ]|[^[:ascii:]]'`;

export function contentOfKey(key: string): 'email' | 'name' | 'id' {
  return EMAIL.test(key) ? 'email' : NAME.test(key) ? 'name' : 'id';
}

/** Hashes the keys that are e-mail addresses or names, in all of the shared tables. */
export async function hashIdentifyingKeys(stage: Stage, secret: string): Promise<void> {
  const keys = await stage.rows<{ key: string }>(`
    FROM (SELECT learner AS key FROM enrollments UNION SELECT key FROM learners) WHERE regexp_matches(key, ${MAY_IDENTIFY})`);
  const identifying = keys.map(({ key }) => key).filter((key) => contentOfKey(key) !== 'id');
  await hashKeys(stage, secret, identifying, KEY_COLUMNS);
  if (identifying.length > 0) stage.warnings.push(HASHED_KEYS);
}

export const HASHED_KEYS =
  'Keys that are e-mail addresses or names are stored as keyed hashes. A learner can still be looked up by the plain value.';

export async function hashKeys(
  stage: Stage,
  secret: string,
  keys: string[],
  columns: [string, string][],
): Promise<void> {
  if (keys.length === 0) return;
  await stage.load(
    'hashes',
    { plain: 'VARCHAR', hash: 'VARCHAR' },
    keys.map((plain) => ({ plain, hash: hashedKey(secret, plain) })),
  );
  for (const [table, column] of columns)
    await stage.run(
      `UPDATE ${table} SET ${identifier(column)} = hash FROM hashes WHERE ${identifier(column)} = plain`,
    );
  await stage.run('DROP TABLE hashes');
}
