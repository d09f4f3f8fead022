import { GraphQLJSON } from 'graphql-scalars';
import { Field, Float, InputType, Int } from 'type-graphql';
import type { ExperimentKind, Metric, Splitting } from '../../domain/experiment.ts';
import { ArchitectureEnum } from '../enums.ts';
import { TrainInput } from '../job/inputs.ts';
import { ExperimentKindEnum, MetricEnum, SplittingEnum } from './enums.ts';

@InputType({ description: "A network, or some settings, to try beside the experiment's own." })
class VariantInput {
  @Field(() => String, { nullable: true, description: 'By default its architecture and settings.' })
  name?: string | null;

  @Field(() => ArchitectureEnum, { nullable: true, description: "By default the experiment's." })
  architecture?: string | null;

  @Field(() => GraphQLJSON, {
    nullable: true,
    description: "An object, laid over those of the experiment's settings that the network has.",
  })
  settings?: Record<string, unknown> | null;
}

@InputType({ description: 'A setting to vary, over a list of values or a range.' })
class VaryInput {
  @Field(() => String, { description: "The setting's name." })
  setting!: string;

  @Field(() => [GraphQLJSON], { nullable: true, description: 'Up to 100 values.' })
  values?: unknown[] | null;

  @Field(() => Float, { nullable: true, description: 'Instead, for a Bayesian search: the least value.' })
  min?: number | null;

  @Field(() => Float, {
    nullable: true,
    description: 'The greatest. From 8 times `min`, the range is searched by ratio.',
  })
  max?: number | null;
}

@InputType({ description: 'A training, and how to vary it. It may take 1,000 trainings and 200 variants.' })
export class ExperimentInput extends TrainInput {
  @Field(() => ExperimentKindEnum, { description: 'Which variants to try.' })
  kind!: ExperimentKind;

  @Field(() => String, { nullable: true, description: 'What to call it.' })
  title?: string | null;

  @Field(() => [VariantInput], {
    nullable: true,
    description: 'More to try, in any kind but a search. In a curve, each is another line.',
  })
  variants?: VariantInput[] | null;

  @Field(() => [VaryInput], {
    nullable: true,
    description: 'For a sweep or a search. By default a search varies the rate, the depth and the width.',
  })
  vary?: VaryInput[] | null;

  @Field(() => [Int], {
    nullable: true,
    description: 'For `BY_WEEK`. By default five, spread over a course.',
  })
  weeks?: number[] | null;

  @Field(() => [Float], {
    nullable: true,
    description: 'For `BY_SIZE`. By default 0.1, 0.25, 0.5, 0.75 and 1.',
  })
  sizes?: number[] | null;

  @Field(() => [String], {
    nullable: true,
    description: 'For `OMIT`. By default those that the network reads.',
  })
  inputs?: string[] | null;

  @Field(() => Int, { nullable: true, description: 'Without `inputs`: how many at most. By default 50.' })
  mostInputs?: number | null;

  @Field(() => Int, {
    nullable: true,
    description: 'How many points a Bayesian search tries. By default 20.',
  })
  points?: number | null;

  @Field(() => MetricEnum, { nullable: true, description: 'What a search chooses by. By default `AUC`.' })
  metric?: Metric | null;

  @Field(() => SplittingEnum, {
    nullable: true,
    description:
      'By default `FOLDS`, but `TEST_SET` where one is chosen and this is no search. The others set a chosen test set aside.',
  })
  splitting?: Splitting | null;

  @Field(() => Int, { nullable: true, description: 'From 2 to 20. By default 5.' })
  folds?: number | null;

  @Field(() => Int, { nullable: true, description: 'From 1 to 20. By default 1.' })
  repeats?: number | null;
}
