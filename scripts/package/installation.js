import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';

export const root = path.resolve(fileURLToPath(new URL('../..', import.meta.url)));

const TOKEN = 'package-check';

/** A user's shell: without what `npm run` adds, and without whatever may point at real data. */
const shell = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) =>
      !/^(npm_config_(ignore_scripts|local_prefix)|NEO4J_|REDIS_|LEARNERGRAPH_(?!CACHE))/.test(name),
  ),
);

/** @param {string} folder */
export async function pack(folder) {
  const options = ['--pack-destination', folder, '--silent'];
  const { stdout } = await execa('npm', ['run', '-s', 'tarball', '--', ...options], { cwd: root });
  return path.join(folder, stdout.trim());
}

/**
 * Installs with scripts allowed, as most users have them, and returns the command's path.
 * @param {string} source
 * @param {string} folder
 */
export async function install(source, folder) {
  const logs = path.join(folder, 'npm-logs');
  await writeFile(path.join(folder, 'package.json'), '{}');
  await execa('npm', ['install', source, '--prefer-offline', '--no-audit', '--no-fund'], {
    cwd: folder,
    extendEnv: false,
    // The npm that builds a git URL's clone inherits this, and logs there too.
    env: { ...shell, npm_config_logs_dir: logs },
  });
  const texts = await Promise.all(
    (await readdir(logs)).map((name) => readFile(path.join(logs, name), 'utf8')),
  );
  const scriptsRun = [...texts.join('\n').matchAll(/ info run (\S+) (?:pre|post)?install /g)].map(
    ([, name]) => name,
  );
  assert(scriptsRun.length > 0, "npm's log names no install script, so it could not show TensorFlow's.");
  assert.deepEqual(
    scriptsRun.filter((name) => name.includes('tensorflow')),
    [],
  );
  assert(!existsSync(path.join(folder, 'node_modules', '@tensorflow')), 'TensorFlow.js was installed.');
  return path.join(folder, 'node_modules', '.bin', 'learnergraph');
}

/**
 * `learnergraph start` on a small site's exports, in a new home.
 * @param {string} program
 * @param {string} folder
 * @param {string} origin Of the page that may call it.
 */
export async function serve(program, folder, origin) {
  const env = {
    ...shell,
    LEARNERGRAPH_HOME: path.join(folder, 'home'),
    LEARNERGRAPH_PORT: '0',
    LEARNERGRAPH_TOKEN: TOKEN,
    LEARNERGRAPH_ORIGINS: origin,
    // Neo4j does not live long enough to repay Java's optimizing compiler.
    JAVA_TOOL_OPTIONS: `-XX:TieredStopAtLevel=1 ${process.env.JAVA_TOOL_OPTIONS ?? ''}`,
  };
  const run = execa({ cwd: folder, env, extendEnv: false, forceKillAfterDelay: false });
  const size = ['--learners', '160', '--subjects', '1', '--days', '56'];
  await run(program, ['simulate', '--out', 'exports', ...size]);
  const [exports] = (await readdir(path.join(folder, 'exports'))).sort();
  const server = run(program, ['start', path.join('exports', exports), '--device', 'cpu', '--json']);
  const [links] = /** @type {[Buffer]} */ (await Promise.race([once(server.stdout, 'data'), server]));
  /** @type {string} */
  const api = JSON.parse(String(links)).graphql;
  return {
    api,
    /** @param {string} query @param {object} [variables] */
    async query(query, variables) {
      const headers = { 'content-type': 'application/json', authorization: `Bearer ${TOKEN}` };
      const body = JSON.stringify({ query, variables });
      const { data, errors } = await (await fetch(api, { method: 'POST', headers, body })).json();
      assert.equal(errors, undefined, JSON.stringify(errors));
      return data;
    },
    /** Rejects unless it exits with status 0. */
    async stop() {
      process.kill(Number(server.pid), 'SIGTERM');
      await server;
    },
  };
}
