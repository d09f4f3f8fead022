import { createTransport } from '@graphiql/toolkit';
import { GraphiQL } from 'graphiql';
import { createClient } from 'graphql-ws';
import { createRoot } from 'react-dom/client';

const TOKEN_KEY = 'learnergraph:token';

/** Moves the token from the link into this tab's storage, so that it stays out of the address bar and bookmarks. */
function takeToken(): string {
  const linked = new URLSearchParams(location.search).get('token');
  if (linked) {
    sessionStorage.setItem(TOKEN_KEY, linked);
    history.replaceState(null, '', location.pathname);
  }
  const token =
    sessionStorage.getItem(TOKEN_KEY) ??
    prompt('Paste the token from the link that `learnergraph start` printed.');
  if (token) sessionStorage.setItem(TOKEN_KEY, token);
  return token ?? '';
}

const EDITOR_WORKERS: Partial<Record<string, string>> = { json: 'json', graphql: 'graphql' };
Object.assign(globalThis, {
  MonacoEnvironment: {
    getWorker: (_id: string, label: string) =>
      new Worker(`/playground/${EDITOR_WORKERS[label] ?? 'editor'}.worker.js`, { type: 'module' }),
  },
});

const headers = { authorization: `Bearer ${takeToken()}` };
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
  <GraphiQL transport={transport} defaultTabs={operations.map((query) => ({ query }))} />,
);
