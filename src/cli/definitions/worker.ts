import { command } from '../command.ts';
import { deviceOption } from '../options.ts';

command(
  'worker',
  'run the trainings, scorings and experiments that come through REDIS_URL',
  () => import('../commands/worker.ts'),
).addOption(deviceOption());
