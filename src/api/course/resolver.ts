import { Arg, Args, Ctx, FieldResolver, Float, ID, Int, Resolver, Root } from 'type-graphql';
import type { ActivityPeriod } from '../../analytics/activity.ts';
import { type MedianActivity, medianActivityOver } from '../../analytics/median-activity.ts';
import { isFinished } from '../../domain/course.ts';
import { dayOrNull } from '../../domain/days.ts';
import type { ScoringHeader } from '../../domain/scoring.ts';
import { readCourse, type StoredCourse } from '../../store/courses.ts';
import type { Context } from '../context.ts';
import {
  EnrollmentArgs,
  findEnrollment,
  type ListedEnrollment,
  listEnrollments,
} from '../enrollment/listing.ts';
import { EnrollmentConnection, EnrollmentType } from '../enrollment/type.ts';
import { encodeId } from '../global-id.ts';
import { required } from '../loaders.ts';
import type { Connection } from '../pagination.ts';
import { ModelArgs } from '../prediction/args.ts';
import { catalogEmbeddingsOf } from '../prediction/catalog-embeddings.ts';
import { scoringsOf, viewOf } from '../prediction/lookup.ts';
import { ScoringType } from '../prediction/type.ts';
import { ActivityArgs, ActivityPeriodType, MedianActivityType, stepOf } from './activity.ts';
import { CourseType } from './type.ts';

@Resolver(() => CourseType)
export class CourseResolver {
  @FieldResolver(() => ID, { description: 'Unique and opaque.' })
  id(@Root() { dataset, key }: StoredCourse): string {
    return encodeId('Course', dataset, key);
  }

  @FieldResolver(() => Int, {
    nullable: true,
    description:
      'The day after its data stops, which is the latest that can be scored. Null for data without time.',
  })
  observedUntil(@Root() course: StoredCourse): number | null {
    return dayOrNull(course.observedUntil);
  }

  @FieldResolver(() => [Float], {
    nullable: true,
    description:
      'How RA-HGN sees it, from its id, text, concepts and resources. A course that was never trained on has one too.',
  })
  async embedding(
    @Root() { dataset, key }: StoredCourse,
    @Args(() => ModelArgs) args: ModelArgs,
    @Ctx() context: Context,
  ): Promise<number[] | null> {
    return (await catalogEmbeddingsOf(context, { dataset, course: key }, args))?.course ?? null;
  }

  @FieldResolver(() => Boolean, {
    description: 'Whether its data reaches its end. Only finished courses are trained on.',
  })
  finished(@Root() course: StoredCourse): boolean {
    return isFinished(course);
  }

  @FieldResolver(() => EnrollmentType, {
    nullable: true,
    description:
      "One learner's enrollment, by the learner's key. An e-mail address or a name finds its hashed key.",
  })
  async enrollment(
    @Root() { dataset, key }: StoredCourse,
    @Arg('learner', () => String) learner: string,
    @Ctx() { load }: Context,
  ): Promise<ListedEnrollment | null> {
    const person = await load.learnerCalled(dataset, learner);
    return person && findEnrollment(load, { dataset, course: key, learner: person.key });
  }

  @FieldResolver(() => EnrollmentConnection, {
    nullable: true,
    description: 'Everyone who enrolled, those who left included.',
  })
  enrollments(
    @Root() course: StoredCourse,
    @Args(() => EnrollmentArgs) args: EnrollmentArgs,
    @Ctx() context: Context,
  ): Promise<Connection<ListedEnrollment>> {
    return listEnrollments(context, course.dataset, [course], args);
  }

  @FieldResolver(() => [ActivityPeriodType], {
    nullable: true,
    description: "All its learners' activity over time.",
  })
  activity(
    @Root() course: StoredCourse,
    @Args(() => ActivityArgs) args: ActivityArgs,
    @Ctx() { load }: Context,
  ): Promise<ActivityPeriod[]> {
    return load.courseActivity(course, stepOf(args));
  }

  @FieldResolver(() => [MedianActivityType], {
    nullable: true,
    description: 'What its middle learner did over time, to hold `Enrollment.activity` against.',
  })
  medianActivity(
    @Root() { dataset, key }: StoredCourse,
    @Args(() => ActivityArgs) args: ActivityArgs,
    @Ctx() { load, services }: Context,
  ): Promise<MedianActivity[]> {
    const step = stepOf(args);
    return load.ofDataset(
      dataset,
      ['median activity', key, step],
      async () =>
        medianActivityOver(required(await readCourse(services.database, { dataset, course: key })), step),
      ({ length }) => length,
    );
  }

  @FieldResolver(() => [ScoringType], { description: 'The days that a model has scored, earliest first.' })
  async scorings(
    @Root() { dataset, key }: StoredCourse,
    @Args(() => ModelArgs) { model }: ModelArgs,
    @Ctx() { load }: Context,
  ): Promise<ScoringHeader[]> {
    return scoringsOf(load, await viewOf(load, dataset, model), { dataset, course: key });
  }
}
