// Which scoring answers a question, and what it says of one enrollment.
import { currentModelOf } from '../../domain/dataset.ts';
import { dayOrNull } from '../../domain/days.ts';
import { UserError } from '../../domain/errors.ts';
import { EVERYONE } from '../../domain/everyone.ts';
import type { Model } from '../../domain/model.ts';
import { type Prediction, predictionAt, type ScoringHeader } from '../../domain/scoring.ts';
import { absenceAt } from '../../features/observation.ts';
import type { CourseKey } from '../../store/courses.ts';
import type { StoredEnrollment } from '../../store/enrollments.ts';
import { noSuchModel } from '../../store/models.ts';
import { encodeOpaque } from '../global-id.ts';
import { type Loaders, required } from '../loaders.ts';
import type { ModelArgs, ModelDayArgs } from './args.ts';
import type { UnscoredReason } from './type.ts';

/** A model's scorings as they stood at one revision. Only an erasure edits a scoring, and that drops every cache. */
export interface View {
  model: string;
  revision: number;
}

/** The view by which a list was ranked. Its enrollments answer from it too, so that their risks stay in order. */
export interface Pin {
  view: View;
  /** Whether it stands for the current model, rather than one that the list named. */
  isDefault: boolean;
}

export type Subject = StoredEnrollment & { pin?: Pin };

/** With the view that it was found in, if any, so that its history is read from the same. */
export type ViewedScoring = ScoringHeader & { view?: View };

export interface ServedPrediction extends Prediction {
  id: string;
  model: Model;
  day: number | null;
  scoring: ViewedScoring;
  learner: string;
}

/** The present view of `model`, else of the dataset's current one. Null if it has none. */
export async function viewOf(
  load: Loaders,
  dataset: string,
  model: string | null | undefined,
): Promise<View | null> {
  const id = model ?? currentModelOf(required(await load.dataset(dataset)));
  if (id === null) return null;
  const found = await load.scoringRevision(id);
  if (!found) throw noSuchModel(id);
  return { model: id, revision: found.scoringRevision };
}

/** A cursor's view may have outlived its model, or some of its scorings. */
export async function requireIntact(load: Loaders, { model, revision }: View): Promise<void> {
  const found = await load.scoringRevision(model);
  if (!found) throw noSuchModel(model);
  if (revision >= found.oldestRevision) return;
  throw new UserError(
    'BAD_USER_INPUT',
    '`after` is a cursor into scorings that have since been superseded and pruned. Start again without it.',
  );
}

/** Whether the model scores people, and no enrollment. */
export async function isOfEveryone(load: Loaders, view: View | null): Promise<boolean> {
  return view !== null && (await load.knownModel(view.model)).attribute !== null;
}

/** Earliest day first. */
export async function scoringsOf(
  load: Loaders,
  view: View | null,
  { dataset, course }: CourseKey,
): Promise<ViewedScoring[]> {
  return (view && (await load.scorings(view.model, view.revision, dataset)).get(course)) ?? [];
}

export function scoringAt(scorings: ViewedScoring[], day: number | null | undefined): ViewedScoring | null {
  return (day == null ? scorings.at(-1) : scorings.find((scoring) => scoring.day === day)) ?? null;
}

export async function predictionOf(
  load: Loaders,
  subject: Subject,
  args: ModelDayArgs,
): Promise<ServedPrediction | null> {
  const { scoring } = await locate(load, subject, args);
  return scoring && predictionIn(load, scoring, subject.learner);
}

export async function predictionsOf(
  load: Loaders,
  subject: Subject,
  args: ModelArgs,
): Promise<ServedPrediction[]> {
  const { scorings } = await locate(load, subject, args);
  const predictions = await Promise.all(
    scorings.map((scoring) => predictionIn(load, scoring, subject.learner)),
  );
  return predictions.filter((prediction) => prediction !== null);
}

export async function whyUnscored(
  load: Loaders,
  subject: Subject,
  args: ModelDayArgs,
): Promise<UnscoredReason | null> {
  const { view, scoring } = await locate(load, subject, args);
  if (!scoring) return view ? 'DAY_NOT_SCORED' : 'NO_MODEL';
  const { rows, unreadable } = await load.predictions(scoring.id);
  if (rows.has(subject.learner)) return null;
  return (
    absenceAt(subject, scoring.day) ??
    (unreadable.includes(subject.learner) ? 'UNKNOWN_ACTIVITY' : 'IMPORTED_LATER')
  );
}

export async function locate(
  load: Loaders,
  subject: CourseKey & { pin?: Pin },
  { model, day }: ModelDayArgs,
) {
  const { pin } = subject;
  const isPinned = pin && (model == null ? pin.isDefault : model === pin.view.model);
  const view = isPinned ? pin.view : await viewOf(load, subject.dataset, model);
  const scorings = await scoringsOf(load, view, subject);
  return { view, scorings, scoring: scoringAt(scorings, day) };
}

/** The day at which to look into a model. Null unless one was given or scored, and the model scores such subjects. */
export async function locateDay(load: Loaders, subject: CourseKey & { pin?: Pin }, args: ModelDayArgs) {
  const { view, scoring } = await locate(load, subject, args);
  const isApt = (await isOfEveryone(load, view)) === (subject.course === EVERYONE);
  return { view, day: isApt ? (args.day ?? scoring?.day ?? null) : null };
}

export async function predictionIn(
  load: Loaders,
  scoring: ViewedScoring,
  learner: string,
): Promise<ServedPrediction | null> {
  const [{ rows, probabilities }, model] = await Promise.all([
    load.predictions(scoring.id),
    load.knownModel(scoring.model),
  ]);
  const row = rows.get(learner);
  if (row === undefined) return null;
  return {
    ...predictionAt(probabilities, row, model),
    id: encodeOpaque([scoring.id, learner]),
    model,
    day: dayOrNull(scoring.day),
    scoring,
    learner,
  };
}
