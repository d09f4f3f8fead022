import { Field, ID, InterfaceType } from 'type-graphql';

@InterfaceType({
  description: 'An object that `Query.node` can fetch again.',
  resolveType: ({ __typename }: { __typename: string }) => __typename,
})
export abstract class Node {
  @Field(() => ID, { description: 'Unique across all types and datasets, and opaque.' })
  id!: string;
}
