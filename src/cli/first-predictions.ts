import type { Dataset } from '../domain/dataset.ts';
import type { Device, Model, Target } from '../domain/model.ts';
import { trainingJob } from '../jobs/requests.ts';
import { courseChanges } from '../store/courses.ts';
import { listModels, readModelStandings, requireModel } from '../store/models.ts';
import { choiceNote } from './choice-note.ts';
import { modelReport } from './reports.ts';
import { rescoreTouched, scoreWhatIsDue, unlessUnsuitable } from './rescoring.ts';
import { standingNote } from './standing-note.ts';
import type { Workspace } from './workspace.ts';

/**
 * Brings the primary model up to the labels as they now are, and scores its stages or every week. Without outcomes to learn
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
      if (last && (await isUpToDate(workspace, dataset, last))) return;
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
    if (model) await scoreWhatIsDue(workspace, model, { device, onlyTouched: false });
    return model;
  };

  const wereTried = !earlier && ofInactivity?.datasetRevision === dataset.revision;
  const outcomes = wereTried ? undefined : await renew(earlier, null);
  if (dataset.primaryTarget === 'INACTIVITY' || (!outcomes && dataset.counts.events > 0)) {
    if (!ofInactivity)
      console.error('No model of outcomes could be trained. Trying one of inactivity, which needs none.');
    await renew(ofInactivity, 'INACTIVITY');
  }
  await rescoreTouched(workspace, dataset.name, device);
}

/** If so, the current model goes on scoring. */
async function isRefused({ database }: Workspace, { id }: Model): Promise<boolean> {
  const [{ ruling }] = await readModelStandings(database, [id]);
  return ruling?.mayReplace === false;
}

/** Whether it has seen every label there is, or one that has was found worse. */
async function isUpToDate(workspace: Workspace, dataset: Dataset, last: Model): Promise<boolean> {
  const revision = await lessonRevision(workspace, dataset, last.target);
  if (last.datasetRevision >= revision) return true;
  const renewed = (await listModels(workspace.database, { datasets: [dataset.name] })).find(
    (model) =>
      model.datasetRevision >= revision &&
      (['target', 'architecture', 'day', 'seed'] as const).every((key) => model[key] === last[key]),
  );
  return renewed !== undefined && isRefused(workspace, renewed);
}

/** The dataset's revision at which what a target learns from last changed. Another week of a running course teaches only inactivity. */
async function lessonRevision({ database }: Workspace, dataset: Dataset, target: Target): Promise<number> {
  if (target === 'INACTIVITY') return dataset.revision;
  const changes = await courseChanges(database, dataset.name);
  return [...changes.values()].reduce((latest, { labelsChangedIn }) => Math.max(latest, labelsChangedIn), 0);
}
