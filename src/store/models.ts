import { UserError } from '../domain/errors.ts';
import type { Claim } from '../domain/job.ts';
import type { Epoch, Fit, Metrics, Model, NewModel } from '../domain/model.ts';
import type { ModelDocuments, Ruling, Skill, Standing } from '../domain/model-card.ts';
import type { Database, RunQuery } from './database.ts';
import { publish } from './jobs.ts';
import { writeDocuments } from './model-documents.ts';
import { pack, type Packed, unpack } from './packing.ts';

const WEIGHTS_FORMAT = 1;

/** Neo4j stores no nulls, so a property that is null comes back absent. */
type Stored<Shape> = {
  [Key in keyof Shape as null extends Shape[Key] ? never : Key]: Shape[Key];
} & Partial<Shape>;

/** A property holds no list of records, so each curve lies in parallel lists. */
type StoredMetrics = Stored<Omit<Metrics, 'reliability' | 'roc'>> &
  Record<
    'binCounts' | 'binPromised' | 'binObserved' | 'rocThresholds' | 'rocFalseAlarmRates' | 'rocRecalls',
    number[]
  >;

interface ModelRow {
  model: Stored<Omit<Model, 'settings' | 'split' | 'createdAt' | 'verdict'>> & {
    skill: Skill;
    verdict: string;
    settings: string;
    createdAt: number;
    split: string;
    trainingSize: number;
    validationSize: number;
    testSize: number;
  };
  epochs: Stored<Epoch>[];
  metrics: (StoredMetrics & {
    of: 'model' | 'majority';
    day?: number;
    stage?: number;
    leastCourses?: number;
  })[];
}

export async function publishModel(
  database: Database,
  claim: Claim,
  model: NewModel,
  { fits, documents, ruling }: { fits: Fit[]; documents: ModelDocuments; ruling: Ruling | null },
): Promise<void> {
  const {
    history,
    metrics,
    majorityBaseline,
    metricsByDay,
    metricsByStage,
    metricsByCourseCount,
    split,
    settings,
    verdict,
    ...plain
  } = model;
  const { dataset } = model;
  const sizes = { trainingSize: split.training, validationSize: split.validation, testSize: split.test };
  const parameters = {
    model: {
      ...plain,
      ...integers({ ...plain, ...sizes }),
      settings: JSON.stringify(settings),
      split: split.description,
      skill: verdict.skill,
      verdict: verdict.text,
    },
    epochs: history.map((epoch) => ({
      ...epoch,
      dataset,
      ...integers({ epoch: epoch.epoch, stage: epoch.stage }),
    })),
    metrics: [
      { of: 'model', metrics },
      { of: 'majority', metrics: majorityBaseline },
      ...[...metricsByDay, ...metricsByStage, ...metricsByCourseCount].map((entry) => ({
        of: 'model',
        ...entry,
      })),
    ].map(({ metrics: own, ...scope }) => ({ ...metricsRow(own), ...scope, ...integers(scope), dataset })),
  };
  await publish(database, claim, { model: model.id, warnings: model.warnings }, async (run) => {
    await run('models/publish', parameters);
    await writeFits(run, model, fits);
    await writeDocuments(run, model, documents);
    if (ruling) await addRuling(run, model.id, ruling);
    await run('models/make-current', { model: model.id, onRequest: false });
  });
}

