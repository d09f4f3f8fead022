// The worker's entry point.
import { messageOf, UserError } from '../../domain/errors.ts';
import { Database } from '../../store/database.ts';
import type { FromWorker, ToWorker } from './protocol.ts';
import { type TaskContext, TASKS } from './tasks.ts';

let database: Promise<Database> | undefined;

function send(message: FromWorker): void {
  process.send?.(message);
}

async function perform({ task, input, connection }: ToWorker): Promise<void> {
  const context: TaskContext = {
    openDatabase() {
      if (!connection) throw new Error(`The task ${task} was given no database.`);
      return (database ??= Database.open(connection));
    },
    progress(fraction, message) {
      send({ type: 'progress', fraction, message });
    },
  };
  try {
    send({ type: 'result', value: await TASKS[task](input as never, context) });
  } catch (error) {
    const code = error instanceof UserError ? error.code : null;
    send({ type: 'error', code, message: messageOf(error), stack: (error as Error).stack });
  }
}

process.on('message', (message: ToWorker) => void perform(message));
// Without its parent nobody renews the lease. A signal, because exiting would wait for native threads.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
// Ctrl-C reaches the whole process group, and it is the parent that decides what becomes of the job.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
