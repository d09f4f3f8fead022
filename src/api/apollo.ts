import { ApolloServer } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import type { FormattedExecutionResult } from 'graphql';
import type { Services } from '../jobs/services.ts';
import { type Context, contextFactory } from './context.ts';
import { errorFormatter } from './errors.ts';
import { schema } from './schema.ts';

export async function startApollo({ onError }: Services): Promise<ApolloServer<Context>> {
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
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginCacheControlDisabled(),
    ],
  });
  await apollo.start();
  return apollo;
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
