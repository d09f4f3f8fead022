// A thread of the worker. The main one may compute for minutes without a pause, and would notice nothing meanwhile.
import { writeSync } from 'node:fs';
import { workerData } from 'node:worker_threads';
import { OUT_OF_MEMORY, type WatchdogOrders } from './control.ts';

const CHECK_MS = 100;
const { parent, megabytes } = workerData as WatchdogOrders;

setInterval(() => {
  if (process.ppid !== parent) process.kill(process.pid, 'SIGKILL');
  // Resident memory, since TensorFlow's and DuckDB's lie outside V8's heap.
  if (process.memoryUsage.rss() <= megabytes * 2 ** 20) return;
  writeSync(2, OUT_OF_MEMORY);
  process.kill(process.pid, 'SIGKILL');
}, CHECK_MS);
