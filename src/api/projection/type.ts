import { ArgsType, Field, Float, Int, ObjectType } from 'type-graphql';
import { MOST_PROJECTED_ROWS, type ProjectionMethod } from '../../domain/projection.ts';
import { formatCount } from '../../domain/wording.ts';
import type { CourseKey } from '../../store/courses.ts';
import type { EnrollmentKey } from '../../store/enrollments.ts';
import { EnrollmentReference } from '../enrollment/reference.ts';
import { enumType } from '../enums.ts';
import { ModelDayArgs } from '../prediction/args.ts';
import type { View } from '../prediction/lookup.ts';

export interface Projection extends ProjectionType {
  dataset: string;
  view: View;
  /** The courses that are drawn, each with its day. */
  sources: (CourseKey & { day: number })[];
  points: (EnrollmentKey & { day: number; x: number; y: number })[];
}

const limitOf = (method: ProjectionMethod) => `At most ${formatCount(MOST_PROJECTED_ROWS[method])} points.`;

const ProjectionMethodEnum = enumType<ProjectionMethod>(
  'ProjectionMethod',
  'A way to draw embeddings in two dimensions.',
  {
    PCA: `The two directions of greatest variance. ${limitOf('PCA')}`,
    TSNE: `t-SNE, which keeps neighbors together. Distances between clusters mean little. ${limitOf('TSNE')}`,
    UMAP: `UMAP, which keeps neighbors together, and more of the overall shape. ${limitOf('UMAP')}`,
  },
);

@ArgsType()
export class ProjectionArgs extends ModelDayArgs {
  @Field(() => ProjectionMethodEnum, { nullable: true, defaultValue: 'PCA' })
  method!: ProjectionMethod | null;

  @Field(() => Int, { nullable: true, defaultValue: 1, description: 'The same seed gives the same picture.' })
  seed!: number | null;

  @Field(() => Int, {
    nullable: true,
    description: "Draw a random sample of at most this many. By default the method's limit.",
  })
  sample?: number | null;
}

@ObjectType('ProjectedPoint', { description: "One enrollment's place in a projection." })
class ProjectedPointType extends EnrollmentReference {
  @Field(() => Float, { description: 'In no unit.' })
  x!: number;

  @Field(() => Float, { description: 'In no unit.' })
  y!: number;
}

@ObjectType('Projection', {
  description: "One model's embeddings in two dimensions. It is computed on request, which can take seconds.",
})
export class ProjectionType {
  @Field(() => ProjectionMethodEnum, { description: 'How it was made.' })
  method!: string;

  @Field(() => Int, {
    description:
      'How many enrollments have an embedding. Where there are fewer points, they are a random sample.',
  })
  totalCount!: number;

  @Field(() => [Int], {
    description:
      'The days at which its courses are drawn, in order and each once. Empty for data without time.',
  })
  days!: number[];

  @Field(() => Int, {
    nullable: true,
    description: 'The stage that is drawn. Null for a model without stages.',
  })
  stage!: number | null;

  @Field(() => Int, { description: 'How many courses are left out because they have not reached `stage`.' })
  laggingCourseCount!: number;

  @Field(() => Int, { description: 'How many courses are left out because the model has not scored them.' })
  unscoredCourseCount!: number;

  @Field(() => [ProjectedPointType], { description: 'By course and key.' })
  points!: unknown[];
}
