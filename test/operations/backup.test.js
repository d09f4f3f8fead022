// In a home of its own, since a backup and a restore take a whole database. The tests build on each other.
import { createWriteStream, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, it, vi } from 'vitest';
import { executeOnce } from '../../src/api/apollo.ts';
import { backUp } from '../../src/jobs/backup/back-up.ts';
import { checkBackup, restore } from '../../src/jobs/backup/restore.ts';
import { prune } from '../../src/jobs/pruning.ts';
import { importJob, predictionJob, simulationJob } from '../../src/jobs/requests.ts';
import { rescoreIfDue } from '../../src/jobs/upkeep.ts';
import { AuditLog } from '../../src/runtime/audit-log.ts';
import { packageFile } from '../../src/runtime/settings.ts';
import { requireNoRestore } from '../../src/store/backup/load.ts';
import { cancelJob, createJob, releaseJob, startJob } from '../../src/store/jobs.ts';
import { listMigrations } from '../../src/store/migrations.ts';
import { cli, cliJson, client } from '../support/cli.js';
import { runHere } from '../support/in-process.js';
import { ignore, newFolder } from '../support/scratch.js';
import { useServices } from '../support/services.js';
import { startServer } from '../../src/api/server.ts';

const home = newFolder();
vi.stubEnv('LEARNERGRAPH_HOME', home);
const app = useServices();

const fixtures = packageFile('test', 'fixtures', 'backups');
const unwatched = { progress: ignore, signal: new AbortController().signal };
const newFile = () => path.join(newFolder(), 'backup.gz');
const inDays = (days) => new Date(Date.now() + days * 86_400_000);

async function data(query, variables) {
  const { data, errors } = await executeOnce(app, query, variables);
  expect(errors).toBeUndefined();
  return JSON.parse(JSON.stringify(data));
}

async function restoreHere(file, watcher = unwatched) {
  await restore(app, await checkBackup(file), watcher);
  app.auditLog = await AuditLog.open();
}

const empty = () => app.cypher('MATCH (node) WHERE NOT node:Migration|Lock|Counter DETACH DELETE node');

/** Every node and relationship, with the type of every value, and whatever its ids. */
async function wholeGraph() {
  const text = (value) =>
    JSON.stringify(value, (_, part) => {
      if (typeof part === 'number') return `float ${Object.is(part, -0) ? '-0' : part}`;
      if (typeof part === 'bigint') return `integer ${part}`;
      if (part instanceof Int8Array) return `bytes ${Buffer.from(part).toString('hex')}`;
      return part?.constructor === Object ? Object.entries(part).sort() : part;
    });
  const query = `MATCH (node) WHERE NOT node:Migration|Lock|Counter
    RETURN [labels(node), CASE WHEN node:Job THEN node {.*, home: null} ELSE properties(node) END] AS node,
      [(node)-[link]->(other) | [type(link), properties(link), labels(other), other {.key, .id, .value, .number}]] AS links`;
  const { records } = await app.database.readApart({ timeout: 60_000, fetchSize: -1 }, (read) =>
    read.run(query),
  );
  return records
    .map((row) => {
      const [labels, properties] = row.get('node');
      return text([labels.sort(), properties, row.get('links').map(text).sort()]);
    })
    .sort();
}

function rewritten(file, change) {
  const copy = newFile();
  writeFileSync(copy, gzipSync(change(String(gunzipSync(readFileSync(file))))));
  return copy;
}

let backup, expected;

