// What an orchestrator asks. It needs no token, answers to any host name, and says nothing of the data.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import express, { type Router } from 'express';
import { LRUCache } from 'lru-cache';
import { UserError } from '../../domain/errors.ts';
import type { Services } from '../../jobs/services.ts';
import { countErasures } from '../../store/erasures.ts';
import { explainFailure } from '../http/failures.ts';
import { listen } from '../http/port.ts';

/** The driver would go on trying for 30 seconds. */
const PATIENCE_MS = 2000;
const REMEMBERED_MS = 500;

/** What the server is waiting for. It is ready when there is nothing. */
type Obstacle = 'starting' | 'draining' | 'neo4j' | 'redis';

export function healthRouter(findObstacles: () => Promise<Obstacle[]>): Router {
  return express
    .Router()
    .get('/healthz', (_request, response) => {
      response.set('Cache-Control', 'no-store').json({ alive: true });
    })
    .get('/readyz', async (_request, response) => {
      const obstacles = await findObstacles();
      const ready = obstacles.length === 0;
      response
        .status(ready ? 200 : 503)
        .set('Cache-Control', 'no-store')
        .json({ ready, obstacles });
    });
}

export function obstacleFinder({ database, queue }: Services): () => Promise<Obstacle[]> {
  // Anyone may ask, so all who do share one query.
  const recent = new LRUCache<'neo4j', Promise<boolean>>({
    max: 1,
    ttl: REMEMBERED_MS,
    memoMethod: () => succeedsInTime(countErasures(database)),
  });
  return async () => {
    const obstacles: Obstacle[] = [];
    if (queue.isStopping) obstacles.push('draining');
    if (!(await recent.memo('neo4j'))) obstacles.push('neo4j');
    if (queue.redis?.isConnected === false) obstacles.push('redis');
    return obstacles;
  };
}

export function succeedsInTime(work: Promise<unknown>): Promise<boolean> {
  const outcome = work.then(
    () => true,
    () => false,
  );
  return Promise.race([outcome, sleep(PATIENCE_MS, false, { ref: false })]);
}

/**
 * Takes the port at once, so that a busy one is noticed before minutes go into importing and training, and so that nobody
 * restarts the process meanwhile. Returns what gives it up.
 */
export async function holdPort(port: number, address: string): Promise<() => Promise<void>> {
  const app = express()
    .disable('x-powered-by')
    .disable('etag')
    .use(healthRouter(() => Promise.resolve(['starting'])))
    .use(() => {
      throw new UserError('UNAVAILABLE', 'learnergraph is starting. Try again shortly.');
    })
    .use(explainFailure(() => undefined));
  const server = createServer(app);
  await listen(server, port, address);
  return async () => {
    if (!server.listening) return;
    server.close().closeAllConnections();
    await once(server, 'close');
  };
}
