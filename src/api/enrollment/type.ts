import { GraphQLSafeInt } from 'graphql-scalars';
import { Field, Float, Int, ObjectType } from 'type-graphql';
import { ResultEnum } from '../enums.ts';
import { Node } from '../node/type.ts';
import { connectionType } from '../pagination.ts';

@ObjectType({ description: 'An assignment, a test or an exam.' })
class Assessment {
  @Field(() => String, { description: "The source's own id." })
  key!: string;

  @Field(() => String, { nullable: true, description: "The source's name for its type." })
  kind!: string | null;

  @Field(() => Int, { nullable: true, description: 'The day on which it is due.' })
  dueDay!: number | null;

  @Field(() => Float, { nullable: true, description: 'Its share of the grade, in percent.' })
  weight!: number | null;
}

@ObjectType('Submission', { description: 'Work that a learner handed in.' })
export class SubmissionType {
  @Field(() => Assessment, { description: 'What it was for.' })
  assessment!: Assessment;

  @Field(() => Int, { description: 'The day on which it was handed in.' })
  day!: number;

  @Field(() => Float, { nullable: true, description: 'Its mark. Null means no mark, not zero.' })
  score!: number | null;

  @Field(() => Boolean, {
    description: 'Whether the mark is carried over from an earlier attempt at the course.',
  })
  banked!: boolean;
}

@ObjectType('Enrollment', { implements: Node, description: 'One learner in one course.' })
export class EnrollmentType {
  @Field(() => String, {
    nullable: true,
    description: "How it ended, in the source's words. Null while unknown.",
  })
  outcome!: string | null;

  @Field(() => ResultEnum, { nullable: true, description: 'What the outcome amounts to.' })
  result!: string | null;

  @Field(() => Float, { nullable: true, description: 'The final grade, where the source has one.' })
  grade!: number | null;

  @Field(() => Int, { nullable: true, description: 'The day on which the learner registered.' })
  registeredDay!: number | null;

  @Field(() => Int, { nullable: true, description: 'The day on which the learner left.' })
  withdrawnDay!: number | null;

  @Field(() => GraphQLSafeInt, { description: 'Clicks and other events, over the whole course.' })
  events!: number;
}

export const EnrollmentConnection = connectionType('Enrollment', () => EnrollmentType);
