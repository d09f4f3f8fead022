import type { Database } from '../store/database.ts';
import { countErasures } from '../store/erasures.ts';

/** Any process may erase something that this one has cached. */
export class ErasureWatch {
  private seen: number | null = null;
  private readonly listeners: (() => void)[] = [];

  constructor(private readonly database: Database) {}

  onErasure(dropCaches: () => void): void {
    this.listeners.push(dropCaches);
  }

  /** Once it resolves, no cache holds what was erased before the call. */
  async check(): Promise<void> {
    const count = await countErasures(this.database);
    if (this.seen !== null && count > this.seen) for (const dropCaches of this.listeners) dropCaches();
    this.seen = Math.max(count, this.seen ?? 0);
  }
}