export async function writeFits(
  run: RunQuery,
  { id, dataset }: Pick<Model, 'id' | 'dataset'>,
  fits: Fit[],
): Promise<void> {
  for (const { stage, heldOut, ...learned } of fits) {
    const weights = { dataset, heldOut, ...integers({ stage, format: WEIGHTS_FORMAT }), ...pack(learned) };
    await run('models/add-fit', { model: id, weights });
  }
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

export async function addRuling(run: RunQuery, model: string, ruling: Ruling): Promise<void> {
  await run('models/add-ruling', { model, ...ruling });
}

export function readModelStandings(
  database: Database,
  ids: readonly string[],
): Promise<(Standing & { id: string })[]> {
  return database.read('models/standings', { ids });
}

/** The one part of a model that changes. */
export function scoringRevisions(
  database: Database,
  ids: readonly string[],
): Promise<(Pick<Model, 'id' | 'scoringRevision'> & { oldestRevision: number })[]> {
  return database.read('models/revisions', { ids });
}

export async function readFits(database: Database, model: string): Promise<Fit[]> {
  const rows = await database.read<Packed & Pick<Fit, 'stage' | 'heldOut'> & { format: number }>(
    'models/fits',
    { model },
  );
  if (rows.some(({ format }) => format !== WEIGHTS_FORMAT)) {
    throw new UserError(
      'UNAVAILABLE',
      `The model ${model} was stored by a newer learnergraph. Upgrade learnergraph.`,
    );
  }
  return rows.map((row) => ({
    ...(unpack(row) as Pick<Fit, 'preparation' | 'weights' | 'calibration'>),
    stage: row.stage,
    heldOut: row.heldOut,
  }));
}

/** The numbers among `fields`, as the integers that the driver would otherwise store as floats. */
function integers(fields: object): Record<string, bigint> {
  const numbers = Object.entries(fields).filter(
    (entry): entry is [string, number] => typeof entry[1] === 'number',
  );
  return Object.fromEntries(numbers.map(([name, value]) => [name, BigInt(value)]));
}

function metricsRow({ reliability, roc, ...plain }: Metrics) {
  return {
    ...plain,
    count: BigInt(plain.count),
    confusion: plain.confusion.map(BigInt),
    binCounts: reliability.map(({ count }) => BigInt(count)),
    binPromised: reliability.map(({ promised }) => promised),
    binObserved: reliability.map(({ observed }) => observed),
    rocThresholds: roc.map(({ threshold }) => threshold),
    rocFalseAlarmRates: roc.map(({ falseAlarmRate }) => falseAlarmRate),
    rocRecalls: roc.map(({ recall }) => recall),
  };
}

function metricsOf(row: StoredMetrics): Metrics {
  const { binCounts, binPromised, binObserved, rocThresholds, rocFalseAlarmRates, rocRecalls, ...plain } =
    row;
  return {
    auc: null,
    averagePrecision: null,
    ...plain,
    reliability: binCounts.map((count, bin) => ({
      count,
      promised: binPromised[bin],
      observed: binObserved[bin],
    })),
    roc: rocThresholds.map((threshold, point) => ({
      threshold,
      falseAlarmRate: rocFalseAlarmRates[point],
      recall: rocRecalls[point],
    })),
  };
}

function modelOf({ model, epochs, metrics }: ModelRow): Model {
  const { trainingSize, validationSize, testSize, skill, ...plain } = model;
  const measured = metrics.map(({ of, day = null, stage = null, leastCourses = null, ...own }) => ({
    of,
    leastCourses,
    day,
    stage,
    metrics: metricsOf(own),
  }));
  const [overall, majority] = ['model', 'majority'].map(
    (of) =>
      measured.filter((each) => each.of === of && (each.day ?? each.stage ?? each.leastCourses) === null)[0],
  );
  return {
    day: null,
    attribute: null,
    leak: null,
    cuts: null,
    stageCount: null,
    courseLength: null,
    ...plain,
    settings: JSON.parse(model.settings) as Model['settings'],
    verdict: { skill, text: model.verdict },
    createdAt: new Date(model.createdAt).toISOString(),
    split: { description: model.split, training: trainingSize, validation: validationSize, test: testSize },
    history: epochs.map((epoch) => ({ stage: null, validationLoss: null, validationAuc: null, ...epoch })),
    metrics: overall.metrics,
    majorityBaseline: majority.metrics,
    metricsByDay: measured.flatMap(({ day, metrics: own }) => (day === null ? [] : { day, metrics: own })),
    metricsByCourseCount: measured.flatMap(({ leastCourses, metrics: own }) =>
      leastCourses === null ? [] : { leastCourses, metrics: own },
    ),
    metricsByStage: measured.flatMap(({ stage, metrics: own }) =>
      stage === null ? [] : { stage, metrics: own },
    ),
  };
}
