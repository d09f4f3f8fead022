import { UserError } from '../../domain/errors.ts';
import type { Database } from '../../store/database.ts';
import { Worker } from '../worker/worker.ts';
import type { ExportRequest } from './request.ts';

/** `exportBytes` in a process of its own, so that the caller stays responsive and `signal` stops the work at once. */
export async function* exportInWorker(
  { connection }: Database,
  request: ExportRequest,
  signal: AbortSignal,
): AsyncGenerator<Uint8Array, undefined> {
  const worker = new Worker(connection);
  const stop = () => void worker.stop();
  signal.addEventListener('abort', stop);
  try {
    signal.throwIfAborted();
    await worker.perform('openExport', request);
    for (let bytes; (bytes = await worker.perform('readExport', null));) yield bytes;
  } catch (error) {
    throw signal.aborted ? new UserError('CANCELLED', 'The export was cancelled.') : error;
  } finally {
    signal.removeEventListener('abort', stop);
    await worker.stop();
  }
}
