import { UserError } from '../domain/errors.ts';
import type { Claim } from '../domain/job.ts';
import type { Epoch, Fit, Metrics, Model, TensorValues } from '../domain/model.ts';
import { storedFloats, toStoredBytes } from './bytes.ts';
import type { Database } from './database.ts';
import { publish } from './jobs.ts';

const WEIGHTS_FORMAT = 1;

export type NewModel = Omit<Model, 'createdAt' | 'scoringRevision'>;

/** Neo4j stores no nulls, so a property that is null comes back absent. */
type Stored<Shape> = {
  [Key in keyof Shape as null extends Shape[Key] ? never : Key]: Shape[Key];
} & Partial<Shape>;

interface ModelRow {
  model: Stored<Omit<Model, 'settings' | 'split' | 'createdAt'>> & {
    settings: string;
    createdAt: number;
    split: string;
    trainingSize: number;
    validationSize: number;
    testSize: number;
  };
  epochs: Stored<Epoch>[];
  metrics: (Stored<Metrics> & { of: 'model' | 'majority'; day?: number })[];
}

export async function publishModel(
  database: Database,
  claim: Claim,
  model: NewModel,
  fit: Fit,
): Promise<void> {
  const { history, metrics, majorityBaseline, metricsByDay, split, settings, ...plain } = model;
  const { dataset } = model;
  const sizes = { trainingSize: split.training, validationSize: split.validation, testSize: split.test };
  const parameters = {
    model: {
      ...plain,
      ...integers({ ...plain, ...sizes }),
      settings: JSON.stringify(settings),
      split: split.description,
    },
    weights: {
      dataset,
      format: BigInt(WEIGHTS_FORMAT),
      preparation: JSON.stringify(fit.preparation),
      layout: JSON.stringify(fit.weights.layout),
      values: toStoredBytes(fit.weights.values),
    },
    epochs: history.map((epoch) => ({ ...epoch, dataset, epoch: BigInt(epoch.epoch) })),
    metrics: [
      { of: 'model', day: null, metrics },
      { of: 'majority', day: null, metrics: majorityBaseline },
      ...metricsByDay.map((entry) => ({ of: 'model', ...entry })),
    ].map(({ of, day, metrics: own }) => ({ ...own, dataset, of, ...integers({ day, count: own.count }) })),
  };
  await publish(database, claim, { model: model.id, warnings: model.warnings }, async (run) => {
    await run('models/publish', parameters);
    await run('models/make-current', { model: model.id, onRequest: false });
  });
}

/** Newest first. */
export async function listModels(
  database: Database,
  of: { ids?: readonly string[]; datasets?: readonly string[] },
): Promise<Model[]> {
  return (await database.read<ModelRow>('models/list', { ids: [], datasets: [], ...of })).map(modelOf);
}

export async function requireModel(database: Database, id: string): Promise<Model> {
  const model = (await listModels(database, { ids: [id] })).at(0);
  if (!model) throw noSuchModel(id);
  return model;
}

export function noSuchModel(id: string): UserError {
  return new UserError(
    'NOT_FOUND',
    `There is no model "${id}". \`learnergraph models\` lists them, as does Dataset.models.`,
  );
}

/** Makes a model answer for its target, whatever it has scored. */
export async function makeCurrent(database: Database, id: string): Promise<Model> {
  const model = await requireModel(database, id);
  if (model.leak)
    throw new UserError(
      'BAD_USER_INPUT',
      `${id} cannot become current. ${model.leak} Train one without that protocol.`,
    );
  await database.write('models/make-current', { model: id, onRequest: true });
  return model;
}

/** The one part of a model that changes. */
export function scoringRevisions(
  database: Database,
  ids: readonly string[],
): Promise<Pick<Model, 'id' | 'scoringRevision'>[]> {
  return database.read('models/revisions', { ids });
}

export async function readFit(database: Database, model: string): Promise<Fit> {
  type Row = { format: number; preparation: string; layout: string; values: Int8Array };
  const [{ format, preparation, layout, values }] = await database.read<Row>('models/fit', { model });
  if (format !== WEIGHTS_FORMAT) {
    throw new UserError(
      'UNAVAILABLE',
      `The model ${model} was stored by a newer learnergraph. Upgrade learnergraph.`,
    );
  }
  return {
    preparation: JSON.parse(preparation) as unknown,
    weights: { layout: JSON.parse(layout) as TensorValues['layout'], values: storedFloats(values) },
  };
}

/** The numbers among `fields`, as the integers that the driver would otherwise store as floats. */
function integers(fields: object): Record<string, bigint> {
  const numbers = Object.entries(fields).filter(
    (entry): entry is [string, number] => typeof entry[1] === 'number',
  );
  return Object.fromEntries(numbers.map(([name, value]) => [name, BigInt(value)]));
}

function modelOf({ model, epochs, metrics }: ModelRow): Model {
  const { trainingSize, validationSize, testSize, ...plain } = model;
  const measured = metrics.map(({ of, day = null, ...own }) => ({ of, day, metrics: { auc: null, ...own } }));
  const [overall, majority] = ['model', 'majority'].map(
    (of) => measured.filter((each) => each.of === of && each.day === null)[0],
  );
  return {
    day: null,
    leak: null,
    ...plain,
    settings: JSON.parse(model.settings) as Model['settings'],
    createdAt: new Date(model.createdAt).toISOString(),
    split: { description: model.split, training: trainingSize, validation: validationSize, test: testSize },
    history: epochs.map((epoch) => ({ validationLoss: null, validationAuc: null, ...epoch })),
    metrics: overall.metrics,
    majorityBaseline: majority.metrics,
    metricsByDay: measured.flatMap(({ day, metrics: own }) => (day === null ? [] : { day, metrics: own })),
  };
}
