import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { beforeEach, expect, it, vi } from 'vitest';
import { parse } from 'yaml';
import { UserError } from '../../src/domain/errors.ts';
import { adoptAuditFile, listAuditFiles, removeAuditDays } from '../../src/runtime/audit-files.ts';
import { expireFaults, noticeOf, reportFault } from '../../src/runtime/faults.ts';
import { keySecret, privateFolder } from '../../src/runtime/home.ts';
import { log, startLog } from '../../src/runtime/log.ts';
import { upkeepSettings } from '../../src/runtime/operation-settings.ts';
import { homeFolder, packageFile } from '../../src/runtime/settings.ts';
import { decodeProperties, encodeProperties } from '../../src/store/backup/values.ts';
import { newFolder } from '../support/scratch.js';

beforeEach(() => {
  vi.unstubAllEnvs();
  vi.stubEnv('LEARNERGRAPH_HOME', newFolder());
});

it("keeps a fault's message out of logs and jobs, and its secrets out of its file too", async () => {
  vi.stubEnv('NEO4J_PASSWORD', 'hunter 22');
  const secrets = ['hunter 22', await keySecret(), 'p@ss/word', 'lg_0123456789abcdefghij', 'of-a-link'];
  const cause = new Error(
    `redis://:${secrets[2]}@queue:6379 refused Bearer ${secrets[3]} at /?token=${secrets[4]}`,
  );
  const message = `Row Ada Student,Fail\n    at Ada (src/Ada.ts:1:1)\n${secrets[0]} ${secrets[1]}`;
  const fault = Object.assign(new RangeError(message, { cause }), { code: 'Ada' });
  const lines = [];
  await startLog({ write: (line) => lines.push(line) });
  reportFault(fault);
  reportFault(new UserError('BAD_DATA', 'Ada has two rows.'));
  reportFault(new UserError('UNAVAILABLE', `Cannot reach bolt://neo4j:${secrets[2]}@db.`));

  const notice = noticeOf(fault);
  expect([notice, ...lines].join()).not.toMatch(/Ada|hunter|p@ss/);
  expect(lines[2]).toContain('Cannot reach bolt://(secret)@db.');
  const { id } = JSON.parse(lines[0]).fault;
  expect(notice).toContain(`(RangeError). The details are in faults/${id}.txt`);
  const file = path.join(homeFolder(), 'faults', `${id}.txt`);
  const details = readFileSync(file, 'utf8');
  expect(details).toMatch(/Row Ada Student,Fail.*runtime\.test\.js.*queue:6379 refused/s);
  expect(secrets.filter((secret) => details.includes(secret))).toEqual([]);
  expect(statSync(file).mode & 0o077).toBe(0);

  await expireFaults(new Date(Date.now() + 6 * 86_400_000));
  expect(existsSync(file)).toBe(true);
  await expireFaults(new Date(Date.now() + 8 * 86_400_000));
  expect(existsSync(file)).toBe(false);
});

it('names the line of our own code that failed, and keeps one file of a fault that recurs', () => {
  const notices = [1, 2].map(() => {
    try {
      return encodeProperties({ odd: new Map() });
    } catch (error) {
      return noticeOf(error);
    }
  });
  expect(notices[0]).toMatch(/Error at src\/store\/backup\/values\.ts:\d+\)/);
  expect(readdirSync(path.join(homeFolder(), 'faults'))).toHaveLength(1);
});

it('logs to a terminal in plain words, and from the level that is set', async () => {
  const lines = [];
  const terminal = { isTTY: true, write: (line) => lines.push(line) };
  await startLog(terminal);
  log.info('unseen');
  vi.stubEnv('LEARNERGRAPH_LOG_LEVEL', 'INFO');
  await startLog(terminal);
  log.info({ status: 200 }, 'request');
  expect(lines).toEqual([expect.stringMatching(/\d\d:\d\d:\d\d.*INFO.*request.*"status":200/)]);
  vi.stubEnv('LEARNERGRAPH_LOG_LEVEL', 'loud');
  await expect(startLog(terminal)).rejects.toThrow('Set it to one of: debug');
});

