// GraphQL over WebSocket. Any operation can come this way, so each passes the same checks as over HTTP.
import type { IncomingMessage, Server } from 'node:http';
import { getOperationAST, GraphQLError, parse, validate } from 'graphql';
import type { Context as Connection, Disposable } from 'graphql-ws';
import { type Extra, useServer } from 'graphql-ws/use/ws';
import { WebSocketServer } from 'ws';
import type { Caller } from '../../domain/access.ts';
import type { ServerSettings } from '../../runtime/server-settings.ts';
import type { Context } from '../context.ts';
import { errorFormatter } from '../errors.ts';
import { requireModestOperation } from '../limits/operation-size.ts';
import { requireWithin } from '../limits/refusal.ts';
import { LARGEST_REQUEST_BYTES, requireModestRequest } from '../limits/request-size.ts';
import type { Monitor } from '../monitoring/monitor.ts';
import { rootFieldsOf } from '../root-fields.ts';
import { schema } from '../schema.ts';
import type { Admit } from './admission.ts';
import { trespassOf } from './perimeter.ts';

const MOST_A_SOCKET = 100;
const FORBIDDEN_CLOSE = 4403;

interface Options {
  settings: ServerSettings;
  /** Like `admit`, but counts no request. */
  identify: Admit;
  admit: Admit;
  createContext: (caller: Caller) => Context;
  monitor: Monitor;
  onError: (error: unknown) => void;
}

export function serveSubscriptions(
  server: Server,
  { settings, identify, admit, createContext, monitor, onError }: Options,
): Disposable {
  const formatError = errorFormatter(onError);
  const format = (errors: readonly GraphQLError[]) =>
    errors.map((error) => formatError(error.toJSON(), error));
  const asGraphQLError = (error: unknown) =>
    error instanceof GraphQLError
      ? error
      : new GraphQLError((error as Error).message, { originalError: error as Error, path: [] });
  const isAdmitted = (connection: Connection<Record<string, unknown> | undefined, Extra>) =>
    identify(authorizationOf(connection)).then(Boolean, () => false);
  const starts = new WeakMap<Context, number>();

  return useServer(
    {
      onConnect: isAdmitted,
      async onSubscribe(connection, _id, { query, variables, operationName }) {
        const startedAt = performance.now();
        let caller: Caller | undefined;
        const refuse = (errors: readonly GraphQLError[]) => {
          monitor.observeOnSocket({ caller, startedAt, errors });
          return errors;
        };
        try {
          caller = await admit(authorizationOf(connection));
          requireWithin(
            MOST_A_SOCKET,
            Object.keys(connection.subscriptions).length,
            'operations open on its socket',
            'End some.',
          );
          requireModestRequest(query, variables);
          const document = parse(query);
          const mistakes = validate(schema, document);
          if (mistakes.length > 0) return refuse(mistakes);
          const operation = getOperationAST(document, operationName);
          if (operation)
            requireModestOperation({ schema, document, operation, variables }, settings.mostCost);
          const contextValue = createContext(caller);
          starts.set(contextValue, startedAt);
          return {
            schema,
            document,
            operationName,
            variableValues: variables,
            contextValue,
          };
        } catch (error) {
          return refuse([asGraphQLError(error)]);
        }
      },
      onOperation(_connection, _id, _payload, { document, operationName, contextValue }, result) {
        const context = contextValue as Context;
        monitor.observeOnSocket({
          caller: context.caller,
          startedAt: starts.get(context) ?? performance.now(),
          fields: rootFieldsOf(getOperationAST(document, operationName)),
          errors: 'errors' in result ? result.errors : undefined,
        });
      },
      onError: (_connection, _id, _payload, errors) => format(errors),
      async onNext(connection, _id, _payload, { document, operationName, contextValue }, { data, errors }) {
        // The token may have been revoked, or have expired, since the subscription began.
        if (!(await isAdmitted(connection))) {
          connection.extra.socket.close(FORBIDDEN_CLOSE, 'Forbidden');
          return {};
        }
        (contextValue as Context).trail.flush(rootFieldsOf(getOperationAST(document, operationName)), errors);
        return { data, errors: errors && format(errors) };
      },
    },
    new WebSocketServer({
      server,
      path: '/graphql',
      maxPayload: LARGEST_REQUEST_BYTES,
      verifyClient: ({ req }: { req: IncomingMessage }) => !trespassOf(req, settings),
    }),
  );
}

/** A browser cannot set a WebSocket's headers, so the token may also come in the first message. */
function authorizationOf({
  connectionParams: sent,
  extra,
}: Connection<Record<string, unknown> | undefined, Extra>): unknown {
  return sent?.authorization ?? sent?.Authorization ?? extra.request.headers.authorization;
}
