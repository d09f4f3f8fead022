import DataLoader from 'dataloader';
import { groupBy } from '../domain/group-by.ts';

/**
 * A loader of the rows that belong to each key, fetched in one query for all the keys of a tick.
 */
export function rowsLoader<Key, Row>(
  fetch: (keys: readonly Key[]) => Promise<Row[]>,
  keyOf: (row: Row) => Key,
): (key: Key) => Promise<Row[]> {
  const loader = new DataLoader<Key, Row[], string>(
    async (keys) => {
      const groups = groupBy(await fetch(keys), (row) => identify(keyOf(row)));
      return keys.map((key) => groups.get(identify(key)) ?? []);
    },
    { cacheKeyFn: identify },
  );
  return (key) => loader.load(key);
}

/** The same, where a key has one row or none. */
export function rowLoader<Key, Row>(
  fetch: (keys: readonly Key[]) => Promise<Row[]>,
  keyOf: (row: Row) => Key,
): (key: Key) => Promise<Row | null> {
  const load = rowsLoader(fetch, keyOf);
  return async (key) => (await load(key)).at(0) ?? null;
}

function identify(key: unknown): string {
  return typeof key === 'string' ? key : JSON.stringify(Object.entries(key as object).sort());
}
