import { ApolloServer, type ApolloServerPlugin, type GraphQLRequestListener } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { type FormattedExecutionResult, GraphQLError } from 'graphql';
import { UserError } from '../domain/errors.ts';
import type { Services } from '../jobs/services.ts';
import { type Context, contextFactory } from './context.ts';
import { errorFormatter } from './errors.ts';
import { requireModestOperation } from './limits/operation-size.ts';
import { rootFieldsOf } from './root-fields.ts';
import { schema } from './schema.ts';

export async function startApollo(
  { onError }: Services,
  mostCost = Infinity,
  observers: ApolloServerPlugin<Context>[] = [],
): Promise<ApolloServer<Context>> {
  const apollo = new ApolloServer<Context>({
    schema,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    formatError: errorFormatter(onError),
    stopOnTerminationSignals: false,
    // A page on another site cannot send the bearer token, so there is nothing to forge.
    csrfPrevention: false,
    persistedQueries: false,
    // The landing page loads from a CDN, and an APOLLO_KEY in the environment would send operations to Apollo.
    plugins: [
      limitsAndAudit(mostCost),
      ...observers,
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginCacheControlDisabled(),
    ],
  });
  await apollo.start();
  return apollo;
}

function limitsAndAudit(mostCost: number): ApolloServerPlugin<Context> {
  const listener: GraphQLRequestListener<Context> = {
    didResolveOperation({ document, operation, request: { variables } }) {
      try {
        if (operation) requireModestOperation({ schema, document, operation, variables }, mostCost);
        return Promise.resolve();
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        throw new GraphQLError(error.message, { extensions: { code: error.code, http: { status: 400 } } });
      }
    },
    willSendResponse({ contextValue, operation, response, errors }) {
      try {
        contextValue.trail.flush(rootFieldsOf(operation), errors);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        response.http.status = 503;
        response.body = {
          kind: 'single',
          singleResult: { errors: [{ message: error.message, extensions: { code: error.code } }] },
        };
      }
      return Promise.resolve();
    },
  };
  return { requestDidStart: () => Promise.resolve(listener) };
}

/** Answers one query or mutation without a server, exactly as a server would. */
export async function executeOnce(
  services: Services,
  query: string,
  variables: Record<string, unknown> = {},
  operationName?: string,
): Promise<FormattedExecutionResult> {
  const apollo = await startApollo(services);
  try {
    const { body } = await apollo.executeOperation(
      { query, variables, operationName },
      { contextValue: contextFactory(services)() },
    );
    return body.kind === 'single' ? body.singleResult : body.initialResult;
  } finally {
    await apollo.stop();
  }
}
