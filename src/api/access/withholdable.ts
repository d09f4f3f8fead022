import { Field, ObjectType, Root } from 'type-graphql';
import { FEWEST_SHOWN } from '../../analytics/small-cells.ts';

/** An aggregate whose figures may be kept from a caller. */
@ObjectType()
export abstract class Withholdable {
  @Field(() => Boolean, {
    name: 'withheld',
    description: `Whether figures are null because they count fewer than ${FEWEST_SHOWN} learners, or would give such a count away. Never so for a caller who may see those learners.`,
  })
  resolveWithheld?(@Root() { withheld }: { withheld?: true }): boolean {
    return withheld ?? false;
  }
}