describe.each(readdirSync(fixtures).sort())('the backup of version %s', (version) => {
  it('is restored, and gives every answer that it gave', async () => {
    backup = path.join(fixtures, version, 'backup.gz');
    expected = JSON.parse(readFileSync(path.join(fixtures, version, 'expected.json'), 'utf8'));
    await empty();
    await restoreHere(backup);
    for (const { query, variables, data: answer } of expected.answers)
      expect(await data(query, variables)).toEqual(answer);
    expect(await app.cypher('MATCH (m:Migration) RETURN m')).toHaveLength((await listMigrations()).length);
  });

  it('has its token and its audit log', async () => {
    const server = await startServer(app, { port: 0, token: 'another' });
    const { data } = await client(`${server.url}/graphql`, expected.token)('{ me { role } }');
    await server.close();
    expect(data.me.role).toBe('TEACHER');
    const forgettings = [];
    for await (const { what, learners } of app.auditLog.entries())
      if (what === 'forgetLearners') forgettings.push(...learners);
    expect(forgettings).toContain(app.auditLog.hashOf(expected.forgotten));
  });

  it('scores again with its models', async () => {
    const risks = `query ($model: ID!) { dataset(name: "simulated") { enrollments(first: 200) { nodes {
      prediction(model: $model) { id risk } } } } }`;
    const read = async (model) =>
      (await data(risks, { model })).dataset.enrollments.nodes.flatMap(({ prediction }) => prediction ?? []);
    for (const model of expected.models) {
      const before = await read(model);
      await runHere(app.database, predictionJob(app.database, { model, device: 'CPU' }));
      const after = await read(model);
      expect(after.length).toBeGreaterThan(20);
      expect(after.filter(({ id }, row) => id === before[row].id)).toEqual([]);
      // Those who were linked to the forgotten learner move a little.
      const gaps = after.map(({ risk }, row) => Math.abs(risk - before[row].risk)).sort((a, b) => a - b);
      expect(gaps[gaps.length >> 1]).toBeLessThan(1e-3);
      expect(gaps.at(-1)).toBeLessThan(0.05);
    }
  });

  it('is imported into, and still knows its hashed keys and who was forgotten', async () => {
    const table = path.join(newFolder(), 'roster.csv');
    writeFileSync(table, `${expected.table}student4@example.org,4,Fail\n`);
    await runHere(app.database, importJob({ name: 'roster', paths: [table], key: 'email' }));
    await runHere(app.database, simulationJob({ name: 'simulated', simulation: expected.simulation }));
    const query = `query ($key: String!) { roster: dataset(name: "roster") { counts { learners } }
      dataset(name: "simulated") { learner(key: $key) { key } } }`;
    expect(await data(query, { key: expected.forgotten })).toEqual({
      roster: { counts: { learners: 4 } },
      dataset: { learner: null },
    });
  });
});

describe('upkeep', () => {
  const retention = { scorings: 30, jobs: 90, audit: null };
  const PAGE = `query ($after: String) { dataset(name: "simulated") { enrollments(first: 2, orderBy: RISK, after: $after) {
    pageInfo { endCursor } nodes { id predictions { id risk } embedding } } } }`;
  const page = async (after) => (await data(PAGE, { after })).dataset.enrollments;
  const count = async (pattern) => (await app.cypher(`MATCH ${pattern} RETURN count(*) AS n`))[0].n;
  let oldCursor;

  it('queues what is due once, however many servers keep the schedule', async () => {
    oldCursor = (await page()).pageInfo.endCursor;
    await app.cypher('MATCH (:Model {id: $model})-[:PRODUCED]->(s) SET s.stale = true', {
      model: expected.models[0],
    });
    const servers = async (now) =>
      (await Promise.all([1, 2, 3].map(() => rescoreIfDue(app, '0 5 * * MON', now)))).flat();
    expect(await servers(new Date())).toEqual([]);
    const jobs = await servers(inDays(8));
    expect(jobs).toHaveLength(1);
    expect(await app.finish({ id: jobs[0] })).toMatchObject({
      state: 'SUCCEEDED',
      model: expected.models[0],
    });
    expect(await servers(inDays(16))).toEqual([]);
  });

  it('prunes what was superseded long ago, and changes no answer', async () => {
    const [before, second] = [await page(), await page(oldCursor)];
    const superseded = '(s:Scoring WHERE s.supersededIn IS NOT NULL)';
    const scorings = await count(superseded);
    await prune(app.database, retention, { now: inDays(29) });
    expect(await page(oldCursor)).toEqual(second);

    const left = await count(superseded);
    expect(left).toBeGreaterThan(scorings / 2);
    const dry = await prune(app.database, retention, { now: inDays(91), dryRun: true });
    expect(dry).toMatchObject({ scorings: left, auditFiles: 0 });
    expect(await count(superseded)).toBe(left);
    expect(await prune(app.database, retention, { now: inDays(91) })).toEqual(dry);
    expect(await count(superseded)).toBe(0);

    expect(await page()).toEqual(before);
    expect((await page(before.pageInfo.endCursor)).nodes).toHaveLength(2);
    const { errors } = await executeOnce(app, PAGE, { after: oldCursor });
    expect(errors[0].message).toContain('superseded and pruned. Start again');
    const { dataset } = await data(
      '{ dataset(name: "simulated") { jobs { kind } experiments { job { id } } } }',
    );
    expect(new Set(dataset.jobs.map(({ kind }) => kind))).toEqual(new Set(['IMPORT', 'EXPERIMENT']));
  });
});

