import { Field, Float, Int, ObjectType } from 'type-graphql';
import type { Relation } from '../../domain/explanation.ts';
import { enumType } from '../enums.ts';

export const RelationEnum = enumType<Relation>(
  'Relation',
  'How a node of the graph is linked to a learner.',
  {
    THIS_COURSE: 'The course of the enrollment that is predicted.',
    COURSE: 'Another course that they had joined.',
    RESOURCE: 'A video that they had watched, or another resource that they had used.',
    ATTRIBUTE: 'A value that they declare.',
  },
);

@ObjectType({ description: 'The attention paid to one relation.' })
export class RelationAttention {
  @Field(() => RelationEnum, { description: 'Which.' })
  relation!: Relation;

  @Field(() => Float, { description: 'Its share of the attention.' })
  share!: number;

  @Field(() => Int, { description: 'How many neighbors of this relation were read: all, up to 200.' })
  neighborCount!: number;
}

@ObjectType('NeighborAttention', { description: 'The attention paid to one neighbor.' })
export class NeighborAttentionType {
  @Field(() => RelationEnum, { description: 'How it is linked to the learner.' })
  relation!: Relation;

  @Field(() => String, { description: 'The key of a course or a resource, or the name of an attribute.' })
  key!: string;

  @Field(() => String, { nullable: true, description: "An attribute's value." })
  value!: string | null;

  @Field(() => Float, { description: "Its share of the attention. A learner's shares sum to 1." })
  share!: number;
}

@ObjectType('Attention', {
  description:
    'Where RA-HGN looked for one prediction, on average over its heads and layers. It shows what was heard, not which way that pulled.',
})
export class AttentionType {}
