import { ArgsType, Field, ID, Int } from 'type-graphql';

@ArgsType()
export class ModelArgs {
  @Field(() => ID, { nullable: true, description: "By default the dataset's current model." })
  model?: string | null;
}

@ArgsType()
export class ModelDayArgs extends ModelArgs {
  @Field(() => Int, { nullable: true, description: "By default the course's highest day scored." })
  day?: number | null;
}
