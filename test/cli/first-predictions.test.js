import { expect, it } from 'vitest';
import { trainAndScore } from '../../src/cli/first-predictions.ts';
import { UserError } from '../../src/domain/errors.ts';
import { trainingJob } from '../../src/jobs/requests.ts';
import { requireDataset } from '../../src/store/datasets.ts';
import { listModels } from '../../src/store/models.ts';
import { courseTables } from '../support/oulad.js';
import { ignore } from '../support/scratch.js';
import { useServices } from '../support/services.js';

const app = useServices();

async function runJob(_title, request) {
  const job = await app.run(request);
  if (job.error) throw new UserError(job.errorCode, job.error);
  return job;
}

/** The dataset's models afterward, newest first. */
async function start(name) {
  await trainAndScore({ ...app, runJob }, await requireDataset(app.database, name), 'CPU', ignore);
  return listModels(app.database, { datasets: [name] });
}

it('warns of inactivity until there are outcomes, and then learns those too, keeping the settings that were chosen', async () => {
  const silent = (tables) => ({
    ...tables,
    studentVle: tables.studentVle.filter(({ id_student, date }) => id_student % 3 > 0 || date < 5),
  });
  const dataset = await app.importOulad(silent(courseTables({ until: 30, outcomeOf: () => '' })));
  expect(await start(dataset)).toMatchObject([
    { target: 'INACTIVITY', architecture: 'EARLY_WARNING', scoringRevision: 1 },
  ]);
  expect(await start(dataset)).toMatchObject([{ scoringRevision: 1 }]);

  const { model } = await runJob(
    '',
    trainingJob(app.database, {
      dataset,
      target: 'INACTIVITY',
      architecture: 'MLP',
      settings: { horizon: 4 },
    }),
  );
  await app.predict({ model });
  await app.importOulad(silent(courseTables()), dataset);
  expect((await start(dataset)).slice(0, 2)).toMatchObject([
    { target: 'INACTIVITY', architecture: 'MLP', settings: { horizon: 4 }, scoringRevision: 1 },
    { target: 'AT_RISK', scoringRevision: 1 },
  ]);
});
