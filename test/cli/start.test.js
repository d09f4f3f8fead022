// These use homes of their own, so that each Neo4j starts and stops as a user's would.
import { stat } from 'node:fs/promises';
import path from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { cli, cliJson, processesNaming, startCli } from '../support/cli.js';
import { courseTables, joinTables, writeOulad } from '../support/oulad.js';
import { newFolder } from '../support/scratch.js';

const OVERVIEW = `{ datasets { name simulated models { id } courses { nodes { key scorings { id day } } }
  enrollments(first: 1, orderBy: RISK) { nodes { prediction { risk } embedding } } } }`;

async function start(args, env) {
  const server = await startCli(args, env);
  onTestFinished(() => server.stop('SIGTERM'));
  return server;
}

it('shows simulated data in an empty home, shares its Neo4j with other commands, and leaves nothing running', async () => {
  const env = { LEARNERGRAPH_HOME: newFolder() };
  const server = await start([], env);
  const [dataset] = (await server.query(OVERVIEW)).data.datasets;
  expect(dataset).toMatchObject({ name: 'simulated', simulated: true });
  expect(dataset.enrollments.nodes[0].prediction.risk).toBeGreaterThan(0.5);
  expect(dataset.enrollments.nodes[0].embedding).toHaveLength(64);
  expect(await (await fetch(server.links.neo4jBrowser)).text()).toContain('Neo4j Browser');
  expect((await stat(path.join(env.LEARNERGRAPH_HOME, 'secrets', 'token'))).mode & 0o077).toBe(0);

  expect((await cliJson(['datasets'], env)).datasets).toHaveLength(1);
  expect((await server.query(OVERVIEW)).data.datasets).toEqual([dataset]);
  expect((await server.stop('SIGINT')).exitCode).toBe(0);
  expect(await processesNaming(env.LEARNERGRAPH_HOME)).toEqual([]);
});

it('imports, trains and scores a path weekly, survives being killed, and does none of it twice', async () => {
  const env = { LEARNERGRAPH_HOME: newFolder(), LEARNERGRAPH_TOKEN: 'my token&more' };
  const running = courseTables({ key: 'AAA-2014J', learners: 10, until: 23, outcomeOf: () => '' });
  const folder = await writeOulad(joinTables(courseTables(), running));
  const first = await start([folder], env);
  const before = await first.query(OVERVIEW);
  expect(first.token).toBe('my token&more');
  expect(before.data.datasets[0].name).toBe(path.basename(folder));
  expect(before.data.datasets[0].courses.nodes[1].scorings.map(({ day }) => day)).toEqual([
    7, 14, 16, 21, 23,
  ]);

  await first.stop('SIGKILL');
  await vi.waitFor(async () => expect(await processesNaming(env.LEARNERGRAPH_HOME)).toEqual([]), 60_000);
  expect(await (await start([folder], env)).query(OVERVIEW)).toEqual(before);
});

it('completes a demonstration that was interrupted, and exits with the reason when its Neo4j dies', async () => {
  const env = { LEARNERGRAPH_HOME: newFolder() };
  await cliJson(['simulate', '--learners', '60', '--terms', '1', '--days', '14'], env);
  const server = await start([], env);
  expect((await server.query(OVERVIEW)).data.datasets[0].courses.nodes[0].scorings).toHaveLength(2);

  const [java] = (await processesNaming(env.LEARNERGRAPH_HOME)).filter(({ command }) =>
    command.includes('CommunityEntryPoint'),
  );
  process.kill(java.pid, 'SIGKILL');
  expect(await server.ended()).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('Neo4j has stopped'),
  });
});

it('starts one Neo4j for commands that begin at once', async () => {
  const env = { LEARNERGRAPH_HOME: newFolder() };
  const results = await Promise.all([1, 2, 3].map(() => cli(['query', '{ datasets { name } }'], env)));
  expect(results.map(({ stdout }) => stdout)).toEqual(Array(3).fill('{"data":{"datasets":[]}}'));
  expect(await processesNaming(env.LEARNERGRAPH_HOME)).toEqual([]);
});
