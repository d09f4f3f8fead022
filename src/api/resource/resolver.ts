import { Args, Ctx, FieldResolver, Float, ID, Resolver, Root } from 'type-graphql';
import type { StoredResource } from '../../store/catalog.ts';
import type { StoredCourse } from '../../store/courses.ts';
import type { StoredUse, UseTotals } from '../../store/uses.ts';
import { listCoursesOf } from '../catalog/listing.ts';
import type { Context } from '../context.ts';
import { CourseConnection } from '../course/type.ts';
import { encodeId } from '../global-id.ts';
import { required } from '../loaders.ts';
import { type Connection, PageArgs } from '../pagination.ts';
import { ModelArgs } from '../prediction/args.ts';
import { catalogEmbeddingsOf } from '../prediction/catalog-embeddings.ts';
import { listUsesOfResource } from './listing.ts';
import { ResourceType, VideoType } from './type.ts';
import { completionOf, UseConnection, UseTotalsType, ViewingConnection } from './use.ts';

@Resolver(() => ResourceType)
export class ResourceResolver {
  @FieldResolver(() => ID, { description: 'Unique and opaque.' })
  id(@Root() { dataset, key }: StoredResource): string {
    return encodeId('Resource', dataset, key);
  }

  @FieldResolver(() => CourseConnection, { description: 'The courses that have it, by key.' })
  courses(
    @Root() resource: StoredResource,
    @Args(() => PageArgs) args: PageArgs,
    @Ctx() { load }: Context,
  ): Promise<Connection<StoredCourse>> {
    return listCoursesOf(load, resource, 'resource-courses', args);
  }

  @FieldResolver(() => UseConnection, { nullable: true, description: 'Who used it, by learner and course.' })
  uses(
    @Root() resource: StoredResource,
    @Args(() => PageArgs) args: PageArgs,
    @Ctx() { load }: Context,
  ): Promise<Connection<StoredUse>> {
    return listUsesOfResource(load, resource, args);
  }

  @FieldResolver(() => [Float], {
    nullable: true,
    description:
      'How RA-HGN sees it, as a part of its first course by key. Null if the model was trained on no use of resources.',
  })
  async embedding(
    @Root() resource: StoredResource,
    @Args(() => ModelArgs) args: ModelArgs,
    @Ctx() context: Context,
  ): Promise<number[] | null> {
    const course = (await this.courses(resource, { first: 1 }, context)).nodes.at(0);
    if (!course) return null;
    const embeddings = await catalogEmbeddingsOf(
      context,
      { dataset: course.dataset, course: course.key },
      args,
    );
    return embeddings?.resources.get(resource.key) ?? null;
  }

  @FieldResolver(() => UseTotalsType, { description: 'All of its uses together.' })
  async totals(@Root() resource: StoredResource, @Ctx() { load }: Context): Promise<UseTotals> {
    return required(await load.useTotals(resource));
  }
}

@Resolver(() => VideoType)
export class VideoResolver {
  @FieldResolver(() => ViewingConnection, {
    nullable: true,
    description: 'Who watched it and for how long, by learner and course.',
  })
  viewers(
    @Root() video: StoredResource,
    @Args(() => PageArgs) args: PageArgs,
    @Ctx() { load }: Context,
  ): Promise<Connection<StoredUse>> {
    return listUsesOfResource(load, video, args);
  }

  @FieldResolver(() => Float, {
    nullable: true,
    description: 'The mean `completion` of the viewers who have one.',
  })
  async meanCompletion(@Root() video: StoredResource, @Ctx() { load }: Context): Promise<number | null> {
    return completionOf(required(await load.useTotals(video)).meanCovered, video);
  }
}
