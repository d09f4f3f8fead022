import { ArgsType, Field, ID, Int } from 'type-graphql';
import { z } from 'zod';
import { compareRanked, type Ranked } from '../../analytics/ranking.ts';
import type { Shortlist } from '../../analytics/shortlist.ts';
import { isFinished } from '../../domain/course.ts';
import type { StoredCourse } from '../../store/courses.ts';
import type { EnrollmentDetails, EnrollmentKey, StoredEnrollment } from '../../store/enrollments.ts';
import { searchLearners } from '../../store/learners.ts';
import type { Context } from '../context.ts';
import { enumType } from '../enums.ts';
import { FollowUpFilter } from '../follow-up/type.ts';
import { type Loaders, required } from '../loaders.ts';
import { type Connection, connectionOf, PageArgs, pageSize, readCursor, sliceOf } from '../pagination.ts';
import { type Pin, requireIntact, viewOf } from '../prediction/lookup.ts';
import { MoveFilter, TransitionFilter } from '../stage/type.ts';
import { NewlyAtRiskFilter, ShortlistRuleInput } from '../warning/type.ts';
import {
  type Filters,
  filtersByRisk,
  inOrderOfKey,
  NO_RISKS,
  type RiskSource,
  selectEnrollments,
} from './selection.ts';

const EnrollmentOrder = enumType('EnrollmentOrder', 'The order of a list of enrollments.', {
  LEARNER: "By the learner's key, then the course's.",
  RISK: 'Descending, the unscored last, ties by key. A cursor keeps to the scoring that it began in.',
});

@ArgsType()
export class EnrollmentArgs extends PageArgs {
  @Field(() => EnrollmentOrder, { nullable: true, defaultValue: 'LEARNER' })
  orderBy!: 'LEARNER' | 'RISK' | null;

  @Field(() => ID, {
    nullable: true,
    description: "Whose risks to rank and filter by. By default the dataset's current model.",
  })
  model?: string | null;

  @Field(() => Int, {
    nullable: true,
    description: "The day whose risks to rank and filter by. By default each course's highest day scored.",
  })
  day?: number | null;

  @Field(() => String, {
    nullable: true,
    description: 'Only the learners that `Dataset.learners` finds by these words.',
  })
  search?: string | null;

  @Field(() => Boolean, {
    nullable: true,
    description: 'Only those in courses that have finished, or only those in the others.',
  })
  finished?: boolean | null;

  @Field(() => TransitionFilter, { nullable: true, description: 'Only those in one cell of a transition.' })
  transition?: TransitionFilter | null;

  @Field(() => MoveFilter, {
    nullable: true,
    description: 'Only those who fell, rose or stayed between two stages.',
  })
  moved?: MoveFilter | null;

  @Field(() => Boolean, {
    nullable: true,
    description: 'Only those with no ties, or only those with some. With `day`, as of that day.',
  })
  isolated?: boolean | null;

  @Field(() => FollowUpFilter, {
    nullable: true,
    description: 'Only those whom advisers have, or have not, contacted or cleared.',
  })
  followUp?: FollowUpFilter | null;

  @Field(() => NewlyAtRiskFilter, { nullable: true, description: 'Only those who have become at risk.' })
  newlyAtRisk?: NewlyAtRiskFilter | null;

  @Field(() => ShortlistRuleInput, {
    nullable: true,
    description:
      'Only the most at risk of those who pass the other filters. `shortlist` then says what to expect.',
  })
  shortlist?: ShortlistRuleInput | null;
}

export type ListedEnrollment = StoredEnrollment & { pin?: Pin };

export type EnrollmentPage = Connection<ListedEnrollment> & { shortlist: Shortlist | null };

const position = { learner: z.string(), course: z.string() };
const riskSource = z.strictObject({
  view: z.object({ model: z.string(), revision: z.int() }).nullable(),
  day: z.int().nullable(),
});
const CURSORS = {
  LEARNER: z.strictObject({ ...position, risk: z.null(), filteredBy: riskSource.optional() }),
  RISK: z.strictObject({ ...position, risk: z.number().nullable(), rankedBy: riskSource }),
};

export async function listEnrollments(
  { load, services }: Context,
  dataset: string,
  allCourses: StoredCourse[],
  args: EnrollmentArgs,
): Promise<EnrollmentPage> {
  const courses = allCourses.filter(
    (course) => args.finished == null || isFinished(course) === args.finished,
  );
  const size = pageSize(args);
  const isByRisk = args.orderBy === 'RISK';
  const readsRisks = isByRisk || filtersByRisk(args);
  const after: (Ranked & { rankedBy?: RiskSource; filteredBy?: RiskSource }) | null = isByRisk
    ? readCursor(args, CURSORS.RISK)
    : readCursor(args, CURSORS.LEARNER);
  const source = readsRisks
    ? (after?.rankedBy ??
      after?.filteredBy ?? { view: await viewOf(load, dataset, args.model), day: args.day ?? null })
    : NO_RISKS;
  if (after && source.view) await requireIntact(load, source.view);

  const found = args.search ? await searchLearners(services.database, dataset, args.search) : null;
  const filters = { ...(args as Filters), among: found && new Set(found) };
  const { ranked, shortlist } = await selectEnrollments(load, dataset, courses, source, filters);
  const sorted = readsRisks && !isByRisk ? inOrderOfKey(ranked) : ranked;
  const pin = source.view ? { view: source.view, isDefault: args.model == null } : undefined;
  const pinned = readsRisks ? { [isByRisk ? 'rankedBy' : 'filteredBy']: source } : {};
  const page = await connectionOf(
    sliceOf(sorted, size, (item) => !after || compareRanked(item, after) > 0),
    (item) => ({ ...item, ...pinned }),
    async ({ course, learner }) => ({
      ...required(await findEnrollment(load, { dataset, course, learner })),
      pin,
    }),
  );
  return { ...page, shortlist };
}

export async function findEnrollment(
  load: Loaders,
  { dataset, course, learner }: EnrollmentKey,
): Promise<StoredEnrollment | null> {
  return (await load.enrollmentsOf({ dataset, key: learner })).find((each) => each.course === course) ?? null;
}

export async function detailsOf(
  load: Loaders,
  { dataset, course, learner }: EnrollmentKey,
): Promise<EnrollmentDetails> {
  return required(await load.enrollmentDetails({ dataset, course, learner }));
}
