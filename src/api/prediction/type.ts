import { Field, Float, ID, Int, ObjectType } from 'type-graphql';
import type { Absence } from '../../domain/scoring.ts';
import { enumType } from '../enums.ts';
import { ModelType } from '../model/type.ts';

export type UnscoredReason = Absence | 'NO_MODEL' | 'DAY_NOT_SCORED' | 'UNKNOWN_ACTIVITY' | 'IMPORTED_LATER';

export const UnscoredReasonEnum = enumType<UnscoredReason>(
  'UnscoredReason',
  'Why an enrollment has no prediction.',
  {
    NO_MODEL: 'The dataset has no model yet.',
    DAY_NOT_SCORED: 'The model has not scored this course, or not at this day.',
    LEFT: 'The learner had withdrawn before this day.',
    NOT_REGISTERED: 'The learner had not registered before this day.',
    UNKNOWN_ACTIVITY:
      'All that the learner had done, or all that is recorded of them or their course, is unknown to the model, so they would look idle.',
    IMPORTED_LATER: 'The enrollment was imported or corrected after this day was scored.',
  },
);

@ObjectType({ description: 'How likely one class is.' })
class ClassProbability {
  @Field(() => String, { description: 'The class.' })
  label!: string;

  @Field(() => Float, { description: 'From 0 to 1.' })
  probability!: number;
}

@ObjectType('Prediction', {
  description: 'What one model made of one enrollment, from what was known before one day.',
})
export class PredictionType {
  @Field(() => ID, { description: 'Unique and opaque. Scoring again gives a new one.' })
  id!: string;

  @Field(() => ModelType, { description: 'The model that made it.' })
  model!: unknown;

  @Field(() => Int, {
    nullable: true,
    description: 'Only what happened before this day was seen. Null for data without time.',
  })
  day!: number;

  @Field(() => String, { description: 'The likeliest class, after `Model.decisionWeights`.' })
  label!: string;

  @Field(() => Float, {
    nullable: true,
    description: "The probability of the model's adverse classes. Null if it has none.",
  })
  risk!: number;

  @Field(() => [ClassProbability], { description: 'Every class. They sum to 1.' })
  probabilities!: ClassProbability[];
}

@ObjectType('Scoring', {
  description: "One model's predictions for one course at one day, or of an attribute for all learners.",
})
export class ScoringType {
  @Field(() => ID, { description: 'Unique and opaque.' })
  id!: string;

  @Field(() => Int, { nullable: true, description: 'How many learners were scored.' })
  learnerCount!: number;
}
