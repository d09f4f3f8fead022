import { Field, Int, ObjectType } from 'type-graphql';
import type { ErrorRate } from '../../domain/model-card.ts';
import { FEWEST_FOR_A_RATE } from '../../learning/card/fairness.ts';
import { Withholdable } from '../access/withholdable.ts';
import { enumType } from '../enums.ts';
import { EstimateType } from './scores.ts';

const ErrorRateEnum = enumType<ErrorRate>('ErrorRate', 'A way in which labels fail.', {
  missed: 'In an adverse class, and not labelled with one.',
  falseAlarms: 'In no adverse class, and labelled with one.',
  wrong: 'Labelled with another class. Groups are compared by this where there is no risk.',
});

@ObjectType('GroupRates', {
  description: `How often labels failed one group. A rate is null, too few to tell, where it would rest on fewer than ${FEWEST_FOR_A_RATE} learners.`,
})
class GroupRatesType extends Withholdable {
  @Field(() => String, { description: 'The protected attribute.' })
  attribute!: string;

  @Field(() => String, { description: 'Its value, a band of values, or `(other)` for the rare ones.' })
  group!: string;

  @Field(() => Int, {
    nullable: true,
    description: 'How many were tested. A group of fewer than 5 is not listed.',
  })
  learners!: number;

  @Field(() => EstimateType, {
    nullable: true,
    description: 'Of those in an adverse class, the share not labelled with one.',
  })
  missed!: EstimateType | null;

  @Field(() => EstimateType, { nullable: true, description: 'Of the others, the share labelled with one.' })
  falseAlarms!: EstimateType | null;

  @Field(() => EstimateType, { nullable: true, description: 'The share whose label was wrong.' })
  wrong!: EstimateType | null;
}

@ObjectType('Disparity', {
  description:
    "A group's rate that differs from the others' beyond chance, allowing for how many were compared.",
})
class DisparityType {
  @Field(() => String, { description: 'The protected attribute.' })
  attribute!: string;

  @Field(() => String, { description: 'As in `GroupRates`.' })
  group!: string;

  @Field(() => ErrorRateEnum, { description: 'Which rate.' })
  rate!: string;

  @Field(() => String, { description: 'The finding, as a sentence with both figures.' })
  text!: string;
}

@ObjectType('Fairness', {
  description: "The test's errors by protected group, whether or not the model reads those attributes.",
})
export class FairnessType {
  @Field(() => String, { description: 'One sentence.' })
  summary!: string;

  @Field(() => [DisparityType], { description: 'The differences that chance does not explain.' })
  findings!: DisparityType[];

  @Field(() => [GroupRatesType], { description: 'Every group, by attribute.' })
  groups!: GroupRatesType[];
}
