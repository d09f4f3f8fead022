import { Arg, Ctx, FieldResolver, Float, Int, Resolver, Root } from 'type-graphql';
import { DEFAULT_THRESHOLD, type RiskSummary } from '../../analytics/risk-change.ts';
import { dayOrNull } from '../../domain/days.ts';
import type { Model } from '../../domain/model.ts';
import type { ScoringHeader } from '../../domain/scoring.ts';
import type { StoredCourse } from '../../store/courses.ts';
import type { Context } from '../context.ts';
import { CourseType } from '../course/type.ts';
import { ModelType } from '../model/type.ts';
import { RiskSummaryType } from '../warning/type.ts';
import { dateOf, riskSummaryOf } from './history.ts';
import type { ViewedScoring } from './lookup.ts';
import { ScoringType } from './type.ts';

@Resolver(() => ScoringType)
export class ScoringResolver {
  @FieldResolver(() => Int, {
    nullable: true,
    description: 'Only what happened before this day was seen. Null for data without time.',
  })
  day(@Root() scoring: ScoringHeader): number | null {
    return dayOrNull(scoring.day);
  }

  @FieldResolver(() => String, {
    nullable: true,
    description: 'The date of `day`, as YYYY-MM-DD. Null where the course has no start.',
  })
  date(@Root() scoring: ScoringHeader, @Ctx() { load }: Context): Promise<string | null> {
    return dateOf(load, scoring);
  }

  @FieldResolver(() => RiskSummaryType, {
    nullable: true,
    description:
      "Its risks in sum. Over `Course.scorings`, that is the course's risk over time. Null without risks.",
  })
  risks(
    @Root() scoring: ViewedScoring,
    @Arg('threshold', () => Float, {
      nullable: true,
      defaultValue: DEFAULT_THRESHOLD,
      description: 'The least risk that counts as at risk.',
    })
    threshold: number | null,
    @Ctx() { load }: Context,
  ): Promise<RiskSummary | null> {
    return riskSummaryOf(load, scoring, threshold);
  }

  @FieldResolver(() => ModelType, { description: 'The model that scored.' })
  model(@Root() { model }: ScoringHeader, @Ctx() { load }: Context): Promise<Model> {
    return load.knownModel(model);
  }

  @FieldResolver(() => CourseType, {
    nullable: true,
    description: 'The course that was scored. Null for an attribute.',
  })
  course(@Root() { dataset, course }: ScoringHeader, @Ctx() { load }: Context): Promise<StoredCourse | null> {
    return load.course({ dataset, course });
  }
}
