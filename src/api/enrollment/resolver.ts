import { Args, Ctx, FieldResolver, Float, ID, Resolver, Root } from 'type-graphql';
import { activityOver, type ActivityPeriod } from '../../analytics/activity.ts';
import type { AttributeValue } from '../../domain/course.ts';
import type { StoredCourse } from '../../store/courses.ts';
import type { EnrollmentDetails } from '../../store/enrollments.ts';
import type { StoredLearner } from '../../store/learners.ts';
import type { Context } from '../context.ts';
import { ActivityArgs, ActivityPeriodType, stepOf } from '../course/activity.ts';
import { CourseType } from '../course/type.ts';
import { encodeId } from '../global-id.ts';
import { AttributeType, LearnerType } from '../learner/type.ts';
import { required } from '../loaders.ts';
import { ModelArgs, ModelDayArgs } from '../prediction/args.ts';
import { embeddingOf } from '../prediction/embeddings.ts';
import { predictionOf, predictionsOf, type ServedPrediction, whyUnscored } from '../prediction/lookup.ts';
import { PredictionType, type UnscoredReason, UnscoredReasonEnum } from '../prediction/type.ts';
import { detailsOf, type ListedEnrollment } from './listing.ts';
import { EnrollmentType, SubmissionType } from './type.ts';

@Resolver(() => EnrollmentType)
export class EnrollmentResolver {
  @FieldResolver(() => ID, { description: 'Unique and opaque.' })
  id(@Root() { dataset, course, learner }: ListedEnrollment): string {
    return encodeId('Enrollment', dataset, course, learner);
  }

  @FieldResolver(() => LearnerType, { description: 'Who enrolled.' })
  async learner(
    @Root() { dataset, learner }: ListedEnrollment,
    @Ctx() { load }: Context,
  ): Promise<StoredLearner> {
    return required(await load.learner({ dataset, key: learner }));
  }

  @FieldResolver(() => CourseType, { description: 'In what.' })
  async course(
    @Root() { dataset, course }: ListedEnrollment,
    @Ctx() { load }: Context,
  ): Promise<StoredCourse> {
    return required(await load.course({ dataset, course }));
  }

  @FieldResolver(() => [AttributeType], {
    nullable: true,
    description: 'What the source declared for this enrollment.',
  })
  async attributes(
    @Root() enrollment: ListedEnrollment,
    @Ctx() { load }: Context,
  ): Promise<AttributeValue[]> {
    return (await detailsOf(load, enrollment)).attributes;
  }

  @FieldResolver(() => [SubmissionType], { description: 'Work handed in, earliest first.' })
  async submissions(
    @Root() enrollment: ListedEnrollment,
    @Ctx() { load }: Context,
  ): Promise<EnrollmentDetails['submissions']> {
    return (await detailsOf(load, enrollment)).submissions;
  }

  @FieldResolver(() => [ActivityPeriodType], { description: "The learner's activity over time." })
  async activity(
    @Root() enrollment: ListedEnrollment,
    @Args(() => ActivityArgs) args: ActivityArgs,
    @Ctx() context: Context,
  ): Promise<ActivityPeriod[]> {
    const [{ log }, course] = await Promise.all([
      detailsOf(context.load, enrollment),
      this.course(enrollment, context),
    ]);
    return activityOver([log], course, stepOf(args));
  }

  @FieldResolver(() => PredictionType, {
    nullable: true,
    description: 'Null if it was not scored; `unscoredReason` says why.',
  })
  prediction(
    @Root() enrollment: ListedEnrollment,
    @Args(() => ModelDayArgs) args: ModelDayArgs,
    @Ctx() { load }: Context,
  ): Promise<ServedPrediction | null> {
    return predictionOf(load, enrollment, args);
  }

  @FieldResolver(() => UnscoredReasonEnum, {
    nullable: true,
    description: 'Why `prediction` is null, if it is.',
  })
  unscoredReason(
    @Root() enrollment: ListedEnrollment,
    @Args(() => ModelDayArgs) args: ModelDayArgs,
    @Ctx() { load }: Context,
  ): Promise<UnscoredReason | null> {
    return whyUnscored(load, enrollment, args);
  }

  @FieldResolver(() => [PredictionType], {
    description: 'Its risk history: its prediction at every day scored, earliest first.',
  })
  predictions(
    @Root() enrollment: ListedEnrollment,
    @Args(() => ModelArgs) args: ModelArgs,
    @Ctx() { load }: Context,
  ): Promise<ServedPrediction[]> {
    return predictionsOf(load, enrollment, args);
  }

  @FieldResolver(() => [Float], {
    nullable: true,
    description:
      "The model's representation of it. The latest day scored is stored; another is computed, which takes a second or two for a course.",
  })
  embedding(
    @Root() enrollment: ListedEnrollment,
    @Args(() => ModelDayArgs) args: ModelDayArgs,
    @Ctx() context: Context,
  ): Promise<number[] | null> {
    return embeddingOf(context, enrollment, args);
  }
}
