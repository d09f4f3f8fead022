import { Ctx, Field, Float, ObjectType, Root } from 'type-graphql';
import type { Model } from '../../domain/model.ts';
import type { InferredAttribute } from '../../domain/scoring.ts';
import type { Context } from '../context.ts';
import { ModelType } from '../model/type.ts';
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

@ObjectType('InferredAttribute', {
  description: "A model's guess at an attribute. It is never another model's input.",
})
export class InferredAttributeType {
  @Field(() => String, { description: "The source's name for it." })
  name!: string;

  @Field(() => String, {
    description: 'The likeliest value, or band of values. `(other)` stands for the rare ones.',
  })
  value!: string;

  @Field(() => Float, { description: 'The probability that the model gives that value.' })
  confidence!: number;

  @Field(() => ModelType, { name: 'model', description: 'The model that guessed.' })
  resolveModel(@Root() { model }: InferredAttribute, @Ctx() { load }: Context): Promise<Model> {
    return load.knownModel(model);
  }
}

@ObjectType('Learner', { implements: Node, description: 'One person in one dataset.' })
export class LearnerType {
  @Field(() => String, { description: "The source's own id." })
  key!: string;

  @Field(() => String, {
    nullable: true,
    description:
      'Of someone who was first imported without it, and so has another `key`. It finds them as that does.',
  })
  studentNumber!: string | null;

  @Field(() => String, { nullable: true, description: 'Null where the source has no names.' })
  name!: string | null;
}

export const LearnerConnection = connectionType('Learner', () => LearnerType);
