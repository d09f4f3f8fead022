// The worker's entry point.
import { Worker as Thread } from 'node:worker_threads';
import { messageOf, UserError } from '../../domain/errors.ts';
import { explainFullDisk } from '../../runtime/disk.ts';
import { jobSetting } from '../../runtime/job-settings.ts';
import { packageFile } from '../../runtime/settings.ts';
import { Database } from '../../store/database.ts';
import { isOutage } from '../../store/faults.ts';
import { DRAIN, type Outage, type WatchdogOrders } from './control.ts';
import { draining } from './draining.ts';
import type { FromWorker, ToWorker } from './protocol.ts';
import { type TaskContext, TASKS } from './tasks.ts';

let database: Promise<Database> | undefined;

function send(message: FromWorker | Outage): void {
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
    send(failureOf(explainFullDisk(error)));
  }
}

function failureOf(error: unknown): FromWorker | Outage {
  if (isOutage(error)) return { type: 'outage', message: messageOf(error) };
  const code = error instanceof UserError ? error.code : null;
  return { type: 'error', code, message: messageOf(error), stack: (error as Error).stack };
}

const orders: WatchdogOrders = { parent: Number(process.argv[2]), megabytes: jobSetting('JOB_MEGABYTES') };
new Thread(packageFile('dist', 'watchdog.js'), { workerData: orders, execArgv: [] }).unref();

process.on('message', (message: ToWorker | typeof DRAIN) => {
  if (message === DRAIN) draining.abort();
  else void perform(message);
});
// Without its parent nobody renews the lease. A signal, because exiting would wait for native threads.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
// Ctrl-C reaches the whole process group, and it is the parent that decides what becomes of the job.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
