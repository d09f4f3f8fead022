import { Args, ArgsType, Ctx, Field, FieldResolver, Float, Int, Resolver, Root } from 'type-graphql';
import type { Shortlist } from '../../analytics/shortlist.ts';
import type { Reason } from '../../domain/explanation.ts';
import type { Context } from '../context.ts';
import type { EnrollmentPage } from '../enrollment/listing.ts';
import { EnrollmentConnection } from '../enrollment/type.ts';
import { changeOf, dateOf, previousPrediction } from '../prediction/history.ts';
import type { ServedPrediction } from '../prediction/lookup.ts';
import { PredictionType } from '../prediction/type.ts';
import { reasonsFor } from './reasons.ts';
import { ReasonArgs, ReasonType, ShortlistType } from './type.ts';

@ArgsType()
class EarlierArgs {
  @Field(() => Int, {
    nullable: true,
    defaultValue: 1,
    description: 'Goes back at least this many days: 7 for last week, however often the course is scored.',
  })
  daysBefore!: number | null;
}

@Resolver(() => PredictionType)
export class WarningResolver {
  @FieldResolver(() => [ReasonType], {
    nullable: true,
    description:
      'Why the risk is what it is, the strongest reason first. They are computed on request, for a whole page at once. Null without a risk.',
  })
  reasons(
    @Root() prediction: ServedPrediction,
    @Args(() => ReasonArgs) args: ReasonArgs,
    @Ctx() context: Context,
  ): Promise<Reason[] | null> {
    return reasonsFor(context, prediction, args);
  }

  @FieldResolver(() => String, {
    nullable: true,
    description: 'The date of `day`, as YYYY-MM-DD. Null where the course has no start.',
  })
  date(@Root() { scoring }: ServedPrediction, @Ctx() { load }: Context): Promise<string | null> {
    return dateOf(load, scoring);
  }

  @FieldResolver(() => PredictionType, {
    nullable: true,
    description:
      "The same model's prediction at the course's scoring before. Null if the learner had none there.",
  })
  previous(
    @Root() prediction: ServedPrediction,
    @Args(() => EarlierArgs) { daysBefore }: EarlierArgs,
    @Ctx() { load }: Context,
  ): Promise<ServedPrediction | null> {
    return previousPrediction(load, prediction, daysBefore);
  }

  @FieldResolver(() => Float, { nullable: true, description: 'The risk, less that of `previous`.' })
  change(
    @Root() prediction: ServedPrediction,
    @Args(() => EarlierArgs) { daysBefore }: EarlierArgs,
    @Ctx() { load }: Context,
  ): Promise<number | null> {
    return changeOf(load, prediction, daysBefore);
  }
}

@Resolver(() => EnrollmentConnection)
export class ShortlistResolver {
  @FieldResolver(() => ShortlistType, {
    nullable: true,
    description: 'What to expect of the whole list. Null unless it was asked for with `shortlist`.',
  })
  shortlist(@Root() page: EnrollmentPage): Shortlist | null {
    return page.shortlist;
  }
}
