// What the server refuses before it runs anything.
import { once } from 'node:events';
import { request } from 'node:http';
import { getIntrospectionQuery } from 'graphql';
import { auditServer } from 'graphql-http';
import { describe, expect, it, vi } from 'vitest';
import WebSocket from 'ws';
import { UserError } from '../../src/domain/errors.ts';
import { TOKEN, useServer } from '../support/server.js';
import { useServices } from '../support/services.js';

const app = useServices();
const server = useServer(app, { hosts: ['learn.example.edu'], origins: ['https://portal.example.edu'] });
const throttled = useServer(app, { requestsAMinute: 2 });

/** `fetch` would not send a Host header of our choosing. */
async function ask(headers, { method = 'GET', path = '/graphql?query={__typename}', url = server.url } = {}) {
  const [response] = await once(
    request(url + path, { method, headers: { authorization: `Bearer ${TOKEN}`, ...headers } }).end(),
    'response',
  );
  return response.resume();
}

it('passes the graphql-http audit', async () => {
  const fetchFn = (url, options = {}) =>
    fetch(url, { ...options, headers: { ...options.headers, authorization: `Bearer ${TOKEN}` } });
  const results = await auditServer({ url: `${server.url}/graphql`, fetchFn });
  expect(results.length).toBeGreaterThan(50);
  // To a client that accepts only application/json, Apollo Server answers a document that cannot be parsed, validated
  // or given its variables with 400, and not 200. Its own clients expect that, and the body is the same.
  expect(results.filter(({ status }) => status !== 'ok').map(({ status, id }) => `${status} ${id}`)).toEqual([
    'warn 572B',
    'warn FDE2',
    'warn 7B9B',
  ]);
});

describe('the perimeter', () => {
  it.each([
    [{ host: 'localhost:4000' }, 200],
    [{ host: '[::1]:4000' }, 200],
    [{ host: 'LEARN.example.edu' }, 200],
    [{ host: 'rebound.example.com' }, 403],
    [{ host: 'localhost.example.com' }, 403],
    [{ host: 'localhost:4000', origin: 'http://localhost:4000' }, 200],
    [{ origin: 'https://learn.example.edu' }, 200],
    [{ host: 'localhost:4000', origin: 'http://localhost:3000' }, 403],
    [{ origin: 'https://portal.example.edu.example.com' }, 403],
    [{ origin: 'null' }, 403],
  ])('answers %j with %i, and shares it with no page', async (headers, status) => {
    const response = await ask(headers);
    expect([response.statusCode, response.headers['access-control-allow-origin']]).toEqual([
      status,
      undefined,
    ]);
  });

  it('lets a listed origin in, and its preflight without a token', async () => {
    const origin = 'https://portal.example.edu';
    const preflight = await ask(
      { origin, authorization: '', 'access-control-request-method': 'POST' },
      { method: 'OPTIONS' },
    );
    expect([preflight.statusCode, preflight.headers['access-control-allow-origin']]).toEqual([204, origin]);
    expect((await ask({ origin })).headers['access-control-allow-origin']).toBe(origin);
  });

  it.each([{ origin: 'https://other.example.com' }, { host: 'rebound.example.com' }])(
    'opens no WebSocket for %j',
    async (headers) => {
      const socket = new WebSocket(`${server.url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws', {
        headers,
      });
      await expect(once(socket, 'open')).rejects.toThrow('401');
    },
  );

  it.each(['/playground', '/graphql?query={__typename}', '/nothing/here'])(
    'sends a strict content policy with %s',
    async (path) => {
      const { headers } = await ask({}, { path });
      expect(headers['content-security-policy']).toMatch(
        /^default-src 'self';(?!.*(script-src|unsafe-eval|https?:)).*frame-ancestors 'none'/,
      );
      expect([headers['x-content-type-options'], headers['referrer-policy']]).toEqual([
        'nosniff',
        'no-referrer',
      ]);
    },
  );
});

describe('limits', () => {
  const nested = (times) =>
    `{ model(id: "none") { ${'dataset { currentModel { '.repeat(times)} id ${'} }'.repeat(times)} } }`;
  const aliased = (count) =>
    `{ ${Array.from({ length: count }, (_, alias) => `a${alias}: __typename`).join(' ')} }`;
  const PAGES =
    'query ($size: Int = 1) { dataset(name: "none") { courses(first: $size) { nodes { enrollments(first: $size) { nodes { id } } } } } }';
  const doubling = Array.from(
    { length: 8 },
    (_, n) => `fragment F${n} on Query { ...F${n + 1} ...F${n + 1} }`,
  ).join(' ');

  it.each([
    ['levels of fields', nested(7)],
    ['aliases', aliased(201)],
    ['points of cost', PAGES, { size: 10_000 }],
    ['points of cost', PAGES.replace('= 1', '= 10000')],
    ['aliases', `{ ...F0 } ${doubling} fragment F8 on Query { again: __typename }`],
    [
      'points of cost',
      '{ dataset(name: "none") { enrollments(first: 5000) { nodes { explanation { label } } } } }',
    ],
    ['names in its text', `{ ${'__typename '.repeat(100_000)} }`],
    ['levels of brackets', '{ a '.repeat(100_000)],
    ['levels in its variables', '{ __typename }', { deep: JSON.parse('['.repeat(1000) + ']'.repeat(1000)) }],
  ])('refuse too many %s, over HTTP and WebSocket', async (what, query, variables) => {
    const refusal = [{ message: expect.stringContaining(what), extensions: { code: 'LIMIT_EXCEEDED' } }];
    expect((await server.send(query, variables)).errors).toMatchObject(refusal);
    await expect(server.subscribe({ query, variables })).rejects.toMatchObject(refusal);
  });

  it.each([[nested(6)], [aliased(200)], [PAGES, { size: 500 }], [getIntrospectionQuery()]])(
    'let real use through (%#)',
    async (query, variables) => {
      expect((await server.send(query, variables)).errors).toBeUndefined();
    },
  );

  it('say when to come back after too many requests', async () => {
    await throttled.data('{ __typename }');
    await throttled.subscribe({ query: '{ __typename }' });
    const { statusCode, headers } = await ask({}, { url: throttled.url });
    expect([statusCode, Number(headers['retry-after']) > 0]).toEqual([429, true]);
    expect((await throttled.send('{ __typename }')).errors[0].extensions.code).toBe('RATE_LIMITED');
  });
});

it('does nothing that it cannot put in the audit log', async () => {
  const record = vi.spyOn(app.auditLog, 'record').mockImplementation(() => {
    throw new UserError('UNAVAILABLE', 'The audit log cannot be written.');
  });
  const { errors } = await server.send(
    'mutation { issueToken(input: {name: "unrecorded", role: ADMIN}) { secret } }',
  );
  record.mockRestore();
  expect(errors[0].extensions.code).toBe('UNAVAILABLE');
  expect((await server.data('{ tokens { name } }')).tokens).not.toContainEqual({ name: 'unrecorded' });
});
