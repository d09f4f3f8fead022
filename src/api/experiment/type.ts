import { GraphQLJSON } from 'graphql-scalars';
import { Field, Float, Int, ObjectType } from 'type-graphql';
import { ArchitectureEnum, TargetEnum } from '../enums.ts';
import { Node } from '../node/type.ts';
import { ExperimentKindEnum, MetricEnum, SplittingEnum } from './enums.ts';
import { DayResult, Measured, StageResult } from './scores.ts';

@ObjectType('Experiment', {
  implements: Node,
  description: 'Variants of a training, measured on the same splits. It keeps their scores, and no model.',
})
export class ExperimentType {
  @Field(() => ExperimentKindEnum, { description: 'Which variants were tried.' })
  kind!: string;

  @Field(() => String, { description: 'What it is called.' })
  title!: string;

  @Field(() => TargetEnum, { description: 'What was predicted.' })
  target!: string;

  @Field(() => String, { nullable: true, description: 'For `ATTRIBUTE`, its name.' })
  attribute!: string | null;

  @Field(() => Int, { description: 'It fixes the splits, the weights and the points of a search.' })
  seed!: number;

  @Field(() => MetricEnum, { description: 'What a search chose by, and what `rows` gives by default.' })
  metric!: string;

  @Field(() => SplittingEnum, { description: 'What the variants were tested on.' })
  splitting!: string;

  @Field(() => Int, { nullable: true, description: 'Into how many folds the people were dealt, if at all.' })
  folds!: number | null;

  @Field(() => Int, { description: 'How often the splitting was repeated.' })
  repeats!: number;

  @Field(() => String, { description: 'How it was measured, in words.' })
  protocol!: string;

  @Field(() => String, {
    nullable: true,
    description: "For a curve, what `Variant.at` is: `week`, or a setting's name.",
  })
  axis!: string | null;

  @Field(() => Int, { description: 'How many trainings it took.' })
  trainings!: number;

  @Field(() => [String], { description: 'What to know before trusting it.' })
  warnings!: string[];

  @Field(() => String, { description: 'When it ended, in ISO 8601.' })
  createdAt!: string;
}

@ObjectType('Variant', { description: 'One way of training that an experiment tried.' })
export class VariantType {
  @Field(() => String, { description: 'What sets it apart.' })
  name!: string;

  @Field(() => String, { description: 'In a curve, the line that it lies on. Otherwise its name.' })
  series!: string;

  @Field(() => Float, { nullable: true, description: 'In a curve over numbers, its place on the axis.' })
  at!: number | null;

  @Field(() => ArchitectureEnum, { description: 'Its network.' })
  architecture!: string;

  @Field(() => Int, { nullable: true, description: 'The one day that it was trained for, if any.' })
  day!: number | null;

  @Field(() => GraphQLJSON, { description: 'Its settings without the defaults, as `TrainInput` takes them.' })
  settings!: unknown;

  @Field(() => String, {
    nullable: true,
    description: 'Why the data does not suit it. It then has no scores.',
  })
  problem!: string | null;

  @Field(() => String, { nullable: true, description: 'Why its scores flatter it, if its protocol leaks.' })
  leak!: string | null;

  @Field(() => [Measured], { description: 'Its scores on each split, in the same order for every variant.' })
  splits!: Measured[];

  @Field(() => [DayResult], { description: 'At each day that it was tested at, over all splits.' })
  metricsByDay!: DayResult[];

  @Field(() => [StageResult], { description: 'At each stage, if it has any, over all splits.' })
  metricsByStage!: StageResult[];

  @Field(() => Measured, {
    nullable: true,
    description:
      "For a search's winner alone: its scores on the test set, which played no part in choosing it.",
  })
  test!: Measured | null;

  @Field(() => Int, { nullable: true, description: 'How many numbers a training learned, on average.' })
  parameterCount!: number | null;

  @Field(() => Float, { nullable: true, description: 'How long a training and its test took, on average.' })
  seconds!: number | null;

  @Field(() => Float, { nullable: true, description: 'How long an epoch took, on average.' })
  epochSeconds!: number | null;
}

@ObjectType('SplitEstimate')
abstract class EstimateType {
  @Field(() => Float, { description: 'The mean over the splits.' })
  mean!: number;

  @Field(() => Float, {
    nullable: true,
    description: 'The standard deviation between splits, if there are several.',
  })
  deviation!: number | null;

  @Field(() => Float, {
    nullable: true,
    description:
      "The low end of the mean's 95% interval, widened for the splits' overlap. Null with one split, one test set or no spread.",
  })
  low!: number | null;

  @Field(() => Float, { nullable: true, description: 'Its high end.' })
  high!: number | null;
}

@ObjectType({ description: "A variant's score over all splits." })
class VariantScore extends EstimateType {
  @Field(() => [Float], {
    nullable: 'items',
    description: 'On each split. Null where it has none, as AUC with one class.',
  })
  values!: (number | null)[];
}

@ObjectType({ description: "A variant's score less another's, split by split." })
class PairedDifference extends EstimateType {
  @Field(() => VariantType, { description: 'The other.' })
  reference!: VariantType;

  @Field(() => Float, {
    nullable: true,
    description:
      'Two-sided, by the corrected resampled t-test. Null with one split or one test set, and in a search.',
  })
  p!: number | null;

  @Field(() => Float, {
    nullable: true,
    description:
      "`p` after Holm's correction for the table's other tests. This is the one to hold against 0.05.",
  })
  adjustedP!: number | null;
}

@ObjectType({ description: "One variant in an experiment's table for one metric." })
export class ExperimentRow {
  @Field(() => VariantType, { description: 'What was tried.' })
  variant!: VariantType;

  @Field(() => VariantScore, {
    nullable: true,
    description: 'Null if it has a `problem`, or the metric does not apply.',
  })
  score!: VariantScore | null;

  @Field(() => Float, {
    nullable: true,
    description: 'The mean score of the class shares alone, on the same tests.',
  })
  majorityBaseline!: number | null;

  @Field(() => PairedDifference, {
    nullable: true,
    description:
      'Null for the variant that others are held against, and where the two were asked different things.',
  })
  difference!: PairedDifference | null;
}
