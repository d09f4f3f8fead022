import { execa } from 'execa';
import { packageFile } from '../../src/runtime/settings.ts';
import { QUICK } from './services.js';

/** Runs the built command line. The result never rejects: look at `exitCode`. */
export function cli(args, env = {}) {
  return execa(process.execPath, [packageFile('dist', 'cli.js'), ...args], {
    env,
    reject: false,
    forceKillAfterDelay: false,
  });
}

export async function cliJson(args, env) {
  const { exitCode, stdout, stderr } = await cli([...args, '--json'], env);
  if (exitCode !== 0) throw new Error(`learnergraph ${args[0]} failed: ${stderr}${stdout}`);
  return JSON.parse(stdout);
}

export const QUICK_FLAGS = [
  '--device',
  'cpu',
  ...Object.entries(QUICK).flatMap(([key, value]) => ['--set', `${key}=${value}`]),
];

/** Starts a server on a free port, and resolves once it has printed its links. */
export async function startCli(args, env = {}) {
  const child = cli(['start', ...args, '--json', '--device', 'cpu'], { LEARNERGRAPH_PORT: '0', ...env });
  const printed = new Promise((resolve) => child.stdout.once('data', resolve));
  const first = await Promise.race([printed, child]);
  if (!Buffer.isBuffer(first)) throw new Error(`learnergraph start failed: ${first.stderr}`);
  const links = JSON.parse(String(first));
  const token = new URL(links.playground).searchParams.get('token');
  const stop = (signal) => (child.kill(signal), child);
  return { links, token, stop, ended: () => child, query: client(links.graphql, token) };
}

export function client(url, token) {
  return async (query, variables) => {
    const headers = { 'content-type': 'application/json', authorization: `Bearer ${token}` };
    return (await fetch(url, { method: 'POST', headers, body: JSON.stringify({ query, variables }) })).json();
  };
}

/** The processes whose command lines hold `text`, as `{ pid, parent, command }`. */
export async function processesNaming(text) {
  const { stdout } = await execa('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args='], { lines: true });
  return stdout
    .map((line) => /(\d+)\s+(\d+) (.*)/.exec(line))
    .map(([, pid, parent, command]) => ({ pid: Number(pid), parent: Number(parent), command }))
    .filter(({ command }) => command.includes(text));
}
