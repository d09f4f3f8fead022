import { createServer } from 'node:http';
import { expressMiddleware } from '@as-integrations/express5';
import express, { type RequestHandler } from 'express';
import { UserError } from '../domain/errors.ts';
import type { Services } from '../jobs/services.ts';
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
import { uploadRouter } from './upload/router.ts';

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
  const apollo = await startApollo(services, settings.mostCost);

  const app = express()
    .disable('etag')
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
    onError: services.onError,
  });
  return {
    url,
    async close() {
      server.close();
      await subscriptions.dispose();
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
