// Runs the same jobs on one new dataset after another. The first round is left in peace, and the others must end like it.
import assert from 'node:assert/strict';
import { readdir } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Job } from '../../../src/domain/job.ts';
import { predictionJob, simulationJob, trainingJob } from '../../../src/jobs/requests.ts';
import { scratchFolder } from '../../../src/runtime/home.ts';
import type { Database } from '../../../src/store/database.ts';
import { listDatasets } from '../../../src/store/datasets.ts';
import { createJob, listJobs, type NewJob, requireJob } from '../../../src/store/jobs.ts';
import { listModels } from '../../../src/store/models.ts';
import { listScorings } from '../../../src/store/scorings.ts';
import { fingerprint, rows } from './fingerprint.ts';
import { type Installation, until, type Victim } from './installation.ts';

export const STEPS = ['import', 'later import', 'training', 'scoring', 'later scoring'] as const;
export type Step = (typeof STEPS)[number];

export interface Kill {
  step: Step;
  victim: Victim;
  /** How far into the job, as a share of the time that it takes. */
  moment: number;
}

export interface Workload {
  steps: readonly Step[];
  learners: number;
  /** Of the training. */
  settings: Record<string, unknown>;
}

type Sight = Awaited<ReturnType<typeof sightOf>>;

/** Yields each kill as it is made, with the job as it then stood. Throws at the first thing lost, doubled or left over. */
export async function* ordeal(
  installation: Installation,
  workload: Workload,
  kills: Kill[],
): AsyncIterable<Kill & { job: Job }> {
  const database = () => installation.services.database;
  const waiting = [...kills];
  const sights: Sight[] = [null];
  const lengths = new Map<Step | Kill, number>();
  let clean: object | undefined;

  for (let round = 0; round === 0 || waiting.length > 0; round++) {
    const dataset = `round-${round}`;
    for (const [index, step] of workload.steps.entries()) {
      const job = await begin(installation, await requestOf(database(), step, dataset, workload));
      const start = Date.now();
      const kill = round === 0 ? undefined : waiting.find((each) => each.step === step);
      if (kill) {
        await sleep(kill.moment * Number(lengths.get(kill) ?? lengths.get(step)));
        const struck = await requireJob(database(), job.id);
        if (!(await isSettled(database(), job)) && (await installation.kill(kill.victim))) {
          waiting.splice(waiting.indexOf(kill), 1);
          const sight = await sightOf(database(), dataset);
          const isWhole = sights.slice(index, index + 2).some((each) => isDeepStrictEqual(each, sight));
          assert(
            isWhole || (step === 'later import' && sight === 'updating'),
            `Half-made: ${JSON.stringify(sight)}`,
          );
          yield { ...kill, job: struck };
          await installation.serve();
        } else {
          // The job was quicker than in the first round, so this kill waits for the next.
          const end = struck.finishedAt === null ? Date.now() : Date.parse(struck.finishedAt);
          lengths.set(kill, Math.max(0, end - start));
        }
      }
      await until(`the ${step} has been tidied up after`, () => isSettled(database(), job));
      const { state, error } = await requireJob(database(), job.id);
      assert.equal(state, 'SUCCEEDED', `The ${step} of ${dataset} ended ${state}: ${error}`);
      if (round > 0) continue;
      lengths.set(step, Date.now() - start);
      sights.push(await sightOf(database(), dataset));
    }

    const result = {
      ...(await fingerprint(database(), dataset)),
      jobs: (await listJobs(database(), { datasets: [dataset] })).length,
    };
    assert.deepEqual(result, (clean ??= result));
    assert.deepEqual(
      await rows(database(), 'MATCH (left:Part|Checkpoint|Discarded) RETURN labels(left)'),
      [],
    );
    assert.deepEqual(await readdir(scratchFolder()), []);
  }
}

async function requestOf(
  database: Database,
  step: Step,
  dataset: string,
  { learners, settings }: Workload,
): Promise<NewJob> {
  const simulation = { subjects: 2, terms: 2, days: 28 };
  if (step === 'import') return simulationJob({ name: dataset, simulation: { ...simulation, learners } });
  if (step === 'later import')
    return simulationJob({ name: dataset, simulation: { ...simulation, learners: 2 * learners } });
  if (step === 'training') return trainingJob(database, { dataset, device: 'CPU', settings });
  const [{ id: model }] = await listModels(database, { datasets: [dataset] });
  return predictionJob(database, {
    model,
    device: 'CPU',
    ...(step === 'scoring' ? { days: [7] } : { weekly: true }),
  });
}

/** Resolves once the job's worker has loaded its code, and begun the work in which the kills are to fall. */
async function begin(installation: Installation, request: NewJob): Promise<Job> {
  const { database, queue } = installation.services;
  // In an empty home the server would first make a demonstration.
  const isFirst = (await listDatasets(database)).length === 0;
  if (!isFirst) await installation.serve();
  const job = await (isFirst ? queue.submit(request) : createJob(database, request, { isHeld: false }));
  await until('the job has begun', async () => {
    const { state, message } = await requireJob(database, job.id);
    return state !== 'QUEUED' && message !== 'Starting';
  });
  return job;
}

async function isSettled(database: Database, { id }: Job): Promise<boolean> {
  return (
    (await rows(database, 'MATCH (job:Job {id: $id}) WHERE job.leaseUntil IS NULL RETURN job.id', { id }))
      .length > 0
  );
}

/** What the API would serve of a dataset. */
async function sightOf(database: Database, name: string) {
  const dataset = (await listDatasets(database)).find((each) => each.name === name);
  if (!dataset) return null;
  if (dataset.updating) return 'updating';
  const models = await listModels(database, { datasets: [name] });
  const scorings = await listScorings(
    database,
    models.map(({ id }) => id),
  );
  return {
    counts: dataset.counts,
    models: models.map(({ metrics }) => metrics.brier),
    scorings: scorings
      .map(({ course, day, learnerCount, latest }) => [course, day, learnerCount, latest].join())
      .sort(),
  };
}
