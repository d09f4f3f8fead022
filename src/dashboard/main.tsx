import { ApolloProvider } from '@apollo/client/react';
import { MantineProvider } from '@mantine/core';
import { createRoot } from 'react-dom/client';
import { BrowserRouter } from 'react-router';
import { createClient } from './api/client.ts';
import { SessionGate } from './session/gate.tsx';
import { findToken } from './session/token.ts';
import { Shell } from './shell/shell.tsx';
import { viewAt } from './shell/views.ts';
import { theme } from './theme.ts';

// The view's code arrives while the server says who is calling.
void viewAt(location.pathname)?.Component.load();
await findToken();

createRoot(document.querySelector('#dashboard') as Element).render(
  <MantineProvider theme={theme} defaultColorScheme="auto">
    <ApolloProvider client={createClient()}>
      <BrowserRouter>
        <SessionGate>
          <Shell />
        </SessionGate>
      </BrowserRouter>
    </ApolloProvider>
  </MantineProvider>,
);
