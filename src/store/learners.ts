import { type AttributeValue, compareKeys, type Learner } from '../domain/course.ts';
import { keysFor } from '../domain/learner-key.ts';
import { keySecret } from '../runtime/home.ts';
import type { Database } from './database.ts';

export interface LearnerKey {
  dataset: string;
  key: string;
}

export type StoredLearner = Learner & LearnerKey;

export function learnersByKey(database: Database, keys: readonly LearnerKey[]): Promise<StoredLearner[]> {
  return database.read('learners/by-key', { keys });
}

/** Those with a `studentNumber` beside their key. Here each `key` is such a number. */
export function learnersByNumber(database: Database, keys: readonly LearnerKey[]): Promise<StoredLearner[]> {
  return database.read('learners/by-number', { keys });
}

/** The stored key of whoever each text names: by their key or student number, or by the address or name that it is the hash of. */
export async function storedKeys(
  database: Database,
  dataset: string,
  texts: readonly string[],
): Promise<(string | null)[]> {
  const secret = await keySecret();
  const candidates = texts.map((text) => keysFor(secret, text));
  const learners = await learnersByKey(
    database,
    candidates.flat().map((key) => ({ dataset, key })),
  );
  const known = new Set(learners.map(({ key }) => key));
  const found = candidates.map((keys) => keys.find((key) => known.has(key)));
  const numbers = texts.flatMap((key, index) => (found[index] === undefined ? { dataset, key } : []));
  const numbered = numbers.length > 0 ? await learnersByNumber(database, numbers) : [];
  const keyOf = new Map(numbered.map(({ key, studentNumber }) => [studentNumber, key]));
  return texts.map((text, index) => found[index] ?? keyOf.get(text) ?? null);
}

/** The values that name no course. */
export function ownAttributes(
  database: Database,
  keys: readonly LearnerKey[],
): Promise<(LearnerKey & { attributes: AttributeValue[] })[]> {
  return database.read('learners/own-attributes', { keys });
}

/** In order of key. */
export function learnersAfter(
  database: Database,
  dataset: string,
  after: string,
  limit: number,
): Promise<StoredLearner[]> {
  return database.read('learners/page', { dataset, after, limit });
}

/** The keys, in order, of those whose key or name holds every word of `search`, or whose key is its hash. Null if it has no words. */
export async function searchLearners(
  database: Database,
  dataset: string,
  search: string,
): Promise<string[] | null> {
  const words = searchable(search).split(/\s+/).filter(Boolean);
  if (words.length === 0) return null;
  const longestWord = words.reduce((longest, word) => (word.length > longest.length ? word : longest));
  const [{ keys }] = await database.read<{ keys: string[] }>('learners/search', {
    dataset,
    words,
    longestWord,
  });
  const [named] = await storedKeys(database, dataset, [search]);
  return (named === null || keys.includes(named) ? keys : [...keys, named]).sort(compareKeys);
}

/** Without letter case or accents, which people leave out when they search. */
export function searchable(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}
