import { GraphQLJSON } from 'graphql-scalars';
import { Field, Float, Int, ObjectType, Root } from 'type-graphql';
import type { Model } from '../../domain/model.ts';
import { ArchitectureEnum, TargetEnum } from '../enums.ts';
import { Node } from '../node/type.ts';
import {
  Cohort,
  CourseCountMetrics,
  DayMetrics,
  EpochType,
  MetricsType,
  SplitType,
  StageMetrics,
} from './metrics.ts';

@ObjectType('Model', { implements: Node, description: 'An architecture, trained on a target.' })
export class ModelType {
  @Field(() => ArchitectureEnum, { description: 'Its network.' })
  architecture!: string;

  @Field(() => TargetEnum, { description: 'What it predicts.' })
  target!: string;

  @Field(() => String, { nullable: true, description: 'For `ATTRIBUTE`, the one that it completes.' })
  attribute!: string | null;

  @Field(() => [String], { description: 'Its classes, from best to worst where that is known.' })
  classes!: string[];

  @Field(() => [Float], {
    description:
      'A label is the class whose probability, times its weight here, is highest. All are 1 unless `classBalance` favors rare classes.',
  })
  decisionWeights!: number[];

  @Field(() => [Float], {
    nullable: true,
    description:
      'For `TIER`, the least grade of each class but the last. For an attribute in bands, the least value of each but the first.',
  })
  cuts!: number[] | null;

  @Field(() => Int, { nullable: true, description: 'Into how many stages it divides a course, if any.' })
  stageCount!: number | null;

  @Field(() => Int, {
    nullable: true,
    description: 'The one day that it was trained for, if any.',
  })
  day!: number | null;

  @Field(() => [String], {
    description: 'The keys of the courses that it was trained and tested on. Empty for an attribute.',
  })
  courses!: string[];

  @Field(() => Int, { description: 'The same seed, data and settings give the same model.' })
  seed!: number;

  @Field(() => GraphQLJSON, { description: 'Every setting, defaults included.' })
  settings!: unknown;

  @Field(() => String, {
    description: "Where it was trained, from TensorFlow's own list: `CPU:0` or `GPU:0`.",
  })
  device!: string;

  @Field(() => Int, { description: 'How many numbers it learned.' })
  parameterCount!: number;

  @Field(() => MetricsType, {
    nullable: true,
    description: "On the test set: at the model's day, or else over all stages or weeks together.",
  })
  metrics!: MetricsType;

  @Field(() => MetricsType, {
    nullable: true,
    description: "The same test, always answered with the training set's class shares.",
  })
  majorityBaseline!: MetricsType;

  @Field(() => [DayMetrics], {
    description: 'The test metrics at each day measured. Empty with stages, or without time.',
  })
  metricsByDay!: DayMetrics[];

  @Field(() => [StageMetrics], { description: 'The test metrics at each stage.' })
  metricsByStage!: StageMetrics[];

  @Field(() => [CourseCountMetrics], {
    nullable: true,
    description:
      'The test metrics by how many courses a learner had joined. For RA-HGN, attributes, and any model with `minCourses`.',
  })
  metricsByCourseCount!: CourseCountMetrics[];

  @Field(() => Cohort, { name: 'cohort', description: 'The filter on whom it learned from.' })
  resolveCohort(@Root() { settings }: Model): Cohort {
    return settings as unknown as Cohort;
  }

  @Field(() => SplitType, { nullable: true, description: 'What it was trained and tested on.' })
  split!: SplitType;

  @Field(() => [EpochType], { description: 'The training that was measured.' })
  history!: EpochType[];

  @Field(() => Int, {
    description:
      "The epoch whose weights were kept: the last with a validation loss within one standard error of the lowest. With a set of weights for each stage, the last stage's.",
  })
  bestEpoch!: number;

  @Field(() => Boolean, {
    description:
      'Whether it was trained again on all labelled enrollments once measured. If so, its predictions for those are not a test of it, unless it has stages.',
  })
  refitted!: boolean;

  @Field(() => String, {
    nullable: true,
    description: 'Why its metrics flatter it, if its protocol leaks. Such a model never becomes current.',
  })
  leak!: string | null;

  @Field(() => [String], {
    nullable: true,
    description: 'Courses that were left out, a card that went unused, and the like.',
  })
  warnings!: string[];

  @Field(() => String, { description: 'When it was stored, in ISO 8601.' })
  createdAt!: string;
}

@ObjectType({ description: 'Where a model stands to the current one of its target.' })
export class ModelStanding {
  @Field(() => String, { description: 'Why it is current, or what keeps it from being so.' })
  reason!: string;

  @Field(() => Boolean, {
    nullable: true,
    description:
      'Whether its test lets it replace the current one. Null if it is that one, or was not compared with it.',
  })
  mayReplace!: boolean | null;

  @Field(() => [String], {
    description: 'The keys of the courses that the current one has scored, and it has not.',
  })
  unscoredCourses!: string[];
}

@ObjectType({ description: 'One key of `TrainInput.settings`.' })
class Setting {
  @Field(() => String, { description: 'The key.' })
  name!: string;

  @Field(() => String, { description: 'Its JSON Schema type.' })
  type!: string;

  @Field(() => GraphQLJSON, { description: 'Its value when left out.' })
  default!: unknown;

  @Field(() => [String], { nullable: true, description: 'Its values, where there are only a few.' })
  choices!: string[] | null;

  @Field(() => Float, { nullable: true, description: 'Its least value.' })
  minimum!: number | null;

  @Field(() => Float, { nullable: true, description: 'Its greatest value.' })
  maximum!: number | null;

  @Field(() => String, { description: 'What it does.' })
  description!: string;
}

@ObjectType({ description: 'A network that can be trained.' })
export class ArchitectureInfo {
  @Field(() => ArchitectureEnum, { description: 'Its name.' })
  name!: string;

  @Field(() => String, { description: 'What it is.' })
  description!: string;

  @Field(() => [Setting], { description: "Its settings, and the trainer's." })
  settings!: Setting[];
}
