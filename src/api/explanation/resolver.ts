import { Args, Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import type { Explanation } from '../../domain/explanation.ts';
import { atMost } from '../bounds.ts';
import type { Context } from '../context.ts';
import type { ListedEnrollment } from '../enrollment/listing.ts';
import { EnrollmentType } from '../enrollment/type.ts';
import { inspected } from '../prediction/inspected.ts';
import { ExplanationArgs, ExplanationType, MOST_REASONS, USUAL_REASONS } from './type.ts';

@Resolver(() => EnrollmentType)
export class ExplanationResolver {
  @FieldResolver(() => ExplanationType, {
    nullable: true,
    description:
      'The peers and features behind its prediction, for A-MTGCN, the social GCN and the baselines on graphs. Each is fitted on request, in about a tenth of a second.',
  })
  async explanation(
    @Root() enrollment: ListedEnrollment,
    @Args(() => ExplanationArgs) args: ExplanationArgs,
    @Ctx() { load, services }: Context,
  ): Promise<Explanation | null> {
    const [peers, features] = (['peers', 'features'] as const).map((name) =>
      atMost(MOST_REASONS, name, args[name] ?? USUAL_REASONS),
    );
    const subject = await inspected(load, enrollment, args, 'explainable');
    if (!subject) return null;
    const model = await load.knownModel(subject.model);
    const explanation = await services.onRequest.explanation({
      ...subject,
      learner: enrollment.learner,
      peers,
      features,
    });
    return (
      explanation && {
        ...explanation,
        peers: explanation.peers.map((peer) => ({
          ...peer,
          dataset: peer.isStored ? model.dataset : enrollment.dataset,
        })),
      }
    );
  }
}
