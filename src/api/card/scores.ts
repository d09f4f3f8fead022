import { Field, Float, Int, ObjectType } from 'type-graphql';
import type { BaselineName } from '../../domain/model-card.ts';
import { enumType } from '../enums.ts';

const BaselineNameEnum = enumType<BaselineName>('BaselineName', 'A simpler way to answer a test.', {
  MAJORITY: "Always the training set's class shares.",
  IDLE: 'Flags whoever did nothing in the last 7 days. Only where the data has time, and the target a risk.',
  LOGISTIC:
    'Logistic regression on the profile, in one fit for all days. Only where a profile tells learners apart.',
});

@ObjectType('Estimate', {
  description:
    'A figure, with a 95% interval that counts each learner once, however many predictions they have.',
})
export class EstimateType {
  @Field(() => Float, { description: 'The figure.' })
  value!: number;

  @Field(() => Float, { description: 'The lower end.' })
  low!: number;

  @Field(() => Float, { description: 'The upper end.' })
  high!: number;
}

@ObjectType('Scores', {
  description: 'Test metrics with their intervals. `Metrics` defines those of the same name.',
})
export class ScoresType {
  @Field(() => Int, { nullable: true, description: 'How many were measured.' })
  predictions!: number;

  @Field(() => Int, { nullable: true, description: 'How many people those are for.' })
  learners!: number;

  @Field(() => EstimateType, {
    nullable: true,
    description:
      'The AUC of pairs within one course at one day. Unlike `auc`, it gains nothing from knowing which days or courses have more risk. Null where no such pair differs in outcome.',
  })
  listAuc!: EstimateType | null;

  @Field(() => EstimateType, { nullable: true, description: 'Of all pairs.' })
  auc!: EstimateType | null;

  @Field(() => EstimateType, { description: 'The share whose label was right.' })
  accuracy!: EstimateType;

  @Field(() => EstimateType, { description: "The mean of the classes' F1." })
  macroF1!: EstimateType;

  @Field(() => EstimateType, {
    nullable: true,
    description: 'Of the adverse classes. Null where nobody was labelled with one.',
  })
  precision!: EstimateType | null;

  @Field(() => EstimateType, {
    nullable: true,
    description: 'Of the adverse classes. Null where nobody was in one.',
  })
  recall!: EstimateType | null;

  @Field(() => EstimateType, { description: 'The Brier score. Lower is better.' })
  brier!: EstimateType;

  @Field(() => Float, {
    description: 'The expected calibration error. In a small test, chance alone makes it large.',
  })
  ece!: number;
}

@ObjectType({ description: 'The scores at one day.' })
export class DayScores {
  @Field(() => Int, { description: 'The day.' })
  day!: number;

  @Field(() => ScoresType, { description: 'Among those still enrolled then.' })
  scores!: ScoresType;
}

@ObjectType({ description: 'The scores at the end of one stage.' })
export class StageScores {
  @Field(() => Int, { description: 'From 1.' })
  stage!: number;

  @Field(() => ScoresType, { description: 'Among those still enrolled then.' })
  scores!: ScoresType;
}

@ObjectType({ description: 'The scores in one course.' })
export class CourseScores {
  @Field(() => String, { description: 'Its key.' })
  course!: string;

  @Field(() => ScoresType, { description: 'Over all of its days or stages.' })
  scores!: ScoresType;
}

@ObjectType('Baseline', {
  description:
    "A baseline, and by how much the model is better. Where a gain's interval includes 0, the two cannot be told apart.",
})
class BaselineType {
  @Field(() => BaselineNameEnum, { description: 'Which it is.' })
  name!: string;

  @Field(() => ScoresType, { description: 'Its own scores.' })
  scores!: ScoresType;

  @Field(() => EstimateType, { nullable: true, description: "The model's list AUC, less the baseline's." })
  listAucGain!: EstimateType | null;

  @Field(() => EstimateType, { description: "The model's accuracy, less the baseline's." })
  accuracyGain!: EstimateType;

  @Field(() => EstimateType, { description: "The baseline's Brier score, less the model's." })
  brierGain!: EstimateType;
}

@ObjectType('BaselineComparison', {
  description: 'The model and the baselines, on the very same test predictions.',
})
export class BaselineComparisonType {
  @Field(() => [Int], {
    nullable: true,
    description: 'The days compared, where a large weekly test was thinned. Null for all.',
  })
  days!: number[] | null;

  @Field(() => ScoresType, { description: "The model's scores on those." })
  model!: ScoresType;

  @Field(() => [BaselineType], { description: 'Those that suit the data.' })
  baselines!: BaselineType[];
}

@ObjectType('TopShare', { description: 'The highest risks of each course at each day tested.' })
export class TopShareType {
  @Field(() => Float, { description: 'The share of each list that is taken, rounded up to whole learners.' })
  share!: number;

  @Field(() => Float, {
    description: 'Their mean risk, which is the precision that the probabilities promised.',
  })
  promised!: number;

  @Field(() => EstimateType, { description: 'The share of them who were in an adverse class.' })
  precision!: EstimateType;

  @Field(() => EstimateType, {
    nullable: true,
    description: 'The share that they are of all who were in one.',
  })
  recall!: EstimateType | null;
}
