import { GraphQLSafeInt } from 'graphql-scalars';
import { Field, Int, ObjectType } from 'type-graphql';
import type { ColumnRole } from '../../domain/dataset.ts';
import { enumType, TargetEnum } from '../enums.ts';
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

  @Field(() => Int, { description: 'The resources that are videos.' })
  videos!: number;

  @Field(() => Int, { description: 'Topics that courses cover.' })
  concepts!: number;

  @Field(() => Int, { description: 'Institutions that offer courses.' })
  schools!: number;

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

  @Field(() => [Int], {
    description:
      'The first few, counted from the row after the header, or line numbers in a file without one.',
  })
  firstRows!: number[];
}

const ColumnRoleEnum = enumType<ColumnRole>('ColumnRole', 'What a column of an imported file is.', {
  KEY: "The learner's key.",
  COURSE: "The course's key.",
  OUTCOME: 'The outcome. A number is the grade too, unless another column is.',
  GRADE: 'The final grade.',
  NUMBER: 'An attribute whose values are numbers.',
  CATEGORY: 'An attribute whose values are words or codes.',
  FROM: 'The learner at whom a tie starts.',
  TO: 'The learner at whom a tie ends.',
  LAYER: 'The kind of a tie.',
  WEIGHT: 'The weight of a tie.',
  DAY: 'The day or the week of a tie.',
  IDENTITY: 'A name, an address or another id, which links a person across files.',
  DATE: 'A date or a time.',
  ACTIVITY: 'What a learner did, or how much of it.',
  MARK: 'The marks of an assessment.',
  DETAIL: 'Something else that the file is read for. The note says what.',
  LEFT_OUT: 'Nothing: it is not stored.',
});

@ObjectType({ description: 'What one column was taken for.' })
class ColumnReport {
  @Field(() => String, { description: 'Its header, or the name of the stored attribute that it adds to.' })
  name!: string;

  @Field(() => ColumnRoleEnum, { description: 'What it became.' })
  role!: string;

  @Field(() => Boolean, { description: 'Whether it is an attribute that a model sees only on request.' })
  protected!: boolean;

  @Field(() => String, { nullable: true, description: 'Why it was left out, or what else to know of it.' })
  note!: string | null;
}

@ObjectType({ description: 'What became of one file.' })
class FileReport {
  @Field(() => String, { description: 'Its name, without folders.' })
  name!: string;

  @Field(() => String, { nullable: true, description: 'What it was taken to hold, such as `gradebook`.' })
  kind?: string;

  @Field(() => Int, { description: 'The rows that it holds, the skipped ones included.' })
  rows!: number;

  @Field(() => [SkippedRows], { description: 'The rows that were left out, by reason.' })
  skipped!: SkippedRows[];

  @Field(() => [String], { nullable: true, description: 'What else to know of the rows that were kept.' })
  notes?: string[];

  @Field(() => [ColumnReport], {
    nullable: true,
    description: 'Its columns. Null in a format whose columns are fixed.',
  })
  columns?: ColumnReport[];
}

@ObjectType({ description: 'What an import read, and what it skipped.' })
export class ImportReport {
  @Field(() => String, { description: 'The format of the files, or `simulated`.' })
  format!: string;

  @Field(() => [FileReport], { description: 'Each file that was read.' })
  files!: FileReport[];

  @Field(() => [String], {
    description: 'What to know of the whole import, such as a gap since the last one.',
  })
  warnings!: string[];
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

  @Field(() => ImportReport, { nullable: true, description: 'The report of its last finished import.' })
  lastImport!: ImportReport;

  @Field(() => TargetEnum, {
    nullable: true,
    description: 'The first target trained. Its current model answers by default.',
  })
  primaryTarget!: string | null;
}
