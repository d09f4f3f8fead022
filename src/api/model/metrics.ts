import { Field, Float, Int, ObjectType, Root } from 'type-graphql';
import type { Metrics } from '../../domain/model.ts';
import { mostCoursesIn } from '../../learning/cohort.ts';
import { type ClassScores, confusionRows, scoresByClass } from '../../learning/metrics.ts';

@ObjectType('ClassScores', { description: 'How well one class was predicted.' })
export class ClassScoresType {
  @Field(() => String, { description: 'The class.' })
  label!: string;

  @Field(() => Int, { description: 'How many were in it.' })
  actual!: number;

  @Field(() => Int, { description: 'How many were labelled with it.' })
  predicted!: number;

  @Field(() => Float, {
    description: 'Of those labelled with it, the share who were in it. 0 if there are none.',
  })
  precision!: number;

  @Field(() => Float, {
    description: 'Of those in it, the share who were labelled with it. 0 if there are none.',
  })
  recall!: number;

  @Field(() => Float, { description: 'The harmonic mean of the two.' })
  f1!: number;
}

@ObjectType('ReliabilityBin', {
  description:
    'The predictions whose risk, or without one whose highest probability, lies in one tenth of the scale.',
})
export class ReliabilityBinType {
  @Field(() => Int, { description: 'How many they are.' })
  count!: number;

  @Field(() => Float, { description: 'Their mean probability.' })
  promised!: number;

  @Field(() => Float, { description: 'The share for which it came true.' })
  observed!: number;
}

@ObjectType('RocPoint', { description: 'What flagging every risk from a threshold up would do.' })
class RocPointType {
  @Field(() => Float, { description: 'The least risk flagged. The first point flags nobody.' })
  threshold!: number;

  @Field(() => Float, { description: 'The share flagged of those who were in no adverse class.' })
  falseAlarmRate!: number;

  @Field(() => Float, { description: 'The share flagged of those who were in one.' })
  recall!: number;
}

@ObjectType('Metrics', { description: 'How well predictions matched the outcomes of the test set.' })
export class MetricsType {
  @Field(() => Int, { nullable: true, description: 'How many predictions were measured.' })
  count!: number;

  @Field(() => Float, {
    nullable: true,
    description:
      "The area under the risk's ROC curve, or without a risk the mean over the classes. Null where all are of one class.",
  })
  auc!: number | null;

  @Field(() => Float, { description: 'The share whose label was right.' })
  accuracy!: number;

  @Field(() => Float, { description: "The mean of the classes' F1." })
  macroF1!: number;

  @Field(() => Float, { description: "The classes' F1, weighted by their sizes." })
  weightedF1!: number;

  @Field(() => Float, {
    nullable: true,
    description:
      'The mean squared error of the risk, or without one half that of all the probabilities. Lower is better.',
  })
  brier!: number;

  @Field(() => Float, {
    description:
      'The expected calibration error: the mean gap between `promised` and `observed` in `reliability`.',
  })
  ece!: number;

  @Field(() => Float, {
    nullable: true,
    description: 'The area under the curve of precision against recall, for what `auc` is taken of.',
  })
  averagePrecision!: number | null;

  @Field(() => [ReliabilityBinType], {
    nullable: true,
    description: 'The reliability curve, ascending, without its empty bins.',
  })
  reliability!: ReliabilityBinType[];

  @Field(() => [RocPointType], {
    nullable: true,
    description:
      'At most 41 points of the ROC curve, from flagging nobody to flagging all. Empty where `auc` is null, or a mean over more than two classes.',
  })
  roc!: RocPointType[];

  @Field(() => [[Int]], {
    nullable: true,
    name: 'confusion',
    description: 'A row for each actual class, and a column for each label, in the order of `Model.classes`.',
  })
  resolveConfusion(@Root() metrics: Metrics): number[][] {
    return confusionRows(metrics);
  }

  @Field(() => Float, {
    description:
      'Of those labelled with an adverse class, the share who were in one. Without a risk, the mean over the classes.',
  })
  precision!: number;

  @Field(() => Float, {
    description:
      'Of those in an adverse class, the share who were labelled with one. Without a risk, the mean over the classes.',
  })
  recall!: number;

  @Field(() => Float, {
    description: 'The F1 of the adverse classes taken as one. Without a risk, `macroF1`.',
  })
  f1!: number;

  @Field(() => [ClassScoresType], { nullable: true, description: "Each class's own scores." })
  byClass(@Root() metrics: Metrics): ClassScores[] {
    return scoresByClass(metrics);
  }
}

@ObjectType({ description: 'The test metrics at one day, among those still enrolled then.' })
export class DayMetrics {
  @Field(() => Int, { description: 'The day.' })
  day!: number;

  @Field(() => MetricsType, { description: 'Its metrics.' })
  metrics!: MetricsType;
}

@ObjectType({ description: 'The test metrics at the end of one stage, among those still enrolled then.' })
export class StageMetrics {
  @Field(() => Int, { description: 'From 1.' })
  stage!: number;

  @Field(() => MetricsType, { description: 'Its metrics.' })
  metrics!: MetricsType;
}

@ObjectType({ description: 'The test metrics among learners with about as many courses.' })
export class CourseCountMetrics {
  @Field(() => Int, { description: 'The fewest courses in this group.' })
  leastCourses!: number;

  @Field(() => Int, { name: 'mostCourses', nullable: true, description: 'The most. Null for no limit.' })
  resolveMostCourses(@Root() { leastCourses }: CourseCountMetrics): number | null {
    return mostCoursesIn(leastCourses);
  }

  @Field(() => MetricsType, { description: 'Its metrics.' })
  metrics!: MetricsType;
}

@ObjectType({ description: 'Which learners a model was given.' })
export class Cohort {
  @Field(() => Int, { description: 'Those with fewer courses were neither trained nor tested on.' })
  minCourses!: number;

  @Field(() => Float, { description: 'The share of the people outside the test set that was trained on.' })
  sample!: number;
}

@ObjectType('Epoch', { description: 'One pass over the training set.' })
export class EpochType {
  @Field(() => Int, { nullable: true, description: 'Set where each stage has weights of its own.' })
  stage!: number | null;

  @Field(() => Int, { description: 'Counted from 1.' })
  epoch!: number;

  @Field(() => Float, { description: 'The mean cross-entropy during it.' })
  trainingLoss!: number;

  @Field(() => Float, { nullable: true, description: 'The cross-entropy of the validation set after it.' })
  validationLoss!: number | null;

  @Field(() => Float, { nullable: true, description: 'The AUC of the validation set after it.' })
  validationAuc!: number | null;

  @Field(() => Float, { description: 'How long it took, with its validation.' })
  seconds!: number;
}

@ObjectType('Split', { description: 'How the labelled enrollments were divided.' })
export class SplitType {
  @Field(() => String, { description: 'How the test set was chosen.' })
  description!: string;

  @Field(() => Int, { description: 'Enrollments that were trained on.' })
  training!: number;

  @Field(() => Int, { description: 'Enrollments that chose the epoch, and calibrated the probabilities.' })
  validation!: number;

  @Field(() => Int, { description: 'Enrollments that were measured, once.' })
  test!: number;
}
