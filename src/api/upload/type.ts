import { GraphQLSafeInt } from 'graphql-scalars';
import { Field, ID, Int, ObjectType } from 'type-graphql';
import { ImportReport } from '../dataset/type.ts';

@ObjectType('UploadedFile', { description: 'One file of an upload.' })
export class UploadedFileType {
  @Field(() => String, { description: 'Its name, after the folders that it was sent in.' })
  name!: string;

  @Field(() => GraphQLSafeInt, { description: 'Its size.' })
  bytes!: number;
}

@ObjectType('Upload', { description: 'Files that were sent to `POST /uploads`, and wait to be imported.' })
export class UploadType {
  @Field(() => ID, { description: 'Its id.' })
  id!: string;

  @Field(() => String, { description: 'The name of the dataset that it is for, which need not exist yet.' })
  dataset!: string;

  @Field(() => String, { description: 'When it was made, in ISO 8601.' })
  createdAt!: string;

  @Field(() => String, { description: 'When it is deleted, unless it is being imported.' })
  expiresAt!: string;
}

@ObjectType('UploadLimits', { description: 'What `POST /uploads` takes.' })
export class UploadLimitsType {
  @Field(() => GraphQLSafeInt, { description: 'The size of one upload.' })
  bytes!: number;

  @Field(() => Int, { description: 'The files of one upload.' })
  files!: number;

  @Field(() => GraphQLSafeInt, { description: 'The size of all uploads together.' })
  totalBytes!: number;

  @Field(() => Int, { description: 'The uploads that may wait at once.' })
  uploads!: number;
}

@ObjectType({ description: 'What the files of a dry run hold of one course.' })
class CourseSummary {
  @Field(() => String, { description: 'Its key.' })
  key!: string;

  @Field(() => String, { nullable: true, description: 'Its first day, as YYYY-MM-DD.' })
  start!: string | null;

  @Field(() => Int, { nullable: true, description: 'Its length in days.' })
  end!: number | null;

  @Field(() => Int, { nullable: true, description: 'The day after its data stops.' })
  observedUntil!: number | null;

  @Field(() => Int, { description: 'Its learners.' })
  enrollments!: number;

  @Field(() => Int, { description: 'Those with an outcome.' })
  outcomes!: number;

  @Field(() => GraphQLSafeInt, { description: 'Clicks and other events.' })
  events!: number;

  @Field(() => Int, { description: 'Work handed in.' })
  marks!: number;

  @Field(() => Int, { description: 'Interactions between two learners.' })
  ties!: number;
}

@ObjectType('DryRun', { description: 'What an import would make of an upload.' })
export class DryRunType {
  @Field(() => ImportReport, {
    description: 'Each file, as far as the reading got. The format is empty if it stopped before the end.',
  })
  report!: ImportReport;

  @Field(() => [CourseSummary], { description: 'The courses in the files. Empty after an error.' })
  courses!: CourseSummary[];

  @Field(() => String, {
    nullable: true,
    description: 'YAML to complete and pass as `mapping`. Null for a format that takes none.',
  })
  draftMapping!: string | null;

  @Field(() => String, {
    nullable: true,
    description:
      'CSV of the people who could not be linked, to complete and add to the upload as `overrides.csv`.',
  })
  draftOverrides!: string | null;

  @Field(() => String, { nullable: true, description: 'Why an import would stop, and what to do.' })
  error!: string | null;

  @Field(() => String, { nullable: true, description: 'The kind of failure, as in `extensions.code`.' })
  errorCode!: string | null;
}
