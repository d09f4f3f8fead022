import type { Services } from '../jobs/services.ts';
import { createLoaders, type Loaders } from './loaders.ts';
import { createMemory } from './memory.ts';

export interface Context {
  services: Services;
  load: Loaders;
  /** Forgets what this request has read. A subscription does so before each event. */
  refresh(): void;
}

/** Returns what makes a context for each request. */
export function contextFactory(services: Services): () => Context {
  const memory = createMemory();
  return () => ({
    services,
    load: createLoaders(services.database, memory),
    refresh() {
      this.load = createLoaders(services.database, memory);
    },
  });
}
