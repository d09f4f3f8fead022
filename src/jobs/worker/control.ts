// What passes between a worker and its parent, besides tasks and their answers.

/** Tells a worker that it will soon be stopped. */
export const DRAIN = 'drain';

/** A worker's answer to a task that failed only because Neo4j went away. */
export interface Outage {
  type: 'outage';
  message: string;
}

/** What V8 writes to stderr when its heap is full, and the watchdog when the whole process is too large. */
export const OUT_OF_MEMORY = 'JavaScript heap out of memory';

export interface WatchdogOrders {
  parent: number;
  megabytes: number;
}
