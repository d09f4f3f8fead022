import { Args, Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import type { Peer } from '../../analytics/peers.ts';
import type { LayerWeights } from '../../features/ties.ts';
import { parseLayerWeights, requireKnownLayers } from '../../models/social-gcn/layer-weights.ts';
import type { StoredCourse } from '../../store/courses.ts';
import type { EnrollmentKey } from '../../store/enrollments.ts';
import { atMost, LARGEST_PAGE } from '../bounds.ts';
import type { Context } from '../context.ts';
import { CourseType } from '../course/type.ts';
import type { ListedEnrollment } from '../enrollment/listing.ts';
import { EnrollmentType } from '../enrollment/type.ts';
import { type Loaders, required } from '../loaders.ts';
import { viewOf } from '../prediction/lookup.ts';
import { peersIn } from './lookup.ts';
import { PeerArgs, PeerType, TieArgs, USUAL_PEERS } from './type.ts';

@Resolver(() => EnrollmentType)
export class EnrollmentPeersResolver {
  @FieldResolver(() => [PeerType], {
    description: 'The classmates who are tied to this learner, strongest first.',
  })
  async peers(
    @Root() enrollment: ListedEnrollment,
    @Args(() => PeerArgs) args: PeerArgs,
    @Ctx() { load }: Context,
  ): Promise<(Peer & EnrollmentKey)[]> {
    const { dataset, course: key, learner } = enrollment;
    const count = atMost(LARGEST_PAGE, 'first', args.first ?? USUAL_PEERS);
    const course = required(await load.course(enrollment));
    const weights = await weightsFor(load, course, args);
    const peers = (await peersIn(load, course, args.day)).of(learner, weights);
    return peers.slice(0, count).map((peer) => ({ ...peer, dataset, course: key }));
  }

  @FieldResolver(() => Boolean, {
    nullable: true,
    description: 'Whether no classmate is tied to this learner. Null if they were not enrolled at the day.',
  })
  async isolated(
    @Root() enrollment: ListedEnrollment,
    @Args(() => TieArgs) { day }: TieArgs,
    @Ctx() { load }: Context,
  ): Promise<boolean | null> {
    return (await peersIn(load, required(await load.course(enrollment)), day)).isIsolated(enrollment.learner);
  }
}

@Resolver(() => CourseType)
export class CourseTiesResolver {
  @FieldResolver(() => [String], { description: "The kinds of interaction among its learners' ties." })
  async tieLayers(@Root() course: StoredCourse, @Ctx() { load }: Context): Promise<string[]> {
    return (await peersIn(load, course, null)).layers;
  }
}

async function weightsFor(
  load: Loaders,
  course: StoredCourse,
  { layerWeights, model }: PeerArgs,
): Promise<LayerWeights> {
  if (layerWeights == null) {
    const view = await viewOf(load, course.dataset, model);
    return ((view && (await load.knownModel(view.model)).settings.layerWeights) ?? {}) as LayerWeights;
  }
  const weights = parseLayerWeights(layerWeights);
  requireKnownLayers(weights, (await peersIn(load, course, null)).layers);
  return weights;
}
