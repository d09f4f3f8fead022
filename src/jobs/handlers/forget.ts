import { isDeepStrictEqual } from 'node:util';
import type { Model } from '../../domain/model.ts';
import { partOf } from '../../domain/progress.ts';
import { redactor } from '../../domain/redaction.ts';
import { testRecordWithout } from '../../domain/without-learners.ts';
import { architectureNamed } from '../../models/registry.ts';
import { removeFaults } from '../../runtime/faults.ts';
import { keySecret } from '../../runtime/home.ts';
import { memoryWithout } from '../../sources/exports/memory.ts';
import type { Database } from '../../store/database.ts';
import { requireDataset } from '../../store/datasets.ts';
import { sweep } from '../../store/deletion.ts';
import * as forgetting from '../../store/forgetting.ts';
import { Forgotten } from '../../store/forgotten.ts';
import { requireJob } from '../../store/jobs.ts';
import { learnersByKey } from '../../store/learners.ts';
import { readDocument } from '../../store/model-documents.ts';
import { listModels, readFits } from '../../store/models.ts';
import { PeopleReader } from '../../store/people.ts';
import type { ForgetRequest } from '../erasure-requests.ts';
import { removeStagedFiles } from '../staged-files.ts';
import { removeUploadsBefore } from '../uploads/folders.ts';
import type { Handler } from './handler.ts';

/** The learners' own nodes go last. Until then nothing that refers to them dangles, and their names can still be read. */
export const handle: Handler = async (database, job, progress) => {
  const { name: dataset } = await requireDataset(database, job.dataset);
  // As it now stands: a job that ran while this one waited may have forgotten some already.
  const { learners: keys } = (await requireJob(database, job.id)).request as ForgetRequest;
  const gone = new Set(keys);
  await (await Forgotten.open(database, dataset)).add(keys);
  await removeStagedFiles(database, (other) => other.dataset === dataset);
  await removeFaults();
  await removeUploadsBefore(job);
  await sweep(database, job);

  const inScorings = partOf(progress, 0.05, 0.6);
  await forgetting.forgetInScorings(database, dataset, gone, (fraction) => inScorings(fraction, 'Scorings'));
  const models = await listModels(database, { datasets: [dataset] });
  for (const [done, model] of models.entries()) {
    progress(0.6 + (0.3 * done) / models.length, 'Models');
    await forgetInModel(database, model, gone);
  }

  progress(0.9, 'The graph');
  const named = await learnersByKey(
    database,
    keys.map((key) => ({ dataset, key })),
  );
  const addresses = (await new PeopleReader(database, dataset).read(keys)).flatMap(
    ({ learner, attributes }) =>
      attributes.flatMap(({ value }) => (value.includes('@') ? { key: learner, name: value } : [])),
  );
  const numbers = named.map(({ key, studentNumber = null }) => ({ key, name: studentNumber }));
  const learners = [...named, ...numbers, ...addresses, ...keys.map((key) => ({ key, name: null }))];
  const secret = await keySecret();
  await forgetting.redactTexts(database, dataset, redactor(learners, secret));
  await forgetting.rewriteMemory(database, dataset, (entries) => memoryWithout(entries, keys, secret));
  await forgetting.deleteLearners(database, dataset, keys);
  await forgetting.publishForgetting(database, job, gone);
};

async function forgetInModel(database: Database, model: Model, gone: ReadonlySet<string>): Promise<void> {
  const builder = await architectureNamed(model.architecture).load();
  const before = {
    fits: await readFits(database, model.id),
    test: await readDocument(database, model.id, 'test'),
  };
  const fits = before.fits.map((fit) => ({
    ...fit,
    heldOut: fit.heldOut?.filter((learner) => !gone.has(learner)) ?? null,
    preparation: builder.forget?.(fit.preparation, gone) ?? fit.preparation,
  }));
  const test = testRecordWithout(before.test, gone);
  if (!isDeepStrictEqual({ fits, test }, before)) await forgetting.rewriteModel(database, model, fits, test);
}
