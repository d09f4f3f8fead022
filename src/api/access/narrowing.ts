// What is taken out of an answer that a caller may have only in part.
import { coursesIn, may, requirePermission, seesCourse, seesDataset } from '../../domain/access.ts';
import type { Counts, Dataset } from '../../domain/dataset.ts';
import type { Explanation, Neighbor } from '../../domain/explanation.ts';
import type { InterventionRule } from '../../domain/intervention-rule.ts';
import type { Model } from '../../domain/model.ts';
import { requireJob } from '../../store/jobs.ts';
import { countsWithin } from '../../store/staff.ts';
import type { Context } from '../context.ts';
import { isProtected, readsProtected } from './protection.ts';

export interface Call<Root = unknown, Args = unknown> {
  root: Root;
  args: Args;
  context: Context;
}

export function ownDatasets(datasets: Dataset[], { context }: Call): Dataset[] {
  return datasets.filter(({ name }) => seesDataset(context.caller, name));
}

export function ownDataset(dataset: Dataset, call: Call): Dataset | null {
  return ownDatasets([dataset], call).at(0) ?? null;
}

export function ownNode(
  node: { __typename: string; dataset?: string; name: string },
  { context }: Call,
): object | null {
  const { __typename: type, dataset, name } = node;
  if ((type === 'Job' || type === 'Experiment') && !may(context.caller, 'MODELS')) return null;
  return type === 'Model' || seesDataset(context.caller, dataset ?? name) ? node : null;
}

export async function ownCounts(counts: Counts, { root: { name }, context }: Call<Dataset>): Promise<Counts> {
  const courses = coursesIn(context.caller, name);
  if (courses === null) return counts;
  const count = () => countsWithin(context.services.database, name, courses);
  return { ...counts, ...(await context.load.ofDataset(name, ['counts', courses], count, () => 1)) };
}

export function ownCourseKeys(keys: string[], { root: { dataset }, context }: Call<Model>): string[] {
  return keys.filter((course) => seesCourse(context.caller, { dataset, course }));
}

/** A model may lean on learners that it has stored from other courses. */
export function ownPeers(
  peers: (Explanation['peers'][number] & { dataset: string })[],
  { context }: Call,
): Explanation['peers'] {
  return peers.filter((peer) => seesCourse(context.caller, peer));
}

/** A learner's neighbors tell of their other courses. */
export async function ownNeighbors<Attention extends { all: (Neighbor & { dataset: string })[] }>(
  attention: Attention,
  { context: { caller, load } }: Call,
): Promise<Attention> {
  if (caller.courses === null) return attention;
  const areOwn = await Promise.all(
    attention.all.map(async ({ relation, dataset, key }) => {
      if (relation === 'COURSE') return seesCourse(caller, { dataset, course: key });
      if (relation !== 'RESOURCE') return true;
      const courses = await load.linkedKeys(
        { dataset, key },
        { list: 'resource-courses', after: '', limit: 1 },
      );
      return Boolean(courses?.totalCount);
    }),
  );
  return { ...attention, all: attention.all.filter((_, position) => areOwn[position]) };
}

export async function byOpenRules<Item extends { rule: InterventionRule }>(
  items: Item[],
  { root, context: { caller, load } }: Call<{ dataset: string }>,
): Promise<Item[]> {
  if (may(caller, 'PROTECTED_ATTRIBUTES')) return items;
  const facts = await load.knownFacts(root.dataset);
  return items.filter(({ rule }) => !readsProtected(rule, facts));
}

export function openFacts<Fact extends { protected: boolean }>(facts: Fact[], { context }: Call): Fact[] {
  return may(context.caller, 'PROTECTED_ATTRIBUTES') ? facts : facts.filter((fact) => !fact.protected);
}

/** The setting may stand in `settings`, in a variant's, or in `vary`. */
export async function requireOpenTraining({
  args: { input },
  context: { caller, load },
}: Call<unknown, { input: { dataset: string; attribute?: string | null } }>): Promise<void> {
  if (may(caller, 'PROTECTED_ATTRIBUTES') || !(await load.dataset(input.dataset))) return;
  if (
    /"protectedAttributes"(?!:false)/.test(JSON.stringify(input)) ||
    (input.attribute && isProtected(input.attribute, await load.knownFacts(input.dataset)))
  )
    requirePermission(caller, 'PROTECTED_ATTRIBUTES', 'Training on protected attributes');
}

export async function requireRightToCancel({ args, context }: Call<unknown, { id: string }>): Promise<void> {
  const { kind } = await requireJob(context.services.database, args.id);
  if (kind === 'IMPORT' || kind === 'FORGET' || kind === 'DELETE')
    requirePermission(context.caller, 'DATA', 'Cancelling an import or an erasure');
}
