import { type Caller, OWNER } from '../domain/access.ts';
import type { Services } from '../jobs/services.ts';
import { scopedLoaders } from './access/scoped-loaders.ts';
import { Trail } from './access/trail.ts';
import { createLoaders, type Loaders } from './loaders.ts';
import { createMemory, type Memory } from './memory.ts';

export interface Context {
  services: Services;
  caller: Caller;
  /** The store, as far as the caller may see it. */
  load: Loaders;
  trail: Trail;
  /** Forgets what this request has read. A subscription does so before each event. */
  refresh(): void;
}

/** Returns what makes a context for each request. */
export function contextFactory(services: Services, mostComputed = Infinity): (caller?: Caller) => Context {
  let memory = createMemory();
  // A new one, so that what a request under way has yet to add goes with the old.
  services.erasures.onErasure(() => (memory = createMemory()));
  const newLoaders = (caller: Caller) => {
    let checked: Promise<Memory> | undefined;
    const memoryNow = () => (checked ??= services.erasures.check().then(() => memory));
    return scopedLoaders(createLoaders(services.database, memoryNow, mostComputed), caller);
  };
  return (caller = OWNER) => ({
    services,
    caller,
    load: newLoaders(caller),
    trail: new Trail(services.auditLog, caller),
    refresh() {
      this.load = newLoaders(caller);
    },
  });
}
