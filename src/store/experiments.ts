import { UserError } from '../domain/errors.ts';
import type { Experiment, Measured, Scores, VariantResult } from '../domain/experiment.ts';
import type { Claim } from '../domain/job.ts';
import type { Database } from './database.ts';
import { publish } from './jobs.ts';

/** What a variant's `Metrics` node measures: one split, the test set, or a day or a stage over all splits. */
interface Scope {
  of: 'variant' | 'majority';
  split?: number;
  test?: true;
  day?: number;
  stage?: number;
}

type VariantNode = Omit<VariantResult, 'settings' | 'splits' | 'test' | 'metricsByDay' | 'metricsByStage'>;

interface VariantRow {
  experiment: string;
  variant: VariantNode & { settings: string };
  metrics: (Scores & Scope)[];
}

/** The experiment appears whole as its job succeeds, or not at all. */
export async function publishExperiment(
  database: Database,
  claim: Claim,
  experiment: Omit<Experiment, 'job' | 'createdAt'>,
  variants: VariantResult[],
): Promise<void> {
  const { id, warnings } = experiment;
  await publish(database, claim, { experiment: id, warnings }, async (run) => {
    await run('experiments/publish', { experiment: { ...experiment, job: claim.id } });
    for (const [position, result] of variants.entries()) {
      const { settings, splits, test, metricsByDay, metricsByStage, ...plain } = result;
      const metrics = [
        ...splits.flatMap((measured, split) => nodesOf(measured, { split: split + 1 })),
        ...(test ? nodesOf(test, { test: true }) : []),
        ...[...metricsByDay, ...metricsByStage].map(({ metrics: own, ...when }) => ({
          ...own,
          ...when,
          of: 'variant',
        })),
      ];
      const variant = { ...plain, position, settings: JSON.stringify(settings) };
      await run('experiments/add-variant', { experiment: id, variant, metrics });
    }
  });
}

function nodesOf({ metrics, majorityBaseline }: Measured, scope: Omit<Scope, 'of'>): (Scores & Scope)[] {
  return [
    { ...metrics, ...scope, of: 'variant' },
    { ...majorityBaseline, ...scope, of: 'majority' },
  ];
}

/** Newest first. */
export async function listExperiments(
  database: Database,
  of: { ids?: readonly string[]; datasets?: readonly string[] },
): Promise<Experiment[]> {
  const rows = await database.read<{ experiment: Omit<Experiment, 'createdAt'> & { createdAt: number } }>(
    'experiments/list',
    { ids: [], datasets: [], ...of },
  );
  return rows.map(({ experiment }) => ({
    ...experiment,
    createdAt: new Date(experiment.createdAt).toISOString(),
  }));
}

/** In the order in which they were tried. */
export async function readVariants(
  database: Database,
  ids: readonly string[],
): Promise<(VariantResult & { experiment: string })[]> {
  const rows = await database.read<VariantRow>('experiments/variants', { ids });
  return rows.map(({ experiment, variant, metrics: nodes }) => {
    const entries = nodes.map(({ of, split, test, day, stage, ...metrics }) => ({
      ...{ of, split, test, day, stage },
      metrics,
    }));
    const measured = (isWanted: (scope: Scope) => boolean): Measured[] => {
      const [own, majority] = ['variant', 'majority'].map((of) =>
        entries.filter((entry) => entry.of === of && isWanted(entry)),
      );
      return own.map(({ metrics }, index) => ({ metrics, majorityBaseline: majority[index].metrics }));
    };
    return {
      ...variant,
      experiment,
      settings: JSON.parse(variant.settings) as VariantResult['settings'],
      splits: measured(({ split }) => split !== undefined),
      test: measured(({ test }) => test === true).at(0) ?? null,
      metricsByDay: entries.flatMap(({ day, metrics }) => (day === undefined ? [] : { day, metrics })),
      metricsByStage: entries.flatMap(({ stage, metrics }) =>
        stage === undefined ? [] : { stage, metrics },
      ),
    };
  });
}

export async function requireExperiment(
  database: Database,
  id: string,
): Promise<{ experiment: Experiment; variants: VariantResult[] }> {
  const experiment = (await listExperiments(database, { ids: [id] })).at(0);
  if (experiment) return { experiment, variants: await readVariants(database, [id]) };
  throw noSuchExperiment(id);
}

export function noSuchExperiment(id: string): UserError {
  return new UserError(
    'NOT_FOUND',
    `There is no experiment "${id}". \`learnergraph experiments\` lists them.`,
  );
}

/** The layers that a dataset's ties have, in order. */
export async function tieLayers(database: Database, dataset: string): Promise<string[]> {
  return (await database.read<{ layer: string }>('experiments/tie-layers', { dataset })).map(
    ({ layer }) => layer,
  );
}
