import { createClient } from 'graphql-ws';
import { afterAll, beforeAll, expect } from 'vitest';
import WebSocket from 'ws';
import { startServer } from '../../src/api/server.ts';
import { client } from './cli.js';

export const TOKEN = 'test-token';

/** Serves `app` on a free port for one test file. Files share a Neo4j, and another's erasure would empty its caches. */
export function useServer(app, { hearsErasures = false, ...settings } = {}) {
  const server = {
    send: (query, variables) => client(`${server.url}/graphql`, TOKEN)(query, variables),

    /** The data of a response that has no errors. */
    async data(query, variables) {
      const { data, errors } = await server.send(query, variables);
      expect(errors).toBeUndefined();
      return data;
    },

    /** Every event of a subscription, once it has completed. */
    async subscribe(request, token = TOKEN, events = []) {
      const url = `${server.url.replace('http', 'ws')}/graphql`;
      const connectionParams = { Authorization: `Bearer ${token}` };
      const socket = createClient({ url, connectionParams, webSocketImpl: WebSocket, retryAttempts: 0 });
      for await (const event of socket.iterate(request)) events.push(event);
      return events;
    },
  };
  beforeAll(async () => {
    if (!hearsErasures) app.erasures.check = () => Promise.resolve();
    Object.assign(server, await startServer(app, { port: 0, token: TOKEN, ...settings }));
  });
  afterAll(() => server.close());
  return server;
}
