import { tidyUpAfter } from '../../src/jobs/tidy-up.ts';
import { TASKS } from '../../src/jobs/worker/tasks.ts';
import { claimJobs, createJob, releaseJob, requireJob, startJob } from '../../src/store/jobs.ts';
import { addAssistants } from '../../src/store/parts.ts';
import { eventually } from './jobs.js';
import { ignore } from './scratch.js';

/**
 * Runs a job in this process, as three workers might. The leader stalls on the first part of a batch. One assistant does
 * a part and dies before it can save it, and a second does all that are left.
 */
export async function runAssisted({ database, cypher }, request) {
  const leader = await createJob(database, await request);
  const parts = () =>
    cypher('MATCH (part:Part {job: $id, done: false}) RETURN part.number', { id: leader.id });

  async function attempt(job, onQuery) {
    const spied = Object.create(database);
    const spy = (run) => async (name, parameters) => (await onQuery(name), run(name, parameters));
    spied.read = spy(database.read);
    spied.transaction = (work, timeout) => database.transaction((run) => work(spy(run)), timeout);
    await startJob(database, job);
    try {
      await TASKS.job(job, { openDatabase: () => spied, progress: ignore });
    } finally {
      await tidyUpAfter(database, job);
      await releaseJob(database, job);
    }
  }

  async function assist(onSave) {
    await addAssistants(database);
    const [{ id }] = await cypher('MATCH (job:Job {leader: $id, state: "QUEUED"}) RETURN job.id AS id', {
      id: leader.id,
    });
    await claimJobs(database, { id });
    await attempt(await requireJob(database, id), (name) => name === 'parts/save' && onSave());
  }

  let [assisting, byAssistant] = [null, 0];
  await attempt(leader, async (name) => {
    if (name !== 'parts/read' || assisting || (await parts()).length < 2) return;
    await assist(() => Promise.reject(new Error('killed'))).catch(ignore);
    // It is stopped, as a worker would stop it, once its leader has finished.
    assisting = assist(() => (byAssistant += 1)).catch(ignore);
    await eventually(async () => {
      if ((await parts()).length > 1) throw new Error('The assistant has not finished.');
    });
  });
  await assisting;
  return { state: (await requireJob(database, leader.id)).state, byAssistant };
}
