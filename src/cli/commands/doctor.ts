import { messageOf } from '../../domain/errors.ts';
import type { Device } from '../../domain/model.ts';
import type { Progress } from '../../domain/progress.ts';
import { openServices } from '../../jobs/services.ts';
import { Worker } from '../../jobs/worker/worker.ts';
import { externalNeo4j, homeFolder } from '../../runtime/settings.ts';
import { requireJava, requireMaven, requireNode } from '../../runtime/tools.ts';
import { serverVersion } from '../../store/migrations.ts';
import { printJson } from '../json.ts';
import { withProgress } from '../progress-bar.ts';
import { table } from '../table.ts';

interface Check {
  name: string;
  status: 'ok' | 'warning' | 'failed';
  detail: string;
}

export async function run({ device = 'AUTO', json }: { device?: Device; json?: boolean }): Promise<void> {
  const checks = await withProgress('Checking', async (progress) => [
    await check('Node', requireNode),
    await check('Java', requireJava),
    await check('Maven', requireMaven),
    await check('Neo4j', () => describeNeo4j(progress)),
    ...(await checkTensorFlow(device, progress)),
  ]);
  const ok = checks.every(({ status }) => status !== 'failed');
  if (json) printJson({ ok, checks });
  else
    console.log(
      table(
        ['check', 'status', 'detail'],
        checks.map(({ name, status, detail }) => [name, status, detail]),
      ),
    );
  if (!ok) process.exitCode = 1;
}

async function check(name: string, describe: () => Promise<string> | string): Promise<Check> {
  try {
    return { name, status: 'ok', detail: await describe() };
  } catch (error) {
    return { name, status: 'failed', detail: messageOf(error) };
  }
}

async function describeNeo4j(progress: Progress): Promise<string> {
  const services = await openServices({ progress, onError: console.error });
  try {
    const { version, edition } = await serverVersion(services.database);
    return `${version} ${edition}, ${externalNeo4j() ? 'at NEO4J_URI' : `managed, with its data in ${homeFolder()}`}`;
  } finally {
    await services.close();
  }
}

/** In a worker, as a job would be, so that a library that crashes is reported too. */
async function checkTensorFlow(wanted: Device, progress: Progress): Promise<Check[]> {
  const worker = new Worker(null);
  try {
    const { version, device, warning } = await worker.perform('checkDevice', wanted, progress);
    return [
      { name: 'TensorFlow', status: 'ok', detail: version },
      {
        name: 'Device',
        status: warning ? 'warning' : 'ok',
        detail: warning ?? `${device} multiplied two matrices`,
      },
    ];
  } catch (error) {
    return [{ name: wanted === 'GPU' ? 'Device' : 'TensorFlow', status: 'failed', detail: messageOf(error) }];
  } finally {
    await worker.stop();
  }
}
