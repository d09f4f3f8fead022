import { Field, Float, Int, ObjectType } from 'type-graphql';

@ObjectType('Metrics', { description: 'How well predictions matched the outcomes of the test set.' })
export class MetricsType {
  @Field(() => Int, { description: 'How many predictions were measured.' })
  count!: number;

  @Field(() => Float, {
    nullable: true,
    description: 'The area under the ROC curve. Null where all are of one class.',
  })
  auc!: number | null;

  @Field(() => Float, { description: 'The share whose likeliest class was right.' })
  accuracy!: number;

  @Field(() => Float, { description: "The mean of the classes' F1." })
  macroF1!: number;

  @Field(() => Float, { description: "The classes' F1, weighted by their sizes." })
  weightedF1!: number;

  @Field(() => Float, { nullable: true, description: 'The mean squared error of the risk. Lower is better.' })
  brier!: number;

  @Field(() => Float, { description: 'Of those labelled with the adverse class, the share who were in it.' })
  precision!: number;

  @Field(() => Float, { description: 'Of those in the adverse class, the share who were labelled with it.' })
  recall!: number;

  @Field(() => Float, { description: 'The F1 of the adverse class.' })
  f1!: number;
}

@ObjectType({ description: 'The test metrics at one day, among those still enrolled then.' })
export class DayMetrics {
  @Field(() => Int, { description: 'The day.' })
  day!: number;

  @Field(() => MetricsType, { description: 'Its metrics.' })
  metrics!: MetricsType;
}

@ObjectType('Epoch', { description: 'One pass over the training set.' })
export class EpochType {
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

  @Field(() => Int, { description: 'Enrollments that chose the epoch.' })
  validation!: number;

  @Field(() => Int, { description: 'Enrollments that were measured, once.' })
  test!: number;
}
