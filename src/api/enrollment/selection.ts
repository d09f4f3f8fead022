// Who belongs in a list of enrollments, for the API and the command line alike. The filters narrow it, and then a
// shortlist cuts what is left.
import { compareRanked, rank, type Ranked } from '../../analytics/ranking.ts';
import { requireSoundRule, type Shortlist, shortlistOf } from '../../analytics/shortlist.ts';
import { UserError } from '../../domain/errors.ts';
import { listOf } from '../../domain/wording.ts';
import type { StoredCourse } from '../../store/courses.ts';
import { followUpTest } from '../follow-up/filter.ts';
import { type Loaders, required } from '../loaders.ts';
import { peersIn } from '../peer/lookup.ts';
import { scoringAt, scoringsOf, type View } from '../prediction/lookup.ts';
import { moversIn } from '../stage/lookup.ts';
import { newlyAtRiskIn, requireSoundSince } from '../warning/newly-at-risk.ts';
import type { EnrollmentArgs } from './listing.ts';
import { learnersInCell } from './transition.ts';

export type Filters = Pick<
  EnrollmentArgs,
  'moved' | 'transition' | 'isolated' | 'day' | 'followUp' | 'newlyAtRisk' | 'shortlist'
> & {
  /** Learners' keys. */
  among?: ReadonlySet<string> | null;
};

/** Whose risks count, and at which day. Without a day, each course's latest. */
export interface RiskSource {
  view: View | null;
  day: number | null;
}

export const NO_RISKS: RiskSource = { view: null, day: null };

export interface Selection {
  /** By risk, and without risks by key. */
  ranked: Ranked[];
  shortlist: Shortlist | null;
}

export function filtersByRisk({ shortlist, newlyAtRisk }: Filters): boolean {
  return Boolean(shortlist ?? newlyAtRisk);
}

export async function selectEnrollments(
  load: Loaders,
  dataset: string,
  courses: StoredCourse[],
  source: RiskSource,
  filters: Filters,
): Promise<Selection> {
  if (filters.shortlist) requireSoundRule(filters.shortlist);
  if (filters.newlyAtRisk) requireSoundSince(filters.newlyAtRisk);
  if (filtersByRisk(filters)) await requireRisks(load, dataset, source.view);
  const [all, isWanted] = await Promise.all([
    ranking(load, dataset, courses, source),
    filterOf(load, courses, source, filters),
  ]);
  const ranked = isWanted ? all.filter(isWanted) : all;
  if (!filters.shortlist) return { ranked, shortlist: null };
  const shortlist = shortlistOf(
    ranked.flatMap(({ risk }) => risk ?? []),
    filters.shortlist,
  );
  return { ranked: ranked.slice(0, shortlist.size), shortlist };
}

export function inOrderOfKey(ranked: Ranked[]): Ranked[] {
  return ranked.map((item) => ({ ...item, risk: null })).sort(compareRanked);
}

/** Otherwise an empty list would be read as nobody being at risk. */
export async function requireRisks(load: Loaders, dataset: string, view: View | null): Promise<void> {
  if (!view)
    throw new UserError(
      'NOT_FOUND',
      `"${dataset}" has no model, so nobody has a risk. Run \`train\`, and then \`predict\`.`,
    );
  if ((await load.knownModel(view.model)).adverseCount > 0) return;
  throw new UserError(
    'UNSUITABLE_DATA',
    `${view.model} has no adverse class, so nobody has a risk. Name another model, or train one with \`--set classes=A,B,C\` from best to worst.`,
  );
}

/** Null where nothing narrows the list. */
async function filterOf(
  load: Loaders,
  courses: StoredCourse[],
  source: RiskSource,
  { among, moved, transition, isolated, day, followUp, newlyAtRisk }: Filters,
): Promise<((item: Ranked) => boolean) | null> {
  if (!among && !moved && !transition && isolated == null && !followUp && !newlyAtRisk) return null;
  const ofEach = <Value>(find: (course: StoredCourse) => Promise<Value>) => Promise.all(courses.map(find));
  const [movers, cell, peers, followed, risen] = await Promise.all([
    moved && moversIn(load, courses, moved),
    transition && learnersInCell(load, courses, transition),
    isolated == null ? null : ofEach((course) => peersIn(load, course, day)),
    followUp && ofEach((course) => followUpTest(load, course, followUp)),
    newlyAtRisk && ofEach((course) => newlyAtRiskIn(load, course, source, newlyAtRisk)),
  ]);
  const positions = new Map(courses.map(({ key }, position) => [key, position]));
  return ({ course, learner }) => {
    const position = required(positions.get(course));
    return (
      (!among || among.has(learner)) &&
      (!cell || cell[position].has(learner)) &&
      (!movers || movers[position].has(learner)) &&
      (!peers || peers[position].isIsolated(learner) === isolated) &&
      (!followed || followed[position](learner)) &&
      (!risen || risen[position].has(learner))
    );
  };
}

async function ranking(
  load: Loaders,
  dataset: string,
  courses: StoredCourse[],
  { view, day }: RiskSource,
): Promise<Ranked[]> {
  const byCourse = await Promise.all(
    courses.map(({ key }) => scoringsOf(load, view, { dataset, course: key })),
  );
  const scorings = byCourse.map((own) => scoringAt(own, day));
  // The list would be in order of key, and be read as a ranking.
  if (day !== null && courses.length > 0 && !scorings.some(Boolean)) {
    const days = [...new Set(byCourse.flat().map((scoring) => scoring.day))].sort((a, b) => a - b);
    throw new UserError(
      'NOT_FOUND',
      `There is nothing to rank by at day ${day}. Score it with \`predict\`, or choose a day that is scored: ${listOf(days.filter(Number.isFinite).map(String), 50) || 'none yet'}.`,
    );
  }
  const compute = async () => {
    const ranked = courses.map(async (course, index) => {
      const scoring = scorings[index];
      const [roster, predictions, model] = await Promise.all([
        load.roster(course),
        scoring && load.predictions(scoring.id),
        scoring && load.knownModel(scoring.model),
      ]);
      return {
        course: course.key,
        roster,
        predictions: predictions && model && { ...model, ...predictions },
      };
    });
    return rank(await Promise.all(ranked));
  };
  const sources = courses.map(({ key }, index) => [key, scorings[index]?.id]);
  return load.ofDataset(dataset, ['ranking', sources], compute, ({ length }) => length);
}
