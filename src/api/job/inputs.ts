import { GraphQLJSON } from 'graphql-scalars';
import { Field, ID, InputType, Int } from 'type-graphql';
import type { Device, Target } from '../../domain/model.ts';
import { ArchitectureEnum, DeviceEnum, TargetEnum } from '../enums.ts';

@InputType({ description: 'What to train.' })
export class TrainInput {
  @Field(() => String, { description: "The dataset's name." })
  dataset!: string;

  @Field(() => ArchitectureEnum, {
    nullable: true,
    description:
      'By default `RA_HGN` for an attribute, else `EARLY_WARNING`. Without dated activity or coursework, `SOCIAL_GCN` if there are ties, else `A_MTGCN`.',
  })
  architecture?: string | null;

  @Field(() => TargetEnum, {
    nullable: true,
    description:
      'By default `AT_RISK` where the outcomes say who passed, else `TIER` for grades, else `OUTCOME`.',
  })
  target?: Target | null;

  @Field(() => String, { nullable: true, description: 'For `ATTRIBUTE`: which one to complete.' })
  attribute?: string | null;

  @Field(() => Int, {
    nullable: true,
    description: 'Train for this day alone. By default the model learns every day, or each stage.',
  })
  day?: number | null;

  @Field(() => String, {
    nullable: true,
    description: 'A glob of course keys, such as `FFF-2013*`. By default all.',
  })
  courses?: string | null;

  @Field(() => String, {
    nullable: true,
    description: 'A glob of the courses to test on. By default the latest finished runs.',
  })
  testCourses?: string | null;

  @Field(() => [String], {
    nullable: true,
    description: 'The keys of the learners to test on, instead of courses.',
  })
  testLearners?: string[] | null;

  @Field(() => Int, { nullable: true, description: 'By default 1.' })
  seed?: number | null;

  @Field(() => DeviceEnum, { nullable: true, description: 'By default `AUTO`.' })
  device?: Device | null;

  @Field(() => GraphQLJSON, {
    nullable: true,
    description: 'An object. `Query.architectures` lists its keys.',
  })
  settings?: unknown;
}

@InputType({ description: 'What to score.' })
export class PredictInput {
  @Field(() => ID, { description: 'The model to score with.' })
  model!: string;

  @Field(() => String, {
    nullable: true,
    description: 'By default the dataset that the model was trained on.',
  })
  dataset?: string | null;

  @Field(() => String, { nullable: true, description: 'A glob of course keys. By default all.' })
  courses?: string | null;

  @Field(() => [Int], {
    nullable: true,
    description: "By default the model's stages, else its day, else each course's latest.",
  })
  days?: number[] | null;

  @Field(() => Boolean, {
    nullable: true,
    description: 'Instead of `days`: every seventh day of each course, and its latest.',
  })
  weekly?: boolean | null;

  @Field(() => String, {
    nullable: true,
    description:
      'Instead of `days`: a date, as YYYY-MM-DD. Each course that runs on it is scored at its own day, or at its latest if its data stops earlier. `weekly` adds the weeks before.',
  })
  asOf?: string | null;

  @Field(() => DeviceEnum, { nullable: true, description: 'By default `AUTO`.' })
  device?: Device | null;
}
