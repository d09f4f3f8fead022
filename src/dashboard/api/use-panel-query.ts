import type { OperationVariables, TypedDocumentNode } from '@apollo/client';
import { useQuery } from '@apollo/client/react';
import { type DocumentNode, print } from 'graphql';

export interface PanelQuery<Data> {
  /** While other variables load, still the answer to the last ones. */
  data: Data | undefined;
  /** Whether the answer to these variables has yet to come. */
  isWaiting: boolean;
  error: unknown;
  explorerLink: string;
  retry: () => void;
  /** Adds the page after a cursor to the list in the cache. */
  fetchAfter: (cursor: string | null) => Promise<unknown>;
}

/** Draws what the cache has at once, and asks the server too, since imports and advisers change things meanwhile. */
export function usePanelQuery<Data, Variables extends OperationVariables>(
  document: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  { pollInterval, cached = true }: { pollInterval?: number; cached?: boolean } = {},
): PanelQuery<Data> {
  const { data, previousData, error, loading, refetch, fetchMore } = useQuery(document as DocumentNode, {
    variables,
    pollInterval,
    skipPollAttempt: () => window.document.hidden,
    fetchPolicy: cached ? 'cache-and-network' : 'no-cache',
    nextFetchPolicy: cached ? 'cache-first' : 'no-cache',
  });
  // After the #, so that learners' keys reach no server's log by this link.
  const operation = new URLSearchParams({
    query: print(document),
    variables: JSON.stringify(variables, null, 2),
  });
  return {
    data: (data ?? previousData) as Data | undefined,
    isWaiting: cached ? data === undefined && !error : loading,
    error,
    explorerLink: `/playground#${operation.toString()}`,
    // A failure arrives as `error`.
    retry: () => void refetch().catch(() => undefined),
    fetchAfter: (after) => fetchMore({ variables: { after } }),
  };
}
