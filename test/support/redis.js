import { execa } from 'execa';
import getPort from 'get-port';
import { newFolder } from './scratch.js';

const PASSWORD = 'not-for-logs';

/** A real Valkey or Redis on loopback, which keeps nothing on disk. Stopping it therefore empties it. */
export async function startRedis() {
  const program = await findServer();
  const port = await getPort({ host: '127.0.0.1' });
  const options = ['--bind', '127.0.0.1', '--port', String(port), '--requirepass', PASSWORD, '--save', ''];
  let server;
  const redis = {
    url: `redis://:${PASSWORD}@127.0.0.1:${port}`,
    password: PASSWORD,
    async start() {
      server = execa(program, options, { cwd: newFolder(), reject: false });
      const ready = new Promise((resolve) =>
        server.stdout.on('data', (chunk) => String(chunk).includes('Ready to accept') && resolve()),
      );
      const ended = await Promise.race([ready, server]);
      if (ended) throw new Error(`${program} did not start: ${ended.stdout}`);
    },
    async stop() {
      server.kill('SIGKILL');
      await server;
    },
  };
  await redis.start();
  return redis;
}

async function findServer() {
  for (const program of ['valkey-server', 'redis-server'])
    if (!(await execa(program, ['--version'], { reject: false })).failed) return program;
  throw new Error('These tests need valkey-server or redis-server on the PATH. See docs/architecture.md.');
}
