import { Field, Float, ObjectType } from 'type-graphql';
import { Node } from '../node/type.ts';
import { connectionType } from '../pagination.ts';

@ObjectType('Attribute', { description: 'Something that the source declares about a learner.' })
export class AttributeType {
  @Field(() => String, { description: "The source's name for it." })
  name!: string;

  @Field(() => String, { description: 'Its value, as text.' })
  value!: string;

  @Field(() => Float, {
    nullable: true,
    description: "The value as a number, or a band's lower bound. Null for a category.",
  })
  number!: number | null;

  @Field(() => Boolean, { description: 'Whether models leave it out unless asked to use it.' })
  protected!: boolean;
}

@ObjectType('Learner', { implements: Node, description: 'One person in one dataset.' })
export class LearnerType {
  @Field(() => String, { description: "The source's own id." })
  key!: string;

  @Field(() => String, { nullable: true, description: 'Null where the source has no names.' })
  name!: string | null;
}

export const LearnerConnection = connectionType('Learner', () => LearnerType);
