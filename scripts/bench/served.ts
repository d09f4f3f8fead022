import { once } from 'node:events';
import { execa } from 'execa';
import { packageFile } from '../../src/runtime/settings.ts';
import type { Bench } from './benchmark.ts';

const TOKEN = 'benchmark';
const HEADERS = { 'content-type': 'application/json', authorization: `Bearer ${TOKEN}` };

export interface Served {
  /** Rejects if the response has an error. */
  data<Data>(query: string, variables?: object): Promise<Data>;
  metrics(): Promise<string>;
  stop(): Promise<void>;
}

/** `learnergraph start` in a new home. It logs as it would in service, and all but the lines of requests are shown. */
export async function serve(bench: Bench, args: string[], settings: Record<string, string>): Promise<Served> {
  const env = {
    LEARNERGRAPH_HOME: await bench.newFolder(),
    LEARNERGRAPH_PORT: '0',
    LEARNERGRAPH_TOKEN: TOKEN,
    NEO4J_URI: '',
    REDIS_URL: '',
    ...settings,
  };
  const withoutRequests = function* (line: unknown) {
    if (!String(line).includes('"msg":"request"')) yield line;
  };
  const server = execa(process.execPath, [packageFile('dist', 'cli.js'), 'start', ...args, '--json'], {
    env,
    stderr: [withoutRequests, 'inherit'],
    buffer: false,
    forceKillAfterDelay: false,
  });
  const [links] = (await Promise.race([once(server.stdout, 'data'), server])) as unknown[];
  const { graphql } = JSON.parse(String(links)) as { graphql: string };
  return {
    async data<Data>(query: string, variables?: object) {
      const body = JSON.stringify({ query, variables });
      const response = await fetch(graphql, { method: 'POST', headers: HEADERS, body });
      const { data, errors } = (await response.json()) as { data: Data; errors?: { message: string }[] };
      if (errors) throw new Error(errors[0].message);
      return data;
    },
    metrics: async () => (await fetch(new URL('/metrics', graphql), { headers: HEADERS })).text(),
    async stop() {
      server.kill('SIGINT');
      await server;
    },
  };
}
