import { Arg, Args, Ctx, FieldResolver, ID, Query, Resolver, Root } from 'type-graphql';
import { z } from 'zod';
import { compareKeys } from '../../domain/course.ts';
import { currentModelOf, type Dataset } from '../../domain/dataset.ts';
import type { Job } from '../../domain/job.ts';
import type { Model, Target } from '../../domain/model.ts';
import { selectCourses } from '../../jobs/course-selection.ts';
import type { StoredCourse } from '../../store/courses.ts';
import { listDatasets } from '../../store/datasets.ts';
import type { StoredLearner } from '../../store/learners.ts';
import type { Context } from '../context.ts';
import { CourseConnection, CourseType } from '../course/type.ts';
import { EnrollmentArgs, type ListedEnrollment, listEnrollments } from '../enrollment/listing.ts';
import { EnrollmentConnection } from '../enrollment/type.ts';
import { TargetEnum } from '../enums.ts';
import { encodeId } from '../global-id.ts';
import { JobType } from '../job/type.ts';
import { LearnerArgs, listLearners } from '../learner/listing.ts';
import { LearnerConnection, LearnerType } from '../learner/type.ts';
import { ModelType } from '../model/type.ts';
import { type Connection, connectionOf, PageArgs, pageSize, readCursor, sliceOf } from '../pagination.ts';
import { DatasetType } from './type.ts';

const courseCursor = z.strictObject({ course: z.string() });

@Resolver(() => DatasetType)
export class DatasetResolver {
  @Query(() => [DatasetType], { description: 'Every dataset, by name.' })
  datasets(@Ctx() { services }: Context): Promise<Dataset[]> {
    return listDatasets(services.database);
  }

  @Query(() => DatasetType, { nullable: true, description: 'One dataset.' })
  dataset(@Arg('name', () => String) name: string, @Ctx() { load }: Context): Promise<Dataset | null> {
    return load.dataset(name);
  }

  @FieldResolver(() => ID, { description: 'Unique and opaque.' })
  id(@Root() { name }: Dataset): string {
    return encodeId('Dataset', name);
  }

  @FieldResolver(() => LearnerType, {
    nullable: true,
    description: "One learner, by the source's own id. An e-mail address or a name finds its hashed key.",
  })
  learner(
    @Root() { name }: Dataset,
    @Arg('key', () => String) key: string,
    @Ctx() { load }: Context,
  ): Promise<StoredLearner | null> {
    return load.learnerCalled(name, key);
  }

  @FieldResolver(() => LearnerConnection, { nullable: true, description: 'Learners, by key.' })
  learners(
    @Root() dataset: Dataset,
    @Args(() => LearnerArgs) args: LearnerArgs,
    @Ctx() context: Context,
  ): Promise<Connection<StoredLearner>> {
    return listLearners(context, dataset, args);
  }

  @FieldResolver(() => EnrollmentConnection, { nullable: true, description: 'Enrollments across courses.' })
  async enrollments(
    @Root() { name }: Dataset,
    @Args(() => EnrollmentArgs) args: EnrollmentArgs,
    @Arg('courses', () => String, { nullable: true, description: 'Only courses whose keys match this glob.' })
    glob: string | null | undefined,
    @Ctx() context: Context,
  ): Promise<Connection<ListedEnrollment>> {
    const courses = [...(await context.load.courses(name)).values()];
    return listEnrollments(context, name, selectCourses(courses, glob ?? null), args);
  }

  @FieldResolver(() => CourseType, { nullable: true, description: 'One course, such as `FFF-2013J`.' })
  course(
    @Root() { name }: Dataset,
    @Arg('key', () => String) key: string,
    @Ctx() { load }: Context,
  ): Promise<StoredCourse | null> {
    return load.course({ dataset: name, course: key });
  }

  @FieldResolver(() => CourseConnection, { description: 'Courses, by key.' })
  async courses(
    @Root() { name }: Dataset,
    @Args(() => PageArgs) args: PageArgs,
    @Ctx() { load }: Context,
  ): Promise<Connection<StoredCourse>> {
    const cursor = readCursor(args, courseCursor);
    const courses = [...(await load.courses(name)).values()];
    const slice = sliceOf(
      courses,
      pageSize(args),
      ({ key }) => !cursor || compareKeys(key, cursor.course) > 0,
    );
    return connectionOf(
      slice,
      ({ key }) => ({ course: key }),
      (course) => course,
    );
  }

  @FieldResolver(() => [ModelType], { description: 'The models trained on it, newest first.' })
  models(@Root() { name }: Dataset, @Ctx() { load }: Context): Promise<Model[]> {
    return load.modelsOf(name);
  }

  @FieldResolver(() => ModelType, {
    nullable: true,
    description: 'The model that answers for a target, by default the primary one.',
  })
  async currentModel(
    @Root() dataset: Dataset,
    @Arg('target', () => TargetEnum, { nullable: true }) target: Target | null | undefined,
    @Arg('attribute', () => String, {
      nullable: true,
      description: 'Each attribute has a current model of its own.',
    })
    attribute: string | null | undefined,
    @Ctx() { load }: Context,
  ): Promise<Model | null> {
    const id = currentModelOf(
      dataset,
      target ?? (attribute ? 'ATTRIBUTE' : dataset.primaryTarget),
      attribute,
    );
    return id === null ? null : load.knownModel(id);
  }

  @FieldResolver(() => [JobType], { nullable: true, description: 'Its latest 100 jobs, newest first.' })
  jobs(@Root() { name }: Dataset, @Ctx() { load }: Context): Promise<Job[]> {
    return load.jobsOf(name);
  }
}
