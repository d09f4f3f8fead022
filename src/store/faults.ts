// What Neo4j's failures mean for whoever was using it.
import { setTimeout as sleep } from 'node:timers/promises';
import { isRetryableError, Neo4jError, type Session, type Transaction } from 'neo4j-driver';
import { UserError } from '../domain/errors.ts';

const GONE = ['ServiceUnavailable', 'SessionExpired', 'Neo.TransientError.General.DatabaseUnavailable'];
const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS, RETRY_FOR_MS] = [100, 2000, 30_000];

/** Whether Neo4j went away, so that the same work may succeed once it is back. */
export function isOutage(error: unknown): boolean {
  const fault = error instanceof UserError ? error.cause : error;
  return fault instanceof Neo4jError && GONE.includes(fault.code);
}

/**
 * The driver's `executeWrite`, but for one case: if the connection breaks during the commit, the work may have been
 * stored, and the driver would store it again. This fails instead.
 */
export async function writeOnce<Result>(
  session: Session,
  work: (transaction: Transaction) => Promise<Result>,
  timeout?: number,
): Promise<Result> {
  const deadline = Date.now() + RETRY_FOR_MS;
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    let [transaction, isCommitting]: [Transaction | null, boolean] = [null, false];
    try {
      transaction = await session.beginTransaction({ timeout });
      const result = await work(transaction);
      isCommitting = true;
      await transaction.commit();
      return result;
    } catch (error) {
      await transaction?.close().catch(() => null);
      if (!isRetryableError(error) || (isCommitting && isOutage(error)) || Date.now() > deadline) throw error;
    }
    // Of uneven length, or two that deadlocked would meet again.
    await sleep(pause * (0.5 + Math.random()));
  }
}

/** `error`, or if Neo4j could not write its files, one that says what to do. */
export function explainWriteFailure(error: unknown): unknown {
  const cannotWrite = /No space left on device|Could not append transaction|critical error/i;
  if (!(
    error instanceof Neo4jError &&
    error.code.startsWith('Neo.DatabaseError.') &&
    cannotWrite.test(error.message)
  ))
    return error;
  return new UserError(
    'UNAVAILABLE',
    'Neo4j has stopped because it cannot write, most likely to a full disk. Free some space, and start it again. All that had been published is kept.',
    { cause: error },
  );
}
