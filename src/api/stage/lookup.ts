// Which model gives a dataset its stages, and where it puts each learner of a course.
import { placesOf } from '../../analytics/places.ts';
import { type Places, sharesOf, transitionCells, whoMoved } from '../../analytics/transitions.ts';
import type { StageTables } from '../../analytics/withheld-stages.ts';
import { currentModelOf } from '../../domain/dataset.ts';
import { UserError } from '../../domain/errors.ts';
import type { Model } from '../../domain/model.ts';
import type { ScoringHeader } from '../../domain/scoring.ts';
import { stageDays } from '../../domain/stages.ts';
import { listOf } from '../../domain/wording.ts';
import type { StoredCourse } from '../../store/courses.ts';
import { type Loaders, required } from '../loaders.ts';
import { scoringAt, scoringsOf, viewOf } from '../prediction/lookup.ts';
import type { MoveFilter } from './type.ts';

export interface ScoredStage {
  number: number;
  day: number;
  model: Model;
  course: StoredCourse;
  scoring: ScoringHeader;
}

/** The stages of a course that have been scored, by `modelId`, else by the current model for tiers, or outcomes. */
export async function scoredStages(
  load: Loaders,
  course: StoredCourse,
  modelId: string | null | undefined,
): Promise<ScoredStage[]> {
  const id = modelId ?? (await currentStagedModel(load, course.dataset));
  if (id === null) return [];
  const view = await viewOf(load, course.dataset, id);
  const [model, scorings] = await Promise.all([
    load.knownModel(id),
    scoringsOf(load, view, { dataset: course.dataset, course: course.key }),
  ]);
  return stageDays(course, model.stageCount).flatMap((day, index) => {
    const scoring = scoringAt(scorings, day);
    return scoring ? { number: index + 1, day, model, course, scoring } : [];
  });
}

/** Those who had not yet registered, or could not be scored, have no place. */
export function placesAt(load: Loaders, { model, course, scoring, day }: ScoredStage): Promise<Places> {
  const compute = async () => {
    const [predictions, standings] = await Promise.all([
      load.predictions(scoring.id),
      load.standings(course),
    ]);
    return placesOf(predictions, standings, day, model);
  };
  return load.ofDataset(course.dataset, ['places', scoring.id], compute, ({ size }) => size);
}

export async function stageTablesOf(load: Loaders, stages: ScoredStage[]): Promise<StageTables> {
  const places = await Promise.all(stages.map((stage) => placesAt(load, stage)));
  return {
    shares: stages.map(({ model }, stage) => sharesOf(places[stage], model.classes)),
    transitions: stages
      .slice(1)
      .map(({ model }, before) => transitionCells(places[before], places[before + 1], model.classes)),
  };
}

/** For each course, the learners who moved as the filter says. */
export async function moversIn(
  load: Loaders,
  courses: StoredCourse[],
  filter: MoveFilter,
): Promise<Set<string>[]> {
  const { direction, fromStage, toStage } = filter;
  if (fromStage < 1 || toStage <= fromStage) {
    throw new UserError(
      'BAD_USER_INPUT',
      `Stages count from 1, and \`toStage\` must come after \`fromStage\`. They are ${fromStage} and ${toStage}.`,
    );
  }
  const byCourse = await Promise.all(courses.map((course) => scoredStages(load, course, filter.model)));
  const pairs = byCourse.map((stages) =>
    stages.filter(({ number }) => number === fromStage || number === toStage),
  );
  const model = pairs.find(({ length }) => length === 2)?.[0].model;
  if (!model) {
    const scored = [...new Set(byCourse.flat().map(({ number }) => String(number)))];
    throw new UserError(
      'NOT_FOUND',
      `Stages ${fromStage} and ${toStage} are not both scored. ${scored.length > 0 ? `These are: ${listOf(scored, 20)}.` : 'Train a model for outcome or tier without a day, and run predict.'}`,
    );
  }
  if (!model.ranked && direction !== 'STAYED') {
    throw new UserError(
      'UNSUITABLE_DATA',
      `The order of ${listOf(model.classes)} is not known, so nobody can be said to fall or rise. Train with --set classes, from best to worst.`,
    );
  }
  return Promise.all(
    pairs.map(async (stages) => {
      if (stages.length < 2) return new Set<string>();
      const [before, after] = await Promise.all(stages.map((stage) => placesAt(load, stage)));
      return whoMoved(before, after, model.classes.length, direction);
    }),
  );
}

export async function currentStagedModel(load: Loaders, name: string): Promise<string | null> {
  const dataset = required(await load.dataset(name));
  const ids = (['TIER', 'OUTCOME', dataset.primaryTarget] as const).flatMap(
    (target) => currentModelOf(dataset, target) ?? [],
  );
  const models = await Promise.all(ids.map((id) => load.knownModel(id)));
  return models.find(({ stageCount }) => stageCount !== null)?.id ?? null;
}
