import { createTransport } from '@graphiql/toolkit';
import { GraphiQL, HISTORY_PLUGIN, QUERY_BUILDER_PLUGIN } from 'graphiql';
import { createClient } from 'graphql-ws';
import { createRoot } from 'react-dom/client';
import { authorization, findToken, hasToken, keepToken } from '../dashboard/session/token.ts';
import { tabStorage } from './storage.ts';

// The dashboard's panels put their query after the #.
const linked = new URLSearchParams(location.hash.slice(1));
const [query, variables] = ['query', 'variables'].map((name) => linked.get(name) ?? undefined);
history.replaceState(null, '', location.pathname + location.search);

await findToken();
// A proxy may add the header itself.
if (
  !hasToken() &&
  (await fetch('/graphql?query={__typename}', { headers: { 'content-type': 'application/json' } })).status ===
    401
)
  keepToken(prompt('Paste your token, or the link that `learnergraph start` printed.') ?? '');

const EDITOR_WORKERS: Partial<Record<string, string>> = { json: 'json', graphql: 'graphql' };
Object.assign(globalThis, {
  MonacoEnvironment: {
    getWorker: (_id: string, label: string) =>
      new Worker(`/playground/${EDITOR_WORKERS[label] ?? 'editor'}.worker.js`, { type: 'module' }),
  },
});

const headers = authorization();
const transport = createTransport({
  url: '/graphql',
  headers,
  supportedMethods: ['POST'],
  enableIncrementalDelivery: false,
  subscriptionClient: createClient({
    url: `${location.origin.replace('http', 'ws')}/graphql`,
    connectionParams: headers,
  }),
});
const operations = (await (await fetch('/playground/operations.json')).json()) as string[];

createRoot(document.querySelector('#explorer') as Element).render(
  <GraphiQL
    transport={transport}
    storage={tabStorage}
    // Not Collections, which would keep variables in local storage.
    plugins={[HISTORY_PLUGIN, QUERY_BUILDER_PLUGIN]}
    initialQuery={query}
    initialVariables={variables}
    defaultTabs={[
      ...(query ? [{ query, variables }] : []),
      ...operations.map((sample) => ({ query: sample })),
    ]}
  />,
);
