import { readdirSync } from 'node:fs';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { acquireNeo4j } from '../../src/runtime/neo4j/acquire.ts';
import { packageFile } from '../../src/runtime/settings.ts';
import { Database } from '../../src/store/database.ts';
import { migrate } from '../../src/store/migrations.ts';
import { cli, processesNaming } from '../support/cli.js';
import { newFolder } from '../support/scratch.js';

const files = readdirSync(packageFile('cypher', 'migrations')).sort();
const home = newFolder();
let neo4j, database;

beforeAll(async () => {
  vi.stubEnv('LEARNERGRAPH_HOME', home);
  neo4j = await acquireNeo4j();
  database = await Database.open(neo4j.connection);
});

afterAll(async () => {
  await database.close();
  await neo4j.release();
});

const cypher = async (query) =>
  (await database.driver.executeQuery(query)).records.map((record) => record.get(0));
const applied = () => cypher('MATCH (m:Migration) RETURN m.name ORDER BY m.number');

it('has migrations numbered from 1 without a gap', () => {
  expect(files.map((name) => parseInt(name))).toEqual(files.map((_, index) => index + 1));
});

it('applies each once, when several commands race on a new database', async () => {
  await Promise.all([1, 2, 3].map(() => migrate(database)));
  expect(await applied()).toEqual(files);
});

it('can apply them again after a crash that lost their record', async () => {
  await cypher('MATCH (m:Migration) DELETE m');
  await migrate(database);
  expect(await applied()).toEqual(files);
});

it('serves as the NEO4J_URI of another home, given the right password', async () => {
  const env = { LEARNERGRAPH_HOME: newFolder(), NEO4J_URI: neo4j.connection.uri };
  expect(
    (await cli(['simulate', '--learners', '5'], { ...env, NEO4J_PASSWORD: neo4j.connection.password }))
      .exitCode,
  ).toBe(0);
  expect(await cypher('MATCH (l:Learner) RETURN count(l)')).toEqual([5]);
  expect((await cli(['datasets'], { ...env, NEO4J_PASSWORD: 'wrong' })).stderr).toContain(
    'Check NEO4J_USERNAME and NEO4J_PASSWORD',
  );
});

it('refuses a database that is newer than the code', async () => {
  await cypher('CREATE (:Migration {number: 999})');
  await expect(migrate(database)).rejects.toThrow('written by a newer learnergraph');
});

it('replaces the Neo4j of a keeper that was killed, and keeps its data', async () => {
  const [keeper] = (await processesNaming(home)).filter(({ command }) => command.includes('keeper.js'));
  process.kill(keeper.pid, 'SIGKILL');
  await database.close();
  await neo4j.release();

  neo4j = await acquireNeo4j();
  database = await Database.open(neo4j.connection);
  expect(await cypher('MATCH (l:Learner) RETURN count(l)')).toEqual([5]);
  expect(await processesNaming(home)).toHaveLength(2);
});
