import { Args, Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import { type ClassShare, sharesOf } from '../../analytics/transitions.ts';
import { isFinished } from '../../domain/course.ts';
import { rowOf } from '../../domain/matrix.ts';
import type { Metrics } from '../../domain/model.ts';
import { absenceAt } from '../../features/observation.ts';
import { measure } from '../../learning/metrics.ts';
import { labeler } from '../../learning/targets.ts';
import type { StoredCourse } from '../../store/courses.ts';
import type { Context } from '../context.ts';
import { CourseType } from '../course/type.ts';
import type { ListedEnrollment } from '../enrollment/listing.ts';
import { EnrollmentType } from '../enrollment/type.ts';
import { required } from '../loaders.ts';
import { MetricsType } from '../model/metrics.ts';
import { predictionIn } from '../prediction/lookup.ts';
import { placesAt, type ScoredStage, scoredStages, stageTablesOf } from './lookup.ts';
import { ClassShareType, CourseStageType, StageArgs, StageTransitionType, StageType } from './type.ts';

@Resolver(() => EnrollmentType)
export class TrajectoryResolver {
  @FieldResolver(() => [StageType], {
    description: 'Its predicted class at each stage that has been scored. Empty for a model without stages.',
  })
  async trajectory(
    @Root() enrollment: ListedEnrollment,
    @Args(() => StageArgs) { model }: StageArgs,
    @Ctx() { load }: Context,
  ): Promise<StageType[]> {
    const stages = await scoredStages(load, required(await load.course(enrollment)), model);
    return Promise.all(
      stages.map(async ({ number, day, scoring }) => {
        // A withdrawal may have been imported since the stage was scored.
        const left = absenceAt(enrollment, day) === 'LEFT';
        return {
          number,
          day,
          left,
          prediction: left ? null : await predictionIn(load, scoring, enrollment.learner),
        };
      }),
    );
  }
}

@Resolver(() => CourseType)
export class CourseStagesResolver {
  @FieldResolver(() => [CourseStageType], {
    description: 'The stages that have been scored. Empty for a model without stages.',
  })
  stages(
    @Root() course: StoredCourse,
    @Args(() => StageArgs) { model }: StageArgs,
    @Ctx() { load }: Context,
  ): Promise<ScoredStage[]> {
    return scoredStages(load, course, model);
  }

  @FieldResolver(() => [StageTransitionType], {
    description: 'From each stage that has been scored to the next.',
  })
  async stageTransitions(
    @Root() course: StoredCourse,
    @Args(() => StageArgs) { model }: StageArgs,
    @Ctx() { load }: Context,
  ): Promise<StageTransitionType[]> {
    const stages = await scoredStages(load, course, model);
    const { transitions } = await stageTablesOf(load, stages);
    return stages.slice(1).map((stage, before) => ({
      fromStage: stages[before].number,
      toStage: stage.number,
      cells: transitions[before],
    }));
  }
}

@Resolver(() => CourseStageType)
export class StageResolver {
  @FieldResolver(() => [ClassShareType], {
    description: 'How many were predicted in each class, best first, and how many had left.',
  })
  async shares(@Root() stage: ScoredStage, @Ctx() { load }: Context): Promise<ClassShare[]> {
    return sharesOf(await placesAt(load, stage), stage.model.classes);
  }

  @FieldResolver(() => MetricsType, {
    nullable: true,
    description:
      "The stage's predictions, which are out of fold, against how the course ended. Null until it has.",
  })
  async metrics(
    @Root() { model, course, scoring }: ScoredStage,
    @Ctx() { load }: Context,
  ): Promise<Metrics | null> {
    if (!isFinished(course)) return null;
    const [{ rows, probabilities }, standings] = await Promise.all([
      load.predictions(scoring.id),
      load.standings(course),
    ]);
    const labelOf = labeler(model);
    const judged = standings.flatMap((enrollment) => {
      const [label, row] = [labelOf(enrollment), rows.get(enrollment.learner)];
      return label === null || row === undefined
        ? []
        : { label, probabilities: rowOf({ width: model.classes.length, values: probabilities }, row) };
    });
    return judged.length > 0 ? measure(judged, model) : null;
  }
}
