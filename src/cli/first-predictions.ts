import type { Dataset } from '../domain/dataset.ts';
import { UserError } from '../domain/errors.ts';
import type { Device, Model, Target } from '../domain/model.ts';
import { predictionJob, trainingJob } from '../jobs/requests.ts';
import { scheduleOf } from '../jobs/scoring-days.ts';
import { listCourses } from '../store/courses.ts';
import { listModels, readModelStandings, requireModel } from '../store/models.ts';
import { listScorings } from '../store/scorings.ts';
import { choiceNote } from './choice-note.ts';
import { printable } from './printable.ts';
import { modelReport } from './reports.ts';
import { standingNote } from './standing-note.ts';
import type { Workspace } from './workspace.ts';

/**
 * Brings the primary model up to the data as it now is, and scores its stages or every week. Without outcomes to learn
 * from it warns of inactivity, and it tries the outcomes again whenever the data has changed.
 */
export async function trainAndScore(
  workspace: Workspace,
  dataset: Dataset,
  device: Device,
  report: (text: string) => void,
): Promise<void> {
  const { database } = workspace;
  const current = await Promise.all(dataset.currentModels.map(({ model }) => requireModel(database, model)));
  // An attribute is inferred only when someone asks for it.
  const ofOutcomes = current.filter(({ target }) => target !== 'ATTRIBUTE' && target !== 'INACTIVITY');
  const earlier = ofOutcomes.find(({ target }) => target === dataset.primaryTarget) ?? ofOutcomes.at(0);
  const ofInactivity = current.find(({ target }) => target === 'INACTIVITY');

  /** A new model is trained as the one that it replaces was. */
  const renew = async (last: Model | undefined, target: Target | null) => {
    let model = last;
    await unlessUnsuitable(async () => {
      if (
        last &&
        (last.datasetRevision === dataset.revision || (await wasRenewedInVain(workspace, dataset, last)))
      )
        return;
      const { architecture, day, seed } = last ?? {};
      // These two were chosen for the size that the data then had.
      const settings = { ...last?.settings, epochs: 0, batchSize: 0 };
      const recipe = { target: last?.target ?? target, architecture, day, settings, seed };
      const training = await trainingJob(database, { dataset: dataset.name, device, ...recipe });
      const trained = await requireModel(
        database,
        String((await workspace.runJob('Training', training)).model),
      );
      report(choiceNote(trained, dataset.counts, last ?? {}) + modelReport(trained));
      if (await isRefused(workspace, trained)) report(await standingNote(database, trained));
      else model = trained;
    });
    await unlessUnsuitable(async () => {
      if (!model || (await isScored(workspace, dataset, model))) return;
      await workspace.runJob(
        'Scoring',
        await predictionJob(database, { model: model.id, ...daysFor(model), device }),
      );
    });
    return model;
  };

  const wereTried = !earlier && ofInactivity?.datasetRevision === dataset.revision;
  const outcomes = wereTried ? undefined : await renew(earlier, null);
  if (dataset.primaryTarget === 'INACTIVITY' || (!outcomes && dataset.counts.events > 0)) {
    if (!ofInactivity)
      console.error('No model of outcomes could be trained. Trying one of inactivity, which needs none.');
    await renew(ofInactivity, 'INACTIVITY');
  }
}

/** If so, the current model goes on scoring. */
async function isRefused({ database }: Workspace, { id }: Model): Promise<boolean> {
  const [{ ruling }] = await readModelStandings(database, [id]);
  return ruling?.mayReplace === false;
}

async function wasRenewedInVain(
  workspace: Workspace,
  { name, revision }: Dataset,
  last: Model,
): Promise<boolean> {
  const renewed = (await listModels(workspace.database, { datasets: [name] })).find(
    (model) =>
      model.datasetRevision === revision &&
      (['target', 'architecture', 'day', 'seed'] as const).every((key) => model[key] === last[key]),
  );
  return renewed !== undefined && isRefused(workspace, renewed);
}

function daysFor({ day, stageCount, target }: Model) {
  return { days: null, weekly: day === null && stageCount === null && target !== 'INACTIVITY' };
}

async function isScored(
  { database }: Workspace,
  { name, revision }: Dataset,
  model: Model,
): Promise<boolean> {
  const fresh = (await listScorings(database, [model.id])).filter(
    ({ dataset, datasetRevision }) => dataset === name && datasetRevision === revision,
  );
  const scored = new Set(fresh.map(({ course, day }) => `${day} ${course}`));
  const { courses } = scheduleOf(await listCourses(database, [name]), daysFor(model), model);
  return courses.every(({ key, days }) => days.every((day) => scored.has(`${day} ${key}`)));
}

/** Data that cannot be learned from or scored yet is still worth serving. */
async function unlessUnsuitable(step: () => Promise<void>): Promise<void> {
  await step().catch((error: unknown) => {
    if (!(error instanceof UserError && error.code === 'UNSUITABLE_DATA')) throw error;
    console.error(`warning: ${printable(error.message)}`);
  });
}
