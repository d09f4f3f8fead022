import { Args, Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import type { EnrollmentKey } from '../../store/enrollments.ts';
import type { LearnerKey } from '../../store/learners.ts';
import type { StoredUse } from '../../store/uses.ts';
import type { Context } from '../context.ts';
import { EnrollmentType } from '../enrollment/type.ts';
import { LearnerType } from '../learner/type.ts';
import { type Connection, PageArgs } from '../pagination.ts';
import { listUsesOfLearner } from './listing.ts';
import { UseConnection, ViewingConnection } from './use.ts';

@Resolver(() => LearnerType)
export class LearnerUsesResolver {
  @FieldResolver(() => UseConnection, {
    nullable: true,
    description: 'What the learner used, videos included, by course and key.',
  })
  used(
    @Root() { dataset, key }: LearnerKey,
    @Args(() => PageArgs) args: PageArgs,
    @Ctx() { load }: Context,
  ): Promise<Connection<StoredUse>> {
    return listUsesOfLearner(load, { dataset, key }, 'resources', args);
  }

  @FieldResolver(() => ViewingConnection, {
    nullable: true,
    description: 'The videos that the learner watched, by course and key.',
  })
  watched(
    @Root() { dataset, key }: LearnerKey,
    @Args(() => PageArgs) args: PageArgs,
    @Ctx() { load }: Context,
  ): Promise<Connection<StoredUse>> {
    return listUsesOfLearner(load, { dataset, key }, 'videos', args);
  }
}

@Resolver(() => EnrollmentType)
export class EnrollmentUsesResolver {
  @FieldResolver(() => UseConnection, {
    nullable: true,
    description: 'What the learner used, videos included, by key.',
  })
  used(
    @Root() { dataset, learner, course }: EnrollmentKey,
    @Args(() => PageArgs) args: PageArgs,
    @Ctx() { load }: Context,
  ): Promise<Connection<StoredUse>> {
    return listUsesOfLearner(load, { dataset, key: learner, courses: [course] }, 'resources', args);
  }

  @FieldResolver(() => ViewingConnection, {
    nullable: true,
    description: 'The videos that the learner watched, by key.',
  })
  watched(
    @Root() { dataset, learner, course }: EnrollmentKey,
    @Args(() => PageArgs) args: PageArgs,
    @Ctx() { load }: Context,
  ): Promise<Connection<StoredUse>> {
    return listUsesOfLearner(load, { dataset, key: learner, courses: [course] }, 'videos', args);
  }
}