it.each([
  ['LEARNERGRAPH_RESCORE_CRON', 'nightly'],
  ['LEARNERGRAPH_RESCORE_CRON', '0 25 * * *'],
  ['LEARNERGRAPH_PRUNE_CRON', '0 0 30 2 *'],
  ['LEARNERGRAPH_KEEP_AUDIT_DAYS', '0'],
  ['LEARNERGRAPH_KEEP_JOBS_DAYS', '1 year'],
])('refuses %s=%s', (name, value) => {
  vi.stubEnv(name, value);
  expect(upkeepSettings).toThrow(`${name} is "${value}"`);
});

it('keeps the audit log and rescores nothing, unless it is told otherwise', () => {
  expect(upkeepSettings()).toMatchObject({
    rescoring: null,
    retention: { scorings: 30, jobs: 90, audit: null },
  });
  vi.stubEnv('LEARNERGRAPH_RESCORE_CRON', '"0 5 * * MON"');
  vi.stubEnv('LEARNERGRAPH_KEEP_JOBS_DAYS', 'Forever');
  expect(upkeepSettings()).toMatchObject({ rescoring: '0 5 * * MON', retention: { jobs: null } });
});

it("adds a restored day to the audit log once, beside that day's own entries, and expires whole days", async () => {
  const adopt = async (day, text) => {
    const file = path.join(newFolder(), `${day}.jsonl`);
    writeFileSync(file, text);
    await adoptAuditFile(file);
  };
  const texts = async () => (await listAuditFiles()).map((file) => readFileSync(file, 'utf8'));
  writeFileSync(path.join(await privateFolder('audit'), '2026-03-02.jsonl'), 'own, and more');
  for (const text of ['own', 'other', 'other']) await adopt('2026-03-02', text);
  await adopt('2026-03-01', 'earlier');
  expect(await texts()).toEqual(['earlier', 'other', 'own, and more']);
  for (const dryRun of [true, false])
    expect(await removeAuditDays(new Date('2026-03-02T23:00Z'), { dryRun })).toBe(1);
  expect(await texts()).toEqual(['other', 'own, and more']);
});

it("keeps any property's value through a backup's JSON", () => {
  const scalars = [
    fc.double(),
    fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n),
    fc.string({ unit: 'binary' }),
    fc.boolean(),
  ];
  const value = fc.oneof(...scalars, ...scalars.map((scalar) => fc.array(scalar)), fc.int8Array());
  fc.assert(
    fc.property(value, (property) => {
      const stored = JSON.stringify(encodeProperties({ property }));
      expect(decodeProperties(JSON.parse(stored))).toStrictEqual({ property });
    }),
    { numRuns: 500, examples: [[-0], [NaN], [1], [1n]] },
  );
});

it('reads every variable that the Dockerfile and the compose file give it', () => {
  const text = (...parts) => readFileSync(packageFile(...parts), 'utf8');
  const code = readdirSync(packageFile('src', 'runtime'))
    .filter((name) => name.endsWith('.ts') && name !== 'secrecy.ts')
    .map((name) => text('src', 'runtime', name))
    .join();
  const services = Object.values(parse(text('compose.yaml'), { merge: true }).services).filter(
    ({ build }) => build,
  );
  const names = [
    ...services.flatMap(({ environment }) => Object.keys(environment)),
    ...text('Dockerfile').match(/(?<=^ENV.* )\w+(?==)/gm),
  ];
  expect(names).toEqual(expect.arrayContaining(['REDIS_URL', 'LEARNERGRAPH_ADDRESS']));
  expect(names.filter((name) => !new RegExp(`'${name}'|env\\.${name}\\b`).test(code))).toEqual([]);
  for (const { build } of services) expect(text('Dockerfile')).toContain(` AS ${build.target}\n`);
});
