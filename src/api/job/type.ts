import { Field, Float, ObjectType } from 'type-graphql';
import { JobKindEnum, JobStateEnum } from '../enums.ts';
import { Node } from '../node/type.ts';

@ObjectType('Job', {
  implements: Node,
  description: 'An import, a training, a scoring, an experiment or an erasure.',
})
export class JobType {
  @Field(() => JobKindEnum, { description: 'What it does.' })
  kind!: string;

  @Field(() => JobStateEnum, { description: 'Where it stands.' })
  state!: string;

  @Field(() => Float, { description: 'From 0 to 1.' })
  progress!: number;

  @Field(() => String, { nullable: true, description: 'What it is doing now.' })
  message!: string | null;

  @Field(() => String, { nullable: true, description: 'Why it failed, and what to do.' })
  error!: string | null;

  @Field(() => String, { nullable: true, description: 'The kind of failure, as in `extensions.code`.' })
  errorCode!: string | null;

  @Field(() => [String], { description: 'What to know of a job that succeeded.' })
  warnings!: string[];

  @Field(() => String, { description: 'When it was asked for, in ISO 8601.' })
  createdAt!: string;

  @Field(() => String, { nullable: true, description: 'When it last started.' })
  startedAt!: string | null;

  @Field(() => String, { nullable: true, description: 'When it ended.' })
  finishedAt!: string | null;
}
