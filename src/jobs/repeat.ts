import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../domain/errors.ts';

/** Acts now and after each pause, until `signal` aborts. A failure that lasts is reported once, not at every turn. */
export async function repeat(
  milliseconds: number,
  signal: AbortSignal,
  act: () => Promise<unknown>,
  onError: (error: unknown) => void,
): Promise<void> {
  let lastFailure: string | null = null;
  while (!signal.aborted) {
    try {
      await act();
      lastFailure = null;
    } catch (error) {
      if (messageOf(error) !== lastFailure) onError(error);
      lastFailure = messageOf(error);
    }
    await sleep(milliseconds, null, { signal }).catch(() => null);
  }
}
