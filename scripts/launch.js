// What `npm start`, `npm test` and the others run: it installs the packages and builds, if either is out of date,
// and then runs the task. It is JavaScript, and imports nothing, because it comes before both.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath, pathToFileURL } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

const setupLock = path.join(root, '.setup.lock');

/** Each task's entry point, and the arguments that come before the user's. */
const TASKS = new Map([
  ['cli', ['dist/cli.js']],
  ['bench', ['dist/tools/bench.js']],
  ['schema', ['dist/tools/schema.js']],
  ['fixture', ['dist/tools/fixture.js']],
  ['test', ['node_modules/vitest/vitest.mjs', 'run', '--root', root]],
]);

/** @param {string[]} places Files, and folders of files. */
function fingerprint(places) {
  const hash = createHash('sha256');
  for (const place of places.map((each) => path.join(root, each))) {
    const names = statSync(place).isDirectory()
      ? readdirSync(place, { recursive: true }).map(String).sort()
      : [''];
    for (const name of names) {
      const file = path.join(place, name);
      if (statSync(file).isFile() && !name.includes('__pycache__'))
        hash.update(name).update(readFileSync(file));
    }
  }
  return hash.digest('hex');
}

/**
 * Runs `work` unless `stamp` shows that it has been done for these inputs. The stamp is written last,
 * so interrupted work is done again.
 * @param {{ title: string, stamp: string, inputs: string[] }} step
 * @param {() => unknown} work
 */
async function refresh({ title, stamp, inputs }, work) {
  const [file, wanted] = [path.join(root, stamp), fingerprint(inputs)];
  const isFresh = () => existsSync(file) && readFileSync(file, 'utf8') === wanted;
  while (!isFresh() && !tryLock()) await sleep(200);
  if (isFresh()) return;
  console.error(`${title}…`);
  await work();
  writeFileSync(file, wanted);
}

/** Takes the set-up for this process, unless another that is still alive has it. */
function tryLock() {
  try {
    writeFileSync(setupLock, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EEXIST') throw error;
  }
  const holder = lockHolder();
  if (holder === null) rmSync(setupLock, { force: true });
  return holder === process.pid;
}

function lockHolder() {
  try {
    const pid = Number(readFileSync(setupLock, 'utf8'));
    process.kill(pid, 0);
    return pid;
  } catch {
    return null;
  }
}

function installPackages() {
  // Its output goes to stderr, since stdout belongs to the task.
  // The flags overrule an npm that has called this one with other settings.
  const command = 'npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error';
  if (spawnSync(command, { cwd: root, shell: true, stdio: ['ignore', 2, 2] }).status === 0) return;
  console.error(
    'error: npm could not install the packages. Check your connection, and run the command again.',
  );
  process.exit(1);
}

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(
    `error: learnergraph needs Node 20.19 or later, and this is ${process.versions.node}. Get one from nodejs.org.`,
  );
  process.exit(1);
}

const lock = 'package-lock.json';
const [task, ...userArguments] = process.argv.slice(2);
// npm installs the packages of a git URL's clone before it runs `prepare`.
if (task !== 'prepare' || !existsSync(path.join(root, 'node_modules', '.package-lock.json'))) {
  await refresh(
    { title: 'Installing packages', stamp: 'node_modules/.installed', inputs: [lock] },
    installPackages,
  );
}
await refresh({ title: 'Building', stamp: 'dist/.built', inputs: [lock, 'src', 'scripts'] }, async () => {
  await (await import('./build.js')).buildPrograms();
});
await refresh(
  {
    title: 'Building the playground',
    stamp: 'dist/playground/.built',
    inputs: [lock, 'src/playground', 'src/dashboard/session/token.ts', 'scripts/build.js'],
  },
  async () => (await import('./build.js')).buildPlayground(),
);
await refresh(
  {
    title: 'Building the dashboard',
    stamp: 'dist/dashboard/.built',
    inputs: [lock, 'src/dashboard', 'scripts/build.js'],
  },
  async () => (await import('./build.js')).buildDashboard(),
);

if (lockHolder() === process.pid) rmSync(setupLock);

const [entry, ...ownArguments] = TASKS.get(task) ?? [];
if (entry) {
  // npm moves to the package's folder, but paths on the command line are relative to where it was called.
  if (task !== 'test') process.chdir(process.env.INIT_CWD ?? '.');
  // In this process, so that signals and the exit status need no relay.
  process.argv = [process.execPath, path.join(root, entry), ...ownArguments, ...userArguments];
  process.setSourceMapsEnabled(task !== 'test');
  await import(pathToFileURL(path.join(root, entry)).href);
}
