// What a server does by the clock.
import { Cron } from 'croner';
import { log } from '../runtime/log.ts';
import type { UpkeepSettings } from '../runtime/operation-settings.ts';
import { listDatasets } from '../store/datasets.ts';
import { listBeingScored, takeTurn } from '../store/upkeep.ts';
import { prune } from './pruning.ts';
import { dueJob, rescoredModels } from './rescoring-jobs.ts';
import type { Services } from './services.ts';

/** Returns what stops it. Each task is also tried at once, in case no server was running at its time. */
export function startUpkeep(
  services: Services,
  { rescoring, pruning, retention }: UpkeepSettings,
): () => Promise<void> {
  let running = Promise.resolve();
  const schedule = (pattern: string, task: () => Promise<unknown>) => {
    const run = () => (running = running.then(task).then(() => undefined, services.onError));
    void run();
    return new Cron(pattern, { protect: true }, run);
  };
  // Each server has an audit log of its own, and pruning the database twice does no harm.
  const crons = [
    schedule(pruning, async () => log.info(await prune(services.database, retention), 'pruned')),
    ...(rescoring ? [schedule(rescoring, () => rescoreIfDue(services, rescoring))] : []),
  ];
  return () => {
    for (const cron of crons) cron.stop();
    return running;
  };
}

/** Queues what the current models have yet to score, if a time of `pattern` has come since any server last did. Returns the jobs' ids. */
export async function rescoreIfDue(
  { database, queue, onError }: Services,
  pattern: string,
  now = new Date(),
): Promise<string[]> {
  const isDue = (last: Date) => (new Cron(pattern).nextRun(last) ?? Infinity) <= now;
  if (!(await takeTurn(database, 'rescoring', now, isDue))) return [];

  const beingScored = await listBeingScored(database);
  const jobs: string[] = [];
  const rescore = async (dataset: string) => {
    for (const model of await rescoredModels(database, dataset)) {
      if (beingScored.some((each) => each.model === model.id && each.dataset === dataset)) continue;
      const due = await dueJob(database, model, { device: 'AUTO', onlyTouched: false });
      if (due) jobs.push((await queue.submit(due.job)).id);
    }
  };
  for (const { name, updating } of await listDatasets(database))
    if (!updating) await rescore(name).catch(onError);
  log.info({ jobs }, 'queued the scorings that are due');
  return jobs;
}
