import { ApolloClient, HttpLink, InMemoryCache } from '@apollo/client';
import { relayStylePagination } from '@apollo/client/utilities';

/** Every argument but `first` and `after` makes a list of its own. */
const LIST_ARGUMENTS = [
  'orderBy',
  'model',
  'day',
  'followUp',
  'newlyAtRisk',
  'shortlist',
  'moved',
  'isolated',
];

/** Ids are global, so the cache needs no key fields: only to be told that pages make one list. */
export function createClient(uri: string, token: string): ApolloClient {
  return new ApolloClient({
    link: new HttpLink({ uri, headers: { authorization: `Bearer ${token}` } }),
    cache: new InMemoryCache({
      typePolicies: { Course: { fields: { enrollments: relayStylePagination(LIST_ARGUMENTS) } } },
    }),
  });
}
