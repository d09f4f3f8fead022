import { ApolloProvider } from '@apollo/client/react';
import { createRoot } from 'react-dom/client';
import { AtRisk } from './at-risk.tsx';
import { createClient } from './client.ts';

// A fragment is sent to no server. A real page would take the token from its own sign-in.
const given = new URLSearchParams(location.hash.slice(1));
const client = createClient(given.get('api') ?? 'http://127.0.0.1:4000/graphql', given.get('token') ?? '');

createRoot(document.body.appendChild(document.createElement('main'))).render(
  <ApolloProvider client={client}>
    <AtRisk dataset={given.get('dataset') ?? 'simulated'} course={given.get('course') ?? ''} />
  </ApolloProvider>,
);
