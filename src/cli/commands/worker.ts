import { UserError } from '../../domain/errors.ts';
import type { Device } from '../../domain/model.ts';
import { Worker } from '../../jobs/worker/worker.ts';
import { expireFaults } from '../../runtime/faults.ts';
import { redisUrl } from '../../runtime/job-settings.ts';
import { startLog } from '../../runtime/log.ts';
import { printJson } from '../json.ts';
import { withProgress } from '../progress-bar.ts';
import { withWorkspace } from '../workspace.ts';

const HOUR_MS = 3_600_000;

export async function run({ device = 'AUTO', json }: { device?: Device; json?: boolean }): Promise<void> {
  if (!redisUrl()) {
    throw new UserError(
      'BAD_USER_INPUT',
      'A worker takes its jobs from Redis. Set REDIS_URL here and for the server. Without it, the server runs jobs itself.',
    );
  }
  await startLog();
  // A worker's home holds nothing else that needs pruning.
  setInterval(() => void expireFaults(new Date()).catch(() => null), HOUR_MS).unref();
  await withWorkspace(null, async ({ queue, interrupted, lost }) => {
    const found = await checkDevice(device);
    if (found.warning) console.error(`warning: ${found.warning}`);
    const hasGpu = found.device.startsWith('GPU');
    await queue.work({ hasGpu, keepsToCpu: device === 'CPU' });
    if (json) printJson({ device: found.device });
    else console.log(`The worker is ready, on ${found.device}. Press Ctrl-C to stop it.`);
    const loss = await Promise.race([interrupted.then(() => null), lost]);
    if (loss) throw loss;
  });
}

/** A card counts only once TensorFlow has computed on it. */
async function checkDevice(device: Device) {
  const child = new Worker(null);
  try {
    return await withProgress('Checking the device', (progress) =>
      child.perform('checkDevice', device, progress),
    );
  } finally {
    await child.stop();
  }
}
