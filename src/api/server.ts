import { createServer, type Server } from 'node:http';
import { expressMiddleware } from '@as-integrations/express5';
import express, { type ErrorRequestHandler, type RequestHandler, type Response } from 'express';
import type { GraphQLError } from 'graphql';
import { useServer } from 'graphql-ws/use/ws';
import { WebSocketServer } from 'ws';
import type { Services } from '../jobs/services.ts';
import { bearerCheck, TOKEN_NEEDED } from './access.ts';
import { startApollo } from './apollo.ts';
import { type Context, contextFactory } from './context.ts';
import { errorFormatter } from './errors.ts';
import { exportRouter } from './export/router.ts';
import { playgroundRouter } from './playground.ts';
import { listen } from './port.ts';
import { schema } from './schema.ts';
import { uploadRouter } from './upload/router.ts';

const LARGEST_REQUEST_BYTES = 2 ** 21;

export interface RunningServer {
  url: string;
  close(): Promise<void>;
}

/** Serves `/graphql`, over HTTP and WebSocket, and `/playground`. */
export async function startServer(
  services: Services,
  { port, token }: { port: number; token: string },
): Promise<RunningServer> {
  const isAuthorized = bearerCheck(token);
  const createContext = contextFactory(services);
  const apollo = await startApollo(services);

  const requireToken: RequestHandler = (request, response, next) => {
    if (isAuthorized(request.headers.authorization)) next();
    else refuse(response.set('WWW-Authenticate', 'Bearer'), 401, 'UNAUTHENTICATED', TOKEN_NEEDED);
  };
  const app = express()
    .disable('x-powered-by')
    .disable('etag')
    .use(playgroundRouter())
    .use(
      '/graphql',
      requireToken,
      express.json({ limit: LARGEST_REQUEST_BYTES }),
      prepareExchange,
      expressMiddleware(apollo, { context: () => Promise.resolve(createContext()) }),
    )
    .use('/uploads', requireToken, uploadRouter(services))
    .use(
      '/export',
      requireToken,
      exportRouter(services, () => ({ withProtected: true })),
    )
    .use(explainFailure(services));

  // Node's own five minutes would cut a large upload short.
  const server = createServer({ requestTimeout: 3_600_000 }, app);
  const url = await listen(server, port);
  const subscriptions = serveSubscriptions(server, services, createContext, isAuthorized);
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

const prepareExchange: RequestHandler = (request, response, next) => {
  // Express leaves the body unset unless it is JSON, and Apollo explains an empty one better than a missing one.
  request.body ??= {};
  response.set('Cache-Control', 'no-store');
  next();
};

function serveSubscriptions(
  server: Server,
  { onError }: Services,
  context: () => Context,
  isAuthorized: (header: unknown) => boolean,
) {
  const formatError = errorFormatter(onError);
  const format = (errors: readonly GraphQLError[]) =>
    errors.map((error) => formatError(error.toJSON(), error));
  return useServer(
    {
      schema,
      context,
      // A browser cannot set a WebSocket's headers, so the token may also come in the first message.
      onConnect: ({ connectionParams: sent, extra }) =>
        [sent?.authorization, sent?.Authorization, extra.request.headers.authorization].some(isAuthorized),
      onNext: (_connection, _id, _payload, _args, { data, errors }) => ({
        data,
        errors: errors && format(errors),
      }),
    },
    new WebSocketServer({ server, path: '/graphql', maxPayload: LARGEST_REQUEST_BYTES }),
  );
}

/** Express's own handler would answer with a stack trace. */
function explainFailure({ onError }: Services): ErrorRequestHandler {
  return (error: { status?: number; message: string }, _request, response, _next) => {
    const { status = 500 } = error;
    if (status === 413) refuse(response, status, 'BAD_REQUEST', 'The request is larger than 2 MB.');
    else if (status < 500)
      refuse(response, status, 'BAD_REQUEST', `The request cannot be read: ${error.message}`);
    else {
      onError(error);
      refuse(response, status, 'INTERNAL_SERVER_ERROR', 'Something went wrong inside learnergraph.');
    }
  };
}

function refuse(response: Response, status: number, code: string, message: string): void {
  response.status(status).json({ errors: [{ message, extensions: { code } }] });
}
