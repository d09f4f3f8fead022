import { GraphQLSafeInt } from 'graphql-scalars';
import { ArgsType, Field, Float, Int, ObjectType } from 'type-graphql';
import { DAYS_A_WEEK } from '../../domain/days.ts';
import { UserError } from '../../domain/errors.ts';
import { Withholdable } from '../access/withholdable.ts';

@ArgsType()
export class ActivityArgs {
  @Field(() => Int, { nullable: true, defaultValue: DAYS_A_WEEK, description: 'The days in each period.' })
  step!: number | null;
}

export function stepOf({ step }: ActivityArgs): number {
  if (step === null || step >= 1) return step ?? DAYS_A_WEEK;
  throw new UserError('BAD_USER_INPUT', `\`step\` must be at least 1, and is ${step}.`);
}

@ObjectType({ description: 'The events of one activity type.' })
class KindActivity {
  @Field(() => String, { description: "The source's name for the type, such as `quiz`." })
  kind!: string;

  @Field(() => GraphQLSafeInt, { description: 'How many.' })
  events!: number;
}

@ObjectType('ActivityPeriod', { description: 'What was done in a stretch of days.' })
export class ActivityPeriodType extends Withholdable {
  @Field(() => Int, { description: 'Its first day, which is negative before the course starts.' })
  day!: number;

  @Field(() => Int, { description: 'Its length, which is short where the data ends within it.' })
  days!: number;

  @Field(() => GraphQLSafeInt, { nullable: true, description: 'Clicks and other events.' })
  events!: number;

  @Field(() => GraphQLSafeInt, { nullable: true, description: 'Time spent, where the source records it.' })
  seconds!: number;

  @Field(() => Int, { nullable: true, description: 'How many learners did anything.' })
  activeLearners!: number;

  @Field(() => [KindActivity], {
    nullable: true,
    description: 'The events by type, leaving out types with none.',
  })
  kinds!: KindActivity[];
}

@ObjectType('MedianActivity', { description: 'The median of those who were enrolled in a stretch of days.' })
export class MedianActivityType {
  @Field(() => Int, { description: 'Its first day, as in `ActivityPeriod`.' })
  day!: number;

  @Field(() => Float, {
    nullable: true,
    description: 'Clicks and other events. The idle count as 0. Null where nobody was enrolled.',
  })
  events!: number | null;

  @Field(() => Int, { description: 'How many had registered by its end, and not left before its start.' })
  learners!: number;
}
