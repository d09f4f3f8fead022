import { Field, ID, InputType, registerEnumType } from 'type-graphql';
import type { DateOrder } from '../../sources/date-spellings.ts';

const DateOrderEnum = { DAY_FIRST: 'day-first', MONTH_FIRST: 'month-first' } satisfies Record<
  string,
  DateOrder
>;
registerEnumType(DateOrderEnum, {
  name: 'DateOrder',
  description: 'How to read a date such as 5/4/26.',
  valuesConfig: {
    DAY_FIRST: { description: 'The 5th of April.' },
    MONTH_FIRST: { description: 'The 4th of May.' },
  },
});

@InputType({
  description: 'An upload, and how to read it. The fields are the options of `learnergraph import`.',
})
export class ImportInput {
  @Field(() => ID, { description: "The upload's id." })
  upload!: string;

  @Field(() => String, {
    nullable: true,
    description: "The dataset to create, or to add to. By default the upload's.",
  })
  dataset?: string | null;

  @Field(() => String, {
    nullable: true,
    description: 'Such as `moodle`, `files` or `table`. By default it is recognized.',
  })
  format?: string | null;

  @Field(() => String, {
    nullable: true,
    description: 'The YAML that describes the files. By default a `mapping.yaml` among them.',
  })
  mapping?: string | null;

  @Field(() => String, {
    nullable: true,
    description: "Instead of `mapping`: the name of one of the upload's files.",
  })
  mappingFile?: string | null;

  @Field(() => DateOrderEnum, { nullable: true, description: 'For dates that could be either.' })
  dateOrder?: DateOrder | null;

  @Field(() => String, {
    nullable: true,
    description: "A table's column of learner ids. By default the row number.",
  })
  key?: string | null;

  @Field(() => String, {
    nullable: true,
    description: 'Its column of outcomes. By default the one with an obvious header.',
  })
  outcome?: string | null;

  @Field(() => String, {
    nullable: true,
    description: 'Its column of final grades. By default the outcome, if that is a number.',
  })
  grade?: string | null;

  @Field(() => String, {
    nullable: true,
    description: 'Its column of courses. By default there is one, `all`.',
  })
  course?: string | null;

  @Field(() => [String], { nullable: true, description: 'Columns whose numbers are codes.' })
  categories?: string[] | null;

  @Field(() => [String], { nullable: true, description: 'More columns that a model sees only on request.' })
  protected?: string[] | null;

  @Field(() => [String], { nullable: true, description: 'Columns to leave out.' })
  ignore?: string[] | null;

  @Field(() => [String], {
    nullable: true,
    description: 'What stands for a missing value, each as `VALUE` or `COLUMN=VALUE`.',
  })
  missing?: string[] | null;

  @Field(() => Boolean, {
    nullable: true,
    description: 'Whether the current models then score the courses that changed. By default they do.',
  })
  rescore?: boolean | null;
}
