import { ArgsType, Field, Float, InputType, Int, ObjectType } from 'type-graphql';
import { DEFAULT_THRESHOLD } from '../../analytics/risk-change.ts';
import { Withholdable } from '../access/withholdable.ts';
import { enumType } from '../enums.ts';
import { type Direction, MOST_REASONS, USUAL_REASONS } from './reasons.ts';

@ObjectType('Reason', {
  description: 'One way in which a learner differs from their course, and what the model makes of it.',
})
export class ReasonType {
  @Field(() => String, { description: 'Such as "No activity for 12 days; the course median is 2".' })
  text!: string;

  @Field(() => String, {
    description:
      'One of `silence`, `recent activity`, `earlier activity`, `missed work`, `late work`, `marks`, `ties`, `activity:KIND` and `attribute:NAME`.',
  })
  factor!: string;

  @Field(() => String, {
    nullable: true,
    description: "The learner's value. Null for an attribute that they lack.",
  })
  value!: string | null;

  @Field(() => String, { description: "The course's median at that day, or a category's commonest value." })
  courseValue!: string;

  @Field(() => String, {
    nullable: true,
    description: 'What the values count, such as `days idle`. Null for an attribute.',
  })
  unit!: string | null;

  @Field(() => Float, {
    description:
      'The risk, less what the model would say if the learner were typical in this alone. Effects do not add up.',
  })
  effect!: number;

  @Field(() => Float, {
    description:
      'The effect in log-odds. Reasons are ordered by it, since `effect` vanishes as a risk nears 0 or 1.',
  })
  logOdds!: number;
}

const DirectionEnum = enumType<Direction>('ReasonDirection', 'Which way a reason moves the risk.', {
  RAISING: 'Up.',
  LOWERING: 'Down.',
  EITHER: 'Up or down.',
});

@ArgsType()
export class ReasonArgs {
  @Field(() => Int, {
    nullable: true,
    defaultValue: USUAL_REASONS,
    description: `From 0 to ${MOST_REASONS}.`,
  })
  first!: number | null;

  @Field(() => DirectionEnum, { nullable: true, defaultValue: 'RAISING' })
  direction!: Direction | null;
}

@InputType('ShortlistRule', { description: 'Where to cut a ranking. Give exactly one.' })
export class ShortlistRuleInput {
  @Field(() => Int, { nullable: true, description: 'This many, with the highest risks.' })
  top?: number | null;

  @Field(() => Float, { nullable: true, description: 'Those with this risk or more.' })
  threshold?: number | null;

  @Field(() => Float, {
    nullable: true,
    description: 'The longest list of which this share can be expected to end badly.',
  })
  precision?: number | null;

  @Field(() => Float, {
    nullable: true,
    description: 'The shortest list that can be expected to hold this share of those who will end badly.',
  })
  recall?: number | null;
}

@InputType({
  description:
    'Those who are at risk, and at an earlier time were not or had no prediction. That time stands for the last scoring on or before it. Give one of `since`, `sinceDay` and `sincePrevious`.',
})
export class NewlyAtRiskFilter {
  @Field(() => String, { nullable: true, description: 'A date, as YYYY-MM-DD.' })
  since?: string | null;

  @Field(() => Int, { nullable: true, description: 'A day of each course.' })
  sinceDay?: number | null;

  @Field(() => Boolean, {
    nullable: true,
    description: "Each course's scoring before, which gives those whom `RiskSummary.newlyAtRisk` counts.",
  })
  sincePrevious?: boolean | null;

  @Field(() => Float, {
    nullable: true,
    defaultValue: DEFAULT_THRESHOLD,
    description: 'The least risk that counts as at risk, both then and now.',
  })
  threshold?: number | null;
}

@ObjectType({ description: 'The share of a list that will end badly, if the risks are calibrated.' })
class ExpectedPrecision {
  @Field(() => Float, { description: 'The mean risk.' })
  expected!: number;

  @Field(() => Float, {
    description: 'The lower end of a 95% interval. It covers chance, and no error of the model.',
  })
  low!: number;

  @Field(() => Float, { description: 'The upper end.' })
  high!: number;
}

@ObjectType('Shortlist', {
  description: 'Where a ranking was cut, and what to expect of those above the cut.',
})
export class ShortlistType {
  @Field(() => Int, { description: 'How many are on it.' })
  size!: number;

  @Field(() => Int, {
    description: 'How many it was chosen from: those who have a risk and pass the filters.',
  })
  scored!: number;

  @Field(() => Float, { nullable: true, description: 'The lowest risk on it. Null if it is empty.' })
  threshold!: number | null;

  @Field(() => ExpectedPrecision, { nullable: true, description: 'Null if it is empty.' })
  precision!: ExpectedPrecision | null;

  @Field(() => Float, {
    nullable: true,
    description: 'Of those among `scored` who will end badly, the share that it can be expected to hold.',
  })
  recall!: number | null;

  @Field(() => String, {
    nullable: true,
    description: 'Why nobody is on it, such as a precision that cannot be reached.',
  })
  whyEmpty!: string | null;
}

@ObjectType('RiskSummary', { description: "A course's risks at one day." })
export class RiskSummaryType extends Withholdable {
  @Field(() => Float, {
    nullable: true,
    description: 'The mean, which is the share that can be expected to end badly.',
  })
  mean!: number;

  @Field(() => Float, { nullable: true, description: 'The median.' })
  median!: number;

  @Field(() => Int, { nullable: true, description: 'How many are at or above the threshold.' })
  atRisk!: number;

  @Field(() => Int, {
    nullable: true,
    description:
      'Of those, how many were below it, or had no prediction, at the scoring before. Null for the first.',
  })
  newlyAtRisk!: number | null;

  @Field(() => Int, {
    nullable: true,
    description:
      'How many have fallen below it since the scoring before. Those who left are not counted. Null for a viewer.',
  })
  noLongerAtRisk!: number | null;
}
