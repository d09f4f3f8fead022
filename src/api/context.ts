import type { Services } from '../jobs/services.ts';
import { createLoaders, type Loaders } from './loaders.ts';
import { createMemory, type Memory } from './memory.ts';

export interface Context {
  services: Services;
  load: Loaders;
  /** Forgets what this request has read. A subscription does so before each event. */
  refresh(): void;
}

/** Returns what makes a context for each request. */
export function contextFactory(services: Services): () => Context {
  let memory = createMemory();
  // A new one, so that what a request under way has yet to add goes with the old.
  services.erasures.onErasure(() => (memory = createMemory()));
  const newLoaders = () => {
    let checked: Promise<Memory> | undefined;
    return createLoaders(services.database, () => (checked ??= services.erasures.check().then(() => memory)));
  };
  return () => ({
    services,
    load: newLoaders(),
    refresh() {
      this.load = newLoaders();
    },
  });
}
