/** `Promise.all` that waits for the rest after one fails, so that nothing still runs on what the caller then frees. */
export async function settleAll<Value>(promises: Promise<Value>[]): Promise<Value[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}
