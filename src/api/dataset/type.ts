import { GraphQLSafeInt } from 'graphql-scalars';
import { Field, Int, ObjectType } from 'type-graphql';
import { TargetEnum } from '../enums.ts';
import { Node } from '../node/type.ts';

@ObjectType({ description: 'What a dataset holds, as of its last finished import.' })
class Counts {
  @Field(() => Int, { description: 'People.' })
  learners!: number;

  @Field(() => Int, { description: 'Runs of courses.' })
  courses!: number;

  @Field(() => Int, { description: 'Pairs of a learner and a course.' })
  enrollments!: number;

  @Field(() => Int, { description: 'Pages, videos, forums and the like.' })
  resources!: number;

  @Field(() => Int, { description: 'Assignments, tests and exams.' })
  assessments!: number;

  @Field(() => Int, { description: 'Work handed in, with or without a mark.' })
  submissions!: number;

  @Field(() => Int, { description: 'Interactions between two learners.' })
  ties!: number;

  @Field(() => GraphQLSafeInt, { description: 'Clicks and other events, each counted once.' })
  events!: number;
}

@ObjectType({ description: 'Rows that were left out for one reason.' })
class SkippedRows {
  @Field(() => String, { description: 'Why.' })
  reason!: string;

  @Field(() => Int, { description: 'How many.' })
  rows!: number;

  @Field(() => [Int], { description: 'The first few, counted from the row after the header.' })
  firstRows!: number[];
}

@ObjectType({ description: 'What became of one file.' })
class FileReport {
  @Field(() => String, { description: 'Its name, without folders.' })
  name!: string;

  @Field(() => Int, { description: 'The rows that it holds, the skipped ones included.' })
  rows!: number;

  @Field(() => [SkippedRows], { description: 'The rows that were left out, by reason.' })
  skipped!: SkippedRows[];
}

@ObjectType({ description: 'What an import read, and what it skipped.' })
class ImportReport {
  @Field(() => String, { description: 'The format of the files, or `simulated`.' })
  format!: string;

  @Field(() => [FileReport], { description: 'Each file that was read.' })
  files!: FileReport[];
}

@ObjectType('Dataset', { implements: Node, description: 'One named body of data.' })
export class DatasetType {
  @Field(() => String, { description: 'The name given at its import.' })
  name!: string;

  @Field(() => Boolean, { description: 'Whether its learners are made up.' })
  simulated!: boolean;

  @Field(() => Boolean, { description: 'Whether an import is changing it, or stopped halfway.' })
  updating!: boolean;

  @Field(() => Counts, { description: 'What it holds.' })
  counts!: Counts;

  @Field(() => ImportReport, { description: 'The report of its last finished import.' })
  lastImport!: ImportReport;

  @Field(() => TargetEnum, {
    nullable: true,
    description: 'The first target trained. Its current model answers by default.',
  })
  primaryTarget!: string | null;
}
