import { Arg, Ctx, Field, FieldResolver, Float, Int, ObjectType, Resolver, Root } from 'type-graphql';
import type { Relation } from '../../domain/explanation.ts';
import { groupBy } from '../../domain/group-by.ts';
import type { Model } from '../../domain/model.ts';
import { Random } from '../../numeric/random.ts';
import { sum } from '../../numeric/statistics.ts';
import { atMost } from '../bounds.ts';
import type { Context } from '../context.ts';
import { required } from '../loaders.ts';
import { ModelType } from '../model/type.ts';
import { inspected, requireAbility } from '../prediction/inspected.ts';
import { viewOf } from '../prediction/lookup.ts';
import { RelationEnum } from './type.ts';

const [USUAL_SAMPLE, MOST_SAMPLED] = [30, 200];

@ObjectType({ description: 'The attention paid to one relation, on average.' })
class RelationShare {
  @Field(() => RelationEnum, { description: 'Which.' })
  relation!: Relation;

  @Field(() => Float, { description: 'Its mean share. The shares sum to 1.' })
  share!: number;
}

@ObjectType({ description: 'Where RA-HGN looked, over a fixed random sample of learners.' })
class OverallAttention {
  @Field(() => Int, { description: 'How many learners were looked at.' })
  learnerCount!: number;

  @Field(() => [RelationShare], { description: 'Largest share first.' })
  relations!: RelationShare[];
}

@Resolver(() => ModelType)
export class ModelAttentionResolver {
  @FieldResolver(() => OverallAttention, {
    nullable: true,
    description: 'Which relations RA-HGN attends to, in the largest course that it has scored.',
  })
  async attention(
    @Root() model: Model,
    @Arg('sample', () => Int, {
      nullable: true,
      defaultValue: USUAL_SAMPLE,
      description: `How many learners to look at, at most ${MOST_SAMPLED}.`,
    })
    sample: number | null,
    @Ctx() { load, services }: Context,
  ): Promise<OverallAttention | null> {
    const size = atMost(MOST_SAMPLED, 'sample', sample ?? USUAL_SAMPLE);
    requireAbility(model, 'heterogeneous');
    const { revision } = required(await viewOf(load, model.dataset, model.id));
    const largest = [...(await load.scorings(model.id, revision, model.dataset)).values()]
      .flatMap((own) => own.at(-1) ?? [])
      .sort((a, b) => b.learnerCount - a.learnerCount)
      .at(0);
    const subject = largest && (await inspected(load, largest, { model: model.id }));
    if (!subject) return null;

    const learners = new Random(1).shuffled((await load.predictions(largest.id)).learners).slice(0, size);
    const found = await Promise.all(
      learners.map((learner) => services.onRequest.attention({ ...subject, learner })),
    );
    const heard = found.flatMap((neighbors) => (neighbors?.length ? [neighbors] : []));
    const relations = [...groupBy(heard.flat(), ({ relation }) => relation)].map(([relation, own]) => ({
      relation,
      share: sum(own.map(({ share }) => share)) / heard.length,
    }));
    return { learnerCount: heard.length, relations: relations.sort((a, b) => b.share - a.share) };
  }
}
