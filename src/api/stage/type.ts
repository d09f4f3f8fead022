import { ArgsType, Field, Float, ID, InputType, Int, ObjectType } from 'type-graphql';
import type { Direction } from '../../analytics/transitions.ts';
import { Withholdable } from '../access/withholdable.ts';
import { enumType } from '../enums.ts';
import { ModelType } from '../model/type.ts';
import { PredictionType } from '../prediction/type.ts';

const STAGED_MODEL =
  'By default the current model for `TIER`, else for `OUTCOME`, else the primary one: the first that has stages.';

@ArgsType()
export class StageArgs {
  @Field(() => ID, { nullable: true, description: STAGED_MODEL })
  model?: string | null;
}

const DirectionEnum = enumType<Direction>(
  'Direction',
  "How a learner's predicted class changed between two stages.",
  {
    FELL: 'To a worse class, or by leaving.',
    ROSE: 'To a better class.',
    STAYED: 'Not at all.',
  },
);

@InputType({ description: 'Learners whose predicted class changed, or did not, between two stages.' })
export class MoveFilter {
  @Field(() => DirectionEnum, { description: 'Which way.' })
  direction!: Direction;

  @Field(() => Int, { description: 'The earlier stage, from 1.' })
  fromStage!: number;

  @Field(() => Int, { description: 'The later stage.' })
  toStage!: number;

  @Field(() => ID, { nullable: true, description: STAGED_MODEL })
  model?: string | null;
}

@InputType({ description: 'One `TransitionCell` of one `StageTransition`.' })
export class TransitionFilter {
  @Field(() => Int, { description: 'The earlier stage, from 1.' })
  fromStage!: number;

  @Field(() => Int, { description: 'The later stage.' })
  toStage!: number;

  @Field(() => String, { description: 'The predicted class at the earlier stage, or `Left`.' })
  from!: string;

  @Field(() => String, { description: 'The same at the later stage.' })
  to!: string;

  @Field(() => ID, { nullable: true, description: STAGED_MODEL })
  model?: string | null;
}

@ObjectType('Stage', { description: 'Where one learner stood at the end of one stage.' })
export class StageType {
  @Field(() => Int, { description: 'From 1.' })
  number!: number;

  @Field(() => Int, { description: 'Only what happened before this day was seen.' })
  day!: number;

  @Field(() => Boolean, { description: 'Whether the learner had withdrawn by then.' })
  left!: boolean;

  @Field(() => PredictionType, {
    nullable: true,
    description:
      'For a learner who was trained on, it comes from a fit that never saw them. Null if they had left or not yet registered.',
  })
  prediction!: unknown;
}

@ObjectType('CourseStage', { description: 'A course at the end of one stage.' })
export class CourseStageType {
  @Field(() => Int, { description: 'From 1.' })
  number!: number;

  @Field(() => Int, { description: 'Only what happened before this day was seen.' })
  day!: number;

  @Field(() => ModelType, { description: 'The model that scored it.' })
  model!: unknown;
}

@ObjectType('ClassShare', { description: 'The learners in one class.' })
export class ClassShareType extends Withholdable {
  @Field(() => String, { description: 'A predicted class, or `Left`.' })
  label!: string;

  @Field(() => Int, { nullable: true, description: 'How many.' })
  learners!: number;

  @Field(() => Float, { nullable: true, description: 'Of all who were scored or had left.' })
  share!: number;
}

@ObjectType({ description: 'The learners who went from one class to another.' })
class TransitionCell extends Withholdable {
  @Field(() => String, { description: 'A predicted class, or `Left`.' })
  from!: string;

  @Field(() => String, { description: 'A predicted class, or `Left`.' })
  to!: string;

  @Field(() => Int, { nullable: true, description: 'How many.' })
  learners!: number;

  @Field(() => Float, {
    nullable: true,
    description: 'Of all who started in `from`. Null also where their number is withheld.',
  })
  share!: number;
}

@ObjectType('StageTransition', {
  description: 'How learners moved between classes from one stage to the next.',
})
export class StageTransitionType {
  @Field(() => Int, { description: 'The earlier stage.' })
  fromStage!: number;

  @Field(() => Int, { description: 'The later stage.' })
  toStage!: number;

  @Field(() => [TransitionCell], {
    description: 'Row by row, best class first. A class that nobody started in has no row.',
  })
  cells!: TransitionCell[];
}
