import { Arg, Args, Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import type { Dataset } from '../../domain/dataset.ts';
import { EVERYONE, EVERYONE_HEAD } from '../../domain/everyone.ts';
import { matrixOf, rowOf } from '../../domain/matrix.ts';
import { MOST_PROJECTED_ROWS } from '../../domain/projection.ts';
import { selectCourses } from '../../jobs/course-selection.ts';
import { Random } from '../../numeric/random.ts';
import type { StoredCourse } from '../../store/courses.ts';
import { atMost } from '../bounds.ts';
import type { Context } from '../context.ts';
import { CourseType } from '../course/type.ts';
import { DatasetType } from '../dataset/type.ts';
import { comparableEmbeddings } from '../prediction/embeddings.ts';
import { isOfEveryone, scoringsOf, viewOf } from '../prediction/lookup.ts';
import { coverageOf } from './coverage.ts';
import { type Projection, ProjectionArgs, ProjectionType } from './type.ts';

@Resolver(() => CourseType)
export class CourseProjectionResolver {
  @FieldResolver(() => ProjectionType, {
    nullable: true,
    description: "Its learners' embeddings in two dimensions. Null until it is scored.",
  })
  projection(
    @Root() course: StoredCourse,
    @Args(() => ProjectionArgs) args: ProjectionArgs,
    @Ctx() context: Context,
  ): Promise<Projection | null> {
    return projectionOf(context, course.dataset, [course], args);
  }
}

@Resolver(() => DatasetType)
export class DatasetProjectionResolver {
  @FieldResolver(() => ProjectionType, {
    nullable: true,
    description:
      'The embeddings of its scored courses in one picture. With stages, of those that have reached the furthest stage.',
  })
  async projection(
    @Root() { name }: Dataset,
    @Args(() => ProjectionArgs) args: ProjectionArgs,
    @Arg('courses', () => String, { nullable: true, description: 'Only courses whose keys match this glob.' })
    glob: string | null | undefined,
    @Ctx() context: Context,
  ): Promise<Projection | null> {
    return projectionOf(
      context,
      name,
      selectCourses([...(await context.load.courses(name)).values()], glob ?? null),
      args,
    );
  }
}

async function projectionOf(
  context: Context,
  dataset: string,
  courses: StoredCourse[],
  args: ProjectionArgs,
): Promise<Projection | null> {
  const { load, services } = context;
  const [method, seed] = [args.method ?? 'PCA', args.seed ?? 1];
  const most = atMost(MOST_PROJECTED_ROWS[method], 'sample', args.sample ?? MOST_PROJECTED_ROWS[method]);
  const view = await viewOf(load, dataset, args.model);
  const scored = (await isOfEveryone(load, view)) ? [EVERYONE_HEAD] : courses;
  const reaches = await Promise.all(
    scored.map(async (course) => {
      const latest = (await scoringsOf(load, view, { dataset, course: course.key })).at(-1);
      return latest
        ? {
            dataset,
            course: course.key,
            day: course === EVERYONE_HEAD ? latest.day : (args.day ?? latest.day),
            done: Math.min(1, latest.day / (course.end ?? latest.day) || 1),
          }
        : [];
    }),
  );
  const anchor = reaches
    .flat()
    .sort((a, b) => b.done - a.done)
    .at(0);
  if (!view || !anchor) return null;

  const sets = await comparableEmbeddings(context, view, anchor, courses);
  const isWhole = anchor.course !== EVERYONE || courses.length === (await load.courses(dataset)).size;
  const members = isWhole ? null : new Set((await Promise.all(courses.map(load.roster))).flat());
  const all = sets
    .flatMap(({ course, day, learners, vectors }) =>
      learners.map((learner, row) => ({ course, day, learner, vectors, row })),
    )
    .filter(({ learner }) => members?.has(learner) ?? true);
  const drawn = new Random(seed)
    .shuffled(all.keys())
    .slice(0, most)
    .sort((a, b) => a - b)
    .map((index) => all[index]);
  const source = [
    most,
    members && courses.map(({ key }) => key),
    sets.map(({ model, datasetRevision, course, day }) => [model, dataset, datasetRevision, course, day]),
  ];
  const rows = matrixOf(drawn.map(({ vectors, row }) => rowOf(vectors, row)));
  const places = await services.onRequest.projection(source, { rows, method, seed });
  const points = drawn.map(({ course, day, learner }, index) => ({
    dataset,
    course,
    day,
    learner,
    x: places[index][0],
    y: places[index][1],
  }));
  const sources = sets.map(({ course, day }) => ({ dataset, course, day }));
  const coverage = await coverageOf(load, { view, sources }, anchor, courses);
  return { dataset, view, method, totalCount: all.length, points, sources, ...coverage };
}
