import { ApolloClient, ApolloLink, HttpLink, makeVar } from '@apollo/client';
import { ErrorLink } from '@apollo/client/link/error';
import { GraphQLWsLink } from '@apollo/client/link/subscriptions';
import { OperationTypeNode } from 'graphql';
import { createClient as createSocket } from 'graphql-ws';
import { authorization } from '../session/token.ts';
import { createCache } from './cache.ts';
import { failureOf } from './failure.ts';

/** The server's words, once it has refused the token. That can happen at any time. */
export const tokenRefusal = makeVar<string | null>(null);

export function createClient(): ApolloClient {
  const headers = authorization();
  const noticeRefusal = new ErrorLink(({ error }) => {
    const { code, message } = failureOf(error);
    if (code === 'UNAUTHENTICATED') tokenRefusal(message);
  });
  const transport = ApolloLink.split(
    ({ operationType }) => operationType === OperationTypeNode.SUBSCRIPTION,
    new GraphQLWsLink(
      createSocket({ url: `${location.origin.replace('http', 'ws')}/graphql`, connectionParams: headers }),
    ),
    new HttpLink({ uri: '/graphql', headers }),
  );
  return new ApolloClient({
    cache: createCache(),
    link: noticeRefusal.concat(transport),
    devtools: { enabled: false },
  });
}
