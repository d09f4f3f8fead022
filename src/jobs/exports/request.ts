import { z } from 'zod';
import { currentModelOf, type Dataset } from '../../domain/dataset.ts';
import { UserError } from '../../domain/errors.ts';
import type { Model } from '../../domain/model.ts';
import type { Database } from '../../store/database.ts';
import { requireDataset } from '../../store/datasets.ts';
import { countForgotten } from '../../store/forgotten.ts';
import { requireModel } from '../../store/models.ts';
import { orElse, parse } from '../requests.ts';
import { EXPORT_FORMATS, EXPORT_KIND_NAMES, EXPORT_KINDS, type ExportKind } from './kinds.ts';

const exportSchema = z.object({
  kind: z.enum(EXPORT_KIND_NAMES, `must be one of ${EXPORT_KIND_NAMES.join(', ')}`),
  format: z.enum(EXPORT_FORMATS, 'must be csv or parquet'),
  model: orElse(z.string(), null),
  dataset: orElse(z.string(), null),
  courses: orElse(z.string().min(1).max(10_000), null),
  days: orElse(z.array(z.int('must be whole numbers').min(-5000).max(5000)).min(1).max(1000), null),
  stage: orElse(z.int('must be a whole number').min(1), null),
});

export type ExportInput = z.input<typeof exportSchema>;

/** What is asked for, with its model and dataset settled. */
export interface WantedExport extends Omit<z.output<typeof exportSchema>, 'model' | 'dataset'> {
  model: string;
  dataset: string;
  datasetRevision: number;
  /** An export that finds the dataset in another state stops. */
  datasetState: string;
}

/** What the caller may see. */
export interface ExportAccess {
  /** The keys of courses in the dataset. Absent means all. */
  onlyCourses?: readonly string[];
  /** Whether columns that come from protected attributes, and inferred protected attributes, are given. */
  withProtected: boolean;
}

export type ExportRequest = WantedExport & ExportAccess;

export async function wantedExport(database: Database, input: ExportInput): Promise<WantedExport> {
  const wanted = parse(exportSchema, input);
  const { kind, days, stage } = wanted;
  const takes: readonly string[] = EXPORT_KINDS[kind].takes;
  const refuse = (message: string) => new UserError('BAD_USER_INPUT', message);
  if (days && !takes.includes('days') && !takes.includes('day'))
    throw refuse(`An export of ${kind} takes no day. Leave it out.`);
  if (days && days.length > 1 && !takes.includes('days'))
    throw refuse(`An export of ${kind} is of one day. Give one.`);
  if (stage !== null && !takes.includes('stage'))
    throw refuse(`An export of ${kind} takes no stage. Leave it out.`);
  if (days && stage !== null) throw refuse('Give a day or a stage, not both.');

  let model: Model;
  if (wanted.model !== null) model = await requireModel(database, wanted.model);
  else if (wanted.dataset === null) throw refuse('Name a model, or a dataset for its current model.');
  else model = await currentModelFor(database, kind, await requireDataset(database, wanted.dataset));

  const dataset = await requireDataset(database, wanted.dataset ?? model.dataset);
  if (dataset.name !== model.dataset && !takes.includes('dataset'))
    throw refuse(
      `An export of ${kind} is of the dataset that the model was trained on. Leave the dataset out.`,
    );
  const datasetState = await stateOf(database, dataset);
  return {
    ...wanted,
    model: model.id,
    dataset: dataset.name,
    datasetRevision: dataset.revision,
    datasetState,
  };
}

/** Forgetting a learner leaves the revision alone. It adds to the forgotten as it begins, and recounts as it ends. */
export async function stateOf(database: Database, { name, revision, counts }: Dataset): Promise<string> {
  return [revision, counts.learners, await countForgotten(database, name)].join('.');
}

/** Stages come from the model of tiers, else of outcomes, as they do in the API. */
async function currentModelFor(database: Database, kind: ExportKind, dataset: Dataset): Promise<Model> {
  const needsStages = kind === 'trajectories' || kind === 'transitions';
  const targets = [...(needsStages ? (['TIER', 'OUTCOME'] as const) : []), dataset.primaryTarget];
  const ids = targets.flatMap((target) => currentModelOf(dataset, target) ?? []);
  const models = await Promise.all(ids.map((id) => requireModel(database, id)));
  const model = models.find(({ stageCount }) => stageCount !== null) ?? models.at(-1);
  if (model) return model;
  throw new UserError(
    'NOT_FOUND',
    `"${dataset.name}" has no current model. Train one and run predict, or name a model.`,
  );
}
