import lockfile from 'proper-lockfile';

/** Runs `work` while no other process holds the lock at the path `lock`. A dead holder's lock lapses in 10 seconds. */
export async function withLock<Value>(lock: string, work: () => Promise<Value>): Promise<Value> {
  const release = await lockfile.lock(lock, {
    realpath: false,
    stale: 10_000,
    retries: { retries: 18_000, factor: 1, minTimeout: 200, maxTimeout: 200 },
  });
  try {
    return await work();
  } finally {
    await release();
  }
}
