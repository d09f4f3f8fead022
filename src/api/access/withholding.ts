// Aggregates as those see them who may not see the learners in them.
import type { ActivityPeriod } from '../../analytics/activity.ts';
import { DEFAULT_THRESHOLD, type RiskSummary } from '../../analytics/risk-change.ts';
import { countsToWithhold, isSmall } from '../../analytics/small-cells.ts';
import { type GuardedTables, withholdSmallCells } from '../../analytics/withheld-stages.ts';
import { may, requirePermission, seesCourse } from '../../domain/access.ts';
import { DAYS_A_WEEK } from '../../domain/days.ts';
import { groupBy } from '../../domain/group-by.ts';
import type { Metrics, Model } from '../../domain/model.ts';
import type { Fairness, GroupRates, Scores, TopShare } from '../../domain/model-card.ts';
import type { ScoringHeader } from '../../domain/scoring.ts';
import { FEWEST_FOR_A_RATE } from '../../learning/card/fairness.ts';
import { sum } from '../../numeric/statistics.ts';
import type { StoredResource } from '../../store/catalog.ts';
import type { StoredCourse } from '../../store/courses.ts';
import type { UseTotals } from '../../store/uses.ts';
import type { ServedCard } from '../card/type.ts';
import { type Loaders, required } from '../loaders.ts';
import { type ScoredStage, scoredStages, stageTablesOf } from '../stage/lookup.ts';
import type { Call } from './narrowing.ts';

const WITHHELD = { withheld: true };

export async function sharesWithheld(
  _shares: unknown,
  { root, context: { load } }: Call<ScoredStage>,
): Promise<object[]> {
  const stages = await scoredStages(load, root.course, root.model.id);
  return (await guardedTables(load, stages)).shares[stages.findIndex(({ number }) => number === root.number)];
}

export async function transitionsWithheld(
  transitions: object[],
  { root, args, context: { load } }: Call<StoredCourse, { model?: string | null }>,
): Promise<object[]> {
  if (transitions.length === 0) return transitions;
  const tables = await guardedTables(load, await scoredStages(load, root, args.model));
  return transitions.map((transition, position) => ({ ...transition, cells: tables.transitions[position] }));
}

function guardedTables(load: Loaders, stages: ScoredStage[]): Promise<GuardedTables> {
  return load.ofDataset(
    stages[0].course.dataset,
    ['withheld stages', stages.map(({ scoring }) => scoring.id)],
    async () => withholdSmallCells(await stageTablesOf(load, stages)),
    ({ transitions }) => transitions.flat().length,
  );
}

/** Periods of two lengths, or counts at two thresholds, could be taken from each other. */
export function requireWeeks({ args, context }: Call<unknown, { step: number | null }>): void {
  if ((args.step ?? DAYS_A_WEEK) !== DAYS_A_WEEK)
    requirePermission(context.caller, 'LEARNERS', `A \`step\` other than ${DAYS_A_WEEK}`);
}

export function requireUsualThreshold({ args, context }: Call<unknown, { threshold: number | null }>): void {
  if ((args.threshold ?? DEFAULT_THRESHOLD) !== DEFAULT_THRESHOLD)
    requirePermission(context.caller, 'LEARNERS', `A \`threshold\` other than ${DEFAULT_THRESHOLD}`);
}

export function activityWithheld(periods: ActivityPeriod[]): object[] {
  const withheld = countsToWithhold(periods.map(({ activeLearners }) => activeLearners));
  return periods.map((period, position) =>
    withheld.has(position) ? { day: period.day, days: period.days, ...WITHHELD } : period,
  );
}

/** `noLongerAtRisk` would complete the sum that leads from one scoring's `atRisk` to the next one's. */
export async function risksWithheld(
  { mean, median, atRisk, earlierAtRisk, newlyAtRisk }: RiskSummary,
  { root: { model, learnerCount }, context }: Call<ScoringHeader>,
): Promise<object> {
  if (isSmall(learnerCount)) return WITHHELD;
  // With stages, those at risk are a sum of classes that may be withheld.
  const { stageCount } = await context.load.knownModel(model);
  if (stageCount !== null || isSmall(atRisk) || isSmall(learnerCount - atRisk))
    return { mean, median, ...WITHHELD };
  const stillAtRisk = atRisk - (newlyAtRisk ?? atRisk);
  const isTelling = [newlyAtRisk ?? 0, stillAtRisk, (earlierAtRisk ?? 0) - stillAtRisk].some(isSmall);
  return { mean, median, atRisk, ...(isTelling ? WITHHELD : { newlyAtRisk }) };
}

export function totalsWithheld(totals: UseTotals): object {
  return isSmall(totals.learners) ? WITHHELD : totals;
}

export async function completionWithheld(
  completion: number,
  { root, context }: Call<StoredResource>,
): Promise<number | null> {
  return isSmall(required(await context.load.useTotals(root)).learners) ? null : completion;
}

/** A rate in full is a fraction, and gives away the two counts behind it. */
export function rounded(value: number): number {
  return Number(value.toFixed(3));
}

export function ofEnoughLearners<Row extends { scores?: Scores; metrics?: Metrics }>(rows: Row[]): Row[] {
  return rows.filter(({ scores, metrics }) => (scores?.learners ?? metrics?.count ?? 0) >= FEWEST_FOR_A_RATE);
}

export function ofLargeTest(figures: object, { root }: Call<Model | ServedCard>): object | null {
  return ('model' in root ? root.model : root).split.test >= FEWEST_FOR_A_RATE ? figures : null;
}

export function ofLongLists(top: TopShare[], { root }: Call<ServedCard>): TopShare[] {
  return top.filter(({ share }) => share * root.overall.learners >= FEWEST_FOR_A_RATE);
}

export function ofOwnCourses(
  rows: ServedCard['byCourse'],
  { root, context: { caller } }: Call<ServedCard>,
): ServedCard['byCourse'] {
  const own = rows.filter(({ course }) => seesCourse(caller, { dataset: root.model.dataset, course }));
  return may(caller, 'LEARNERS') ? own : ofEnoughLearners(own);
}

/** The card names no tiny group, but its size is what the named ones leave of the test set. */
export function fairnessWithheld(fairness: Fairness, { root }: Call<ServedCard>): object {
  const groups = [...groupBy(fairness.groups, ({ attribute }) => attribute)].flatMap(([attribute, named]) => {
    const sizes = named.map(({ learners }) => learners);
    const rest = root.overall.learners - sum(sizes);
    if (!isSmall(rest)) return named;
    const withheld = countsToWithhold([...sizes, rest]);
    const all: Partial<GroupRates>[] = [...named, { group: '(too few to name)' }];
    return all.map((rates, position) =>
      withheld.has(position) ? { attribute, group: rates.group, ...WITHHELD } : rates,
    );
  });
  return { ...fairness, groups };
}
