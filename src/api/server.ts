import { createServer } from 'node:http';
import { expressMiddleware } from '@as-integrations/express5';
import express, { type RequestHandler } from 'express';
import { UserError } from '../domain/errors.ts';
import type { Services } from '../jobs/services.ts';
import { metricsToken } from '../runtime/operation-settings.ts';
import { type ServerSettings, serverSettings } from '../runtime/server-settings.ts';
import { authenticator } from './access/authenticator.ts';
import { permitUpload } from './access/routes.ts';
import { startApollo } from './apollo.ts';
import { contextFactory } from './context.ts';
import { exportRouter } from './export/router.ts';
import { admission, type Admit, contextOf } from './http/admission.ts';
import { dashboardRouter } from './http/dashboard.ts';
import { explainFailure } from './http/failures.ts';
import { perimeter } from './http/perimeter.ts';
import { playgroundRouter } from './http/playground.ts';
import { listen } from './http/port.ts';
import { serveSubscriptions } from './http/subscriptions.ts';
import { rateLimiter } from './limits/rate.ts';
import { LARGEST_REQUEST_BYTES, requireModestRequest } from './limits/request-size.ts';
import { healthRouter, obstacleFinder } from './monitoring/health.ts';
import { Monitor } from './monitoring/monitor.ts';
import { uploadRouter } from './upload/router.ts';

/** How long requests under way have to finish when the server stops. */
const LAST_REQUESTS_MS = 5000;
/** The courses and days that one request may have the worker look into. */
const MOST_COMPUTED = 200;

export interface RunningServer {
  url: string;
  close(): Promise<void>;
}

/** Serves `/graphql`, over HTTP and WebSocket, `/uploads`, `/export` and the pages. `token` is the owner's. */
export async function startServer(
  services: Services,
  { port, token, ...overrides }: { port: number; token: string } & Partial<ServerSettings>,
): Promise<RunningServer> {
  const settings = { ...serverSettings(), ...overrides };
  const identify = authenticator(services.database, token, settings.oidc);
  const countRequest = rateLimiter(settings.requestsAMinute);
  const admit: Admit = async (authorization) => {
    const caller = await identify(authorization);
    await countRequest(caller);
    return caller;
  };
  const createContext = contextFactory(services, MOST_COMPUTED);
  const admitted = admission(admit, createContext);
  const monitor = new Monitor(services.database);
  const apollo = await startApollo(services, settings.mostCost, [monitor.plugin]);

  const app = express()
    .disable('etag')
    .disable('x-powered-by')
    .use(monitor.middleware)
    // Probes and scrapers call by whatever name their network has for this server.
    .use(healthRouter(obstacleFinder(services)))
    .get('/metrics', monitor.scraping(admit, metricsToken()))
    .use(perimeter(settings))
    .use(dashboardRouter())
    .use(playgroundRouter())
    .use(
      '/graphql',
      admitted,
      express.json({ limit: LARGEST_REQUEST_BYTES }),
      checkRequest,
      expressMiddleware(apollo, { context: ({ res }) => Promise.resolve(contextOf(res)) }),
    )
    .use('/uploads', admitted, permitUpload, uploadRouter(services))
    .use('/export', admitted, exportRouter(services))
    .use(() => {
      throw new UserError('NOT_FOUND', 'There is nothing at this path. The API is at /graphql.');
    })
    .use(explainFailure(services.onError));

  // Node's own five minutes would cut a large upload short.
  const server = createServer({ requestTimeout: 3_600_000 }, app);
  const url = await listen(server, port, settings.address);
  const subscriptions = serveSubscriptions(server, {
    settings,
    identify,
    admit,
    createContext,
    monitor,
    onError: services.onError,
  });
  return {
    url,
    async close() {
      server.close();
      await subscriptions.dispose();
      await monitor.quiet(LAST_REQUESTS_MS);
      await apollo.stop();
      server.closeAllConnections();
    },
  };
}

const checkRequest: RequestHandler = (request, _response, next) => {
  // Express leaves the body unset unless it is JSON, and Apollo explains an empty one better than a missing one.
  request.body ??= {};
  const { query, variables } = (request.method === 'GET' ? request.query : request.body) as Record<
    string,
    unknown
  >;
  requireModestRequest(query, variables);
  next();
};
