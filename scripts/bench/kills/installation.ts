import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { openServices, type Services } from '../../../src/jobs/services.ts';
import { homeFolder, packageFile } from '../../../src/runtime/settings.ts';

export const VICTIMS = ['worker', 'server', 'neo4j'] as const;
export type Victim = (typeof VICTIMS)[number];

const PATIENCE_MS = 120_000;

/** Short leases save waiting, and a checkpoint after every epoch gives the kills many to hit. */
const ENVIRONMENT = {
  LEARNERGRAPH_PORT: '0',
  LEARNERGRAPH_LEASE_SECONDS: '2',
  LEARNERGRAPH_CHECKPOINT_SECONDS: '0',
};

function spawnServer() {
  const command = [packageFile('dist', 'cli.js'), 'start', '--json', '--device', 'cpu'];
  return execa(process.execPath, command, { env: ENVIRONMENT, reject: false, forceKillAfterDelay: false });
}

/** A real server and the managed Neo4j of the present home, which can be killed and started again. */
export class Installation {
  private server: ReturnType<typeof spawnServer> | null = null;

  private constructor(public services: Services) {}

  static async open(): Promise<Installation> {
    return new Installation(await connect());
  }

  /** Does nothing if it is serving. */
  async serve(): Promise<void> {
    if (this.server) return;
    const server = (this.server = spawnServer());
    const first = await Promise.race([once(server.stdout, 'data'), server]);
    if (!Array.isArray(first)) throw new Error(`The server did not start: ${first.stderr}`);
  }

  /** False if there is no worker to kill. Neo4j is running again when it resolves, but the server may not be. */
  async kill(victim: Victim): Promise<boolean> {
    const { server } = this;
    if (!server) throw new Error('There is no server.');
    const workers = (await listProcesses()).filter(
      ({ parent, command }) => parent === server.pid && command.includes('worker.js'),
    );
    if (victim === 'worker') return workers.some(({ pid }) => sendKill(pid));

    if (victim === 'server') server.kill('SIGKILL');
    else sendKill(Number(await readFile(path.join(homeFolder(), 'neo4j', 'java.pid'), 'utf8')));
    await until('the server and its worker have gone', async () => {
      const alive = new Set((await listProcesses()).map(({ pid }) => pid));
      return ![server.pid, ...workers.map(({ pid }) => pid)].some((pid) => pid && alive.has(pid));
    });
    const { stderr } = await server;
    this.server = null;
    if (victim === 'neo4j') {
      if (!stderr.includes('Neo4j has stopped')) throw new Error(`The server gave no reason: ${stderr}`);
      await this.services.close();
      this.services = await connect();
    }
    return true;
  }

  async stopServing(): Promise<void> {
    this.server?.kill('SIGINT');
    await this.server;
    this.server = null;
  }

  async close(): Promise<void> {
    await this.stopServing();
    await this.services.close();
  }
}

export async function until(what: string, isSo: () => Promise<boolean>): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await isSo())) {
    if (Date.now() > deadline) throw new Error(`Waited in vain until ${what}.`);
    await sleep(50);
  }
}

function connect(): Promise<Services> {
  return openServices({ progress: () => undefined, onError: console.error });
}

/** False if it had just ended by itself. */
function sendKill(pid: number): boolean {
  try {
    return process.kill(pid, 'SIGKILL');
  } catch {
    return false;
  }
}

/** But for those that have ended and wait to be reaped. */
async function listProcesses() {
  const { stdout } = await execa('ps', ['-A', '-ww', '-o', 'pid=,ppid=,stat=,args='], { lines: true });
  return stdout.flatMap((line) => {
    const [pid, parent, status, ...words] = line.trim().split(/\s+/);
    return status.startsWith('Z')
      ? []
      : { pid: Number(pid), parent: Number(parent), command: words.join(' ') };
  });
}
