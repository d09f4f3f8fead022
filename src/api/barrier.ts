import { setImmediate } from 'node:timers/promises';

/**
 * Rows of a page whose data is remembered run ahead of those that must be read, and a loader would then batch them
 * apart. Where a batch is costly, its callers wait here for the others.
 */
export class Barrier {
  private readonly reads = new Set<Promise<unknown>>();
  private opening: Promise<void> | null = null;

  /** Keeps the barrier shut until `read` settles. */
  holdFor<Value>(read: Promise<Value>): Promise<Value> {
    const release = () => this.reads.delete(read);
    this.reads.add(read);
    read.then(release, release);
    return read;
  }

  passed(): Promise<void> {
    return (this.opening ??= this.open());
  }

  private async open(): Promise<void> {
    do {
      await Promise.allSettled(this.reads);
      await setImmediate();
    } while (this.reads.size > 0);
    this.opening = null;
  }
}
