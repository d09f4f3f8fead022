import { LRUCache } from 'lru-cache';

/** What a server keeps between requests. Sizes are in rows, of roughly 100 bytes. */
export type Memory = LRUCache<string, object>;

/** A larger value counts as this much, and so displaces nearly all else. Not kept, it would be read for every request. */
const LARGEST_ENTRY = 2_500_000;

export function createMemory(): Memory {
  return new LRUCache({ maxSize: 3_000_000 });
}

/** Returns what computes a value once a request, and keeps it in the server's memory too unless `sizeOf` is null. */
export function rememberer(memoryNow: () => Promise<Memory>) {
  const thisRequest = new Map<string, Promise<object>>();
  return <Value extends object>(
    parts: unknown[],
    compute: () => Promise<Value>,
    sizeOf: ((value: Value) => number) | null,
  ): Promise<Value> => {
    const key = JSON.stringify(parts);
    const find = async () => {
      if (!sizeOf) return compute();
      const memory = await memoryNow();
      const kept = memory.get(key);
      if (kept) return kept;
      const value = await compute();
      memory.set(key, value, { size: Math.min(LARGEST_ENTRY, 1 + sizeOf(value)) });
      return value;
    };
    if (!thisRequest.has(key)) thisRequest.set(key, find());
    return thisRequest.get(key) as Promise<Value>;
  };
}
