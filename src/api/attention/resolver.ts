import { Arg, Args, Ctx, FieldResolver, Int, Resolver, Root } from 'type-graphql';
import type { Neighbor } from '../../domain/explanation.ts';
import { groupBy } from '../../domain/group-by.ts';
import { sum } from '../../numeric/statistics.ts';
import type { StoredResource } from '../../store/catalog.ts';
import type { StoredCourse } from '../../store/courses.ts';
import type { StoredLearner } from '../../store/learners.ts';
import { atMost } from '../bounds.ts';
import type { Context } from '../context.ts';
import { CourseType } from '../course/type.ts';
import type { ListedEnrollment } from '../enrollment/listing.ts';
import { EnrollmentType } from '../enrollment/type.ts';
import { subjectsOf } from '../learner/subjects.ts';
import { LearnerType } from '../learner/type.ts';
import { ModelArgs, ModelDayArgs } from '../prediction/args.ts';
import { inspected } from '../prediction/inspected.ts';
import type { Subject } from '../prediction/lookup.ts';
import { ResourceType } from '../resource/type.ts';
import { AttentionType, NeighborAttentionType, RelationAttention } from './type.ts';

type PlacedNeighbor = Neighbor & { dataset: string };
interface Attention {
  all: PlacedNeighbor[];
}

const [USUAL_NEIGHBORS, MOST_NEIGHBORS] = [10, 1000];

@Resolver(() => EnrollmentType)
export class EnrollmentAttentionResolver {
  @FieldResolver(() => AttentionType, {
    nullable: true,
    description: 'What RA-HGN attended to for its prediction.',
  })
  attention(
    @Root() enrollment: ListedEnrollment,
    @Args(() => ModelDayArgs) args: ModelDayArgs,
    @Ctx() context: Context,
  ): Promise<Attention | null> {
    return attentionOf(context, enrollment, args);
  }
}

@Resolver(() => LearnerType)
export class LearnerAttentionResolver {
  @FieldResolver(() => AttentionType, {
    nullable: true,
    description:
      'What RA-HGN attended to for an inferred attribute, or else for the latest enrollment that it can score.',
  })
  async attention(
    @Root() learner: StoredLearner,
    @Args(() => ModelArgs) args: ModelArgs,
    @Ctx() context: Context,
  ): Promise<Attention | null> {
    for (const subject of (await subjectsOf(context.load, learner, args)).toReversed()) {
      const attention = await attentionOf(context, subject, args);
      if (attention) return attention;
    }
    return null;
  }
}

@Resolver(() => AttentionType)
export class AttentionResolver {
  @FieldResolver(() => [RelationAttention], { description: 'Largest share first.' })
  relations(@Root() { all }: Attention): RelationAttention[] {
    return [...groupBy(all, ({ relation }) => relation)]
      .map(([relation, own]) => ({
        relation,
        share: sum(own.map(({ share }) => share)),
        neighborCount: own.length,
      }))
      .sort(byShare);
  }

  @FieldResolver(() => [NeighborAttentionType], { description: 'Largest share first.' })
  neighbors(
    @Root() { all }: Attention,
    @Arg('first', () => Int, { nullable: true, defaultValue: USUAL_NEIGHBORS }) first: number | null,
  ): PlacedNeighbor[] {
    return all.slice(0, atMost(MOST_NEIGHBORS, 'first', first ?? USUAL_NEIGHBORS));
  }
}

@Resolver(() => NeighborAttentionType)
export class NeighborAttentionResolver {
  @FieldResolver(() => CourseType, { nullable: true, description: 'The neighbor, if it is a course.' })
  async course(
    @Root() { relation, dataset, key }: PlacedNeighbor,
    @Ctx() { load }: Context,
  ): Promise<StoredCourse | null> {
    return relation === 'COURSE' || relation === 'THIS_COURSE' ? load.course({ dataset, course: key }) : null;
  }

  @FieldResolver(() => ResourceType, { nullable: true, description: 'The neighbor, if it is a resource.' })
  async resource(
    @Root() { relation, dataset, key }: PlacedNeighbor,
    @Ctx() { load }: Context,
  ): Promise<StoredResource | null> {
    return relation === 'RESOURCE' ? load.resource({ dataset, key }) : null;
  }
}

async function attentionOf(
  { load, services }: Context,
  subject: Subject,
  args: ModelDayArgs,
): Promise<Attention | null> {
  const found = await inspected(load, subject, args, 'heterogeneous');
  const neighbors = found && (await services.onRequest.attention({ ...found, learner: subject.learner }));
  return neighbors
    ? { all: neighbors.map((neighbor) => ({ ...neighbor, dataset: subject.dataset })).sort(byShare) }
    : null;
}

function byShare(a: { share: number }, b: { share: number }): number {
  return b.share - a.share;
}