describe('a backup', () => {
  const file = newFile();
  let graph;

  it('waits for a running import, holds back the next, and is whole although follow-ups keep coming', async () => {
    const request = simulationJob({ name: 'later', simulation: {} });
    const [running, next] = [
      await createJob(app.database, request),
      await createJob(app.database, { ...request, dataset: 'other' }),
    ];
    await startJob(app.database, running);
    const messages = [];
    let isDone = false;
    const copy = newFile();
    const progress = (_, message) => messages.push(message);
    const backingUp = backUp(app.database, createWriteStream(copy), { ...unwatched, progress }).finally(
      () => (isDone = true),
    );
    await vi.waitFor(() => expect(messages).toContain(`Waiting for ${running.id} to end`), 20_000);
    expect(await startJob(app.database, next)).toBe('QUEUED');
    await cancelJob(app.database, running.id);
    await releaseJob(app.database, running);

    const [{ learner, course }] = await app.cypher(
      "MATCH (l {dataset: 'simulated'})-[:ENROLLED_IN]->(c) RETURN l.key AS learner, c.key AS course LIMIT 1",
    );
    const input = { dataset: 'simulated', learner, course };
    while (!isDone)
      await data('mutation ($input: FollowUpInput!) { recordContact(input: $input) { id } }', { input });
    await backingUp;
    const lines = String(gunzipSync(readFileSync(copy))).split('\n');
    const counted = (start) => lines.filter((line) => line.startsWith(start)).length;
    expect(counted('["node",["FollowUp"]')).toBeGreaterThan(1);
    expect(counted('["link","HAS_FOLLOW_UP"')).toBe(counted('["node",["FollowUp"]'));

    expect(await startJob(app.database, next)).toBe('RUNNING');
    await app.cypher('MATCH (job:Job) WHERE job.id IN $ids DELETE job', { ids: [running.id, next.id] });
  });

  it('is written for its owner alone', async () => {
    await app.cypher(
      `CREATE (:\`Odd \`\` label\` {whole: 1.0, large: 9007199254740993, zero: -0.0, nan: 0.0 / 0.0, none: [], mixed: [1.0, 2.5],
        text: 'a\\u2028b\\n"', day: date('2026-02-28'), zoned: datetime('2026-10-25T02:30:00.123456789+01:00[Europe/Berlin]'),
        span: duration('P1M2DT3.5S'), place: point({x: 1, y: 2})})`,
    );
    graph = await wholeGraph();
    expect(await cliJson(['backup', file])).toMatchObject({
      datasets: ['roster', 'simulated'],
      nodes: graph.length,
    });
    expect(statSync(file).mode & 0o077).toBe(0);
    expect(readdirSync(path.dirname(file))).toEqual(['backup.gz']);
  });

  it('is refused if it is cut, damaged, foreign or newer, and by a home that has data', async () => {
    const bytes = readFileSync(file);
    const refusal = (content) => {
      const copy = newFile();
      writeFileSync(copy, content);
      return expect(checkBackup(copy)).rejects;
    };
    for (const length of [0, bytes.length >> 1, bytes.length - 1])
      await refusal(bytes.subarray(0, length)).toThrow('damaged or cut short');
    for (const place of [bytes.length >> 1, bytes.length - 6])
      await refusal(bytes.map((byte, position) => (position === place ? byte ^ 1 : byte))).toThrow('damaged');
    for (const content of ['id,outcome', gzipSync('id,outcome')])
      await refusal(content).toThrow('not a backup');

    const changed = (pattern, text) =>
      expect(checkBackup(rewritten(file, (all) => all.replace(pattern, text)))).rejects;
    await changed(/\["link".*\n/, '').toThrow('damaged');
    await changed(/\["audit","/, '["audit","../').toThrow('damaged');
    await changed('"learnergraphBackup":1', '"learnergraphBackup":2').toThrow('newer learnergraph (format 2');
    await changed(/"migration":\d+/, '"migration":999').toThrow('newer learnergraph (migration 999');
    await expect(restoreHere(file)).rejects.toThrow('has data already');
  });

  it('shows nothing until it is wholly restored, and leaves nothing if that is stopped', async () => {
    await empty();
    await expect(backUp(app.database, null, unwatched)).rejects.toThrow('nothing to back up');
    const stopping = new AbortController();
    const write = app.database.write;
    const spy = vi.spyOn(app.database, 'write').mockImplementation(async (name, ...rest) => {
      const rows = await write(name, ...rest);
      if (name !== 'backup/add-nodes' || stopping.signal.aborted || rest[1][0] !== 'Restoring') return rows;
      expect(await data('{ datasets { name } tokens { name } }')).toEqual({ datasets: [], tokens: [] });
      await expect(requireNoRestore(app.database)).rejects.toThrow('run `learnergraph restore` again');
      stopping.abort();
      return rows;
    });
    await expect(restoreHere(file, { ...unwatched, signal: stopping.signal })).rejects.toThrow('aborted');
    spy.mockRestore();
    expect(await wholeGraph()).toEqual([]);
    await requireNoRestore(app.database);
  });

  it('comes back exactly, over what a killed restore left, and is migrated if it is older', async () => {
    await app.database.write('backup/begin-restore');
    await app.cypher("CREATE (:Learner {dataset: 'simulated', key: 'left'})-[:LEFT]->(:Restoring)");
    const auditFiles = readdirSync(path.join(home, 'audit'));
    const applied = 'MATCH (m:Migration) RETURN m.appliedAt.epochMillis AS at ORDER BY m.number';
    const before = await app.cypher(applied);
    await restoreHere(
      rewritten(file, (text) => text.replace(/"migration":\d+/, `"migration":${before.length - 1}`)),
    );
    expect(await wholeGraph()).toEqual(graph);
    expect(readdirSync(path.join(home, 'audit'))).toEqual(auditFiles);
    const after = await app.cypher(applied);
    expect(after.slice(0, -1)).toEqual(before.slice(0, -1));
    expect(after.at(-1).at).toBeGreaterThan(before.at(-1).at);
  });

  it('does not bring back a learner or a token that the audit log knows to be gone', async () => {
    await data(`mutation { revokeToken(name: "tutor")
      forgetLearners(dataset: "roster", keys: ["student1@example.org"]) { id } }`);
    await app.queue.cancelAll();
    await app.queue.idle();
    await empty();
    const { uri, password } = app.database.connection;
    const restored = await cliJson(['restore', file], { NEO4J_URI: uri, NEO4J_PASSWORD: password });
    expect(restored).toMatchObject({ forgottenAgain: 1, revokedTokens: ['tutor'] });
    expect(
      await data('{ tokens { name } dataset(name: "roster") { forgottenCount counts { learners } } }'),
    ).toEqual({
      tokens: [],
      dataset: { forgottenCount: 1, counts: { learners: 3 } },
    });
  });
});

it('refuses a database that is newer than the code, from the command line', async () => {
  await app.cypher('CREATE (:Migration {number: 999})');
  const { exitCode, stderr } = await cli(['start'], { LEARNERGRAPH_PORT: '0' });
  expect(exitCode).toBe(1);
  expect(stderr).toContain('written by a newer learnergraph');
});
