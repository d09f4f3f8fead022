import { Field, Float, ID, InputType, Int, ObjectType } from 'type-graphql';
import { type FollowUpKind, LONGEST_NAME, LONGEST_NOTE } from '../../domain/follow-up.ts';
import { formatCount } from '../../domain/wording.ts';
import { enumType } from '../enums.ts';

const FollowUpKindEnum = enumType<FollowUpKind>('FollowUpKind', 'What an adviser did about a warning.', {
  CONTACT: 'Got in touch with the learner.',
  WRONG_FLAG: 'Found that the learner is not at risk.',
});

@ObjectType('FollowUp', {
  description:
    'What an adviser did about a warning. It outlasts imports, scorings and models, and no model reads it.',
})
export class FollowUpType {
  @Field(() => ID, { description: 'Pass this to `undoFollowUp`.' })
  id!: string;

  @Field(() => FollowUpKindEnum, { description: 'What was done.' })
  kind!: FollowUpKind;

  @Field(() => String, { nullable: true, description: "The adviser's own words." })
  note!: string | null;

  @Field(() => String, { nullable: true, description: 'Who did it, as they gave it.' })
  by!: string | null;

  @Field(() => String, { description: 'When it happened, in ISO 8601.' })
  at!: string;

  @Field(() => String, { description: 'When it was recorded, in ISO 8601.' })
  recordedAt!: string;

  @Field(() => Float, {
    nullable: true,
    description: "The learner's latest risk, by the current model, when it was recorded.",
  })
  risk!: number | null;

  @Field(() => Int, { nullable: true, description: 'The day of that risk.' })
  day!: number | null;
}

@InputType({ description: 'Whom a follow-up is about, and what to keep of it.' })
export class FollowUpInput {
  @Field(() => String, { description: "The dataset's name." })
  dataset!: string;

  @Field(() => String, { description: "The learner's key." })
  learner!: string;

  @Field(() => String, {
    nullable: true,
    description: "The course's key. Needed if the learner has several.",
  })
  course?: string | null;

  @Field(() => String, { nullable: true, description: `At most ${formatCount(LONGEST_NOTE)} characters.` })
  note?: string | null;

  @Field(() => String, { nullable: true, description: `Who did it, in at most ${LONGEST_NAME} characters.` })
  by?: string | null;

  @Field(() => String, {
    nullable: true,
    description: 'When it happened: a date, or a time with its zone, in ISO 8601. By default now.',
  })
  at?: string | null;
}

@InputType({ description: 'Enrollments by what advisers have done. All that is given must hold.' })
export class FollowUpFilter {
  @Field(() => Boolean, {
    nullable: true,
    description: 'Only those who were contacted, or only those who were not.',
  })
  contacted?: boolean | null;

  @Field(() => String, {
    nullable: true,
    description:
      'Counts only contacts from this date or time on, in ISO 8601. A date begins at midnight UTC. Alone, it implies `contacted`.',
  })
  since?: string | null;

  @Field(() => Boolean, {
    nullable: true,
    description: 'Only those whose flag was marked wrong, or only the others.',
  })
  flaggedWrong?: boolean | null;
}
