// `learnergraph start oulad.zip` in an empty home, until it serves a prediction.
import { once } from 'node:events';
import { execa } from 'execa';
import { sum } from '../../src/numeric/statistics.ts';
import { packageFile } from '../../src/runtime/settings.ts';
import type { Bench, Measurement } from './benchmark.ts';

const QUERY = '{ datasets { enrollments(first: 1, orderBy: RISK) { nodes { prediction { risk } } } } }';
const TOKEN = 'benchmark';

export async function* firstRun(bench: Bench): AsyncIterable<Measurement> {
  const env = {
    LEARNERGRAPH_HOME: await bench.newFolder(),
    LEARNERGRAPH_PORT: '0',
    LEARNERGRAPH_TOKEN: TOKEN,
    NEO4J_URI: '',
  };
  const start = performance.now();
  const server = execa(
    process.execPath,
    [packageFile('dist', 'cli.js'), 'start', bench.ouladArchive, '--json'],
    {
      env,
      stderr: 'inherit',
      forceKillAfterDelay: false,
    },
  );
  let megabytes = 0;
  const sampler = setInterval(
    () => void nodeMegabytes(server.pid).then((now) => (megabytes = Math.max(megabytes, now))),
    500,
  );
  try {
    const [links] = (await Promise.race([once(server.stdout, 'data'), server])) as unknown[];
    const response = await fetch((JSON.parse(String(links)) as { graphql: string }).graphql, {
      method: 'POST',
      headers: { 'content-type': 'application/json', authorization: `Bearer ${TOKEN}` },
      body: JSON.stringify({ query: QUERY }),
    });
    const answer = await response.text();
    if (!/"risk":\d/.test(answer)) throw new Error(`No prediction was served: ${answer}`);
    yield {
      name: 'first-run',
      ratio: null,
      seconds: (performance.now() - start) / 1000,
      megabytes: Math.round(megabytes),
    };
  } finally {
    clearInterval(sampler);
    server.kill();
    await server;
  }
}

/** The resident memory of a command and its children. Neo4j is the keeper's child, and so is not among them. */
async function nodeMegabytes(command: number | undefined): Promise<number> {
  const { stdout } = await execa('ps', ['-A', '-o', 'pid=,ppid=,rss='], { lines: true });
  const processes = stdout.map((line) => line.trim().split(/\s+/).map(Number));
  return (
    sum(
      processes
        .filter(([pid, parent]) => pid === command || parent === command)
        .map(([, , kilobytes]) => kilobytes),
    ) / 1024
  );
}
