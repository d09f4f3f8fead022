import { Arg, Args, Ctx, FieldResolver, Float, Mutation, Resolver, Root } from 'type-graphql';
import { type NamedFact, namedFacts } from '../../analytics/interventions/known-facts.ts';
import type { Dataset } from '../../domain/dataset.ts';
import type { InterventionRule, RulePreset } from '../../domain/intervention-rule.ts';
import type { StoredCourse } from '../../store/courses.ts';
import type { EnrollmentKey } from '../../store/enrollments.ts';
import type { Context } from '../context.ts';
import { CourseType } from '../course/type.ts';
import { DatasetType } from '../dataset/type.ts';
import { EnrollmentType } from '../enrollment/type.ts';
import { required } from '../loaders.ts';
import { addPreset, resetRules, setRules } from './editing.ts';
import { type Intervention, interventionsFor, type InterventionTally, rulesOf, talliesOf } from './lookup.ts';
import { RuleFactType, RulePresetEnum, RuleType } from './rule-type.ts';
import { InterventionArgs, InterventionType, TallyType } from './type.ts';

@Resolver(() => EnrollmentType)
export class EnrollmentInterventionsResolver {
  @FieldResolver(() => [InterventionType], {
    nullable: true,
    description: "What the dataset's rules suggest. Empty for someone who had left, or not yet registered.",
  })
  interventions(
    @Root() enrollment: EnrollmentKey,
    @Args(() => InterventionArgs) { day }: InterventionArgs,
    @Ctx() { load }: Context,
  ): Promise<Intervention[]> {
    return interventionsFor(load, enrollment, day);
  }
}

@Resolver(() => CourseType)
export class CourseInterventionsResolver {
  @FieldResolver(() => [TallyType], {
    nullable: true,
    description: 'For each rule, who gets its suggestion.',
  })
  interventions(
    @Root() course: StoredCourse,
    @Args(() => InterventionArgs) { day }: InterventionArgs,
    @Ctx() { load }: Context,
  ): Promise<InterventionTally[]> {
    return talliesOf(load, course, day);
  }
}

@Resolver(() => DatasetType)
export class RulesResolver {
  @FieldResolver(() => [RuleType], { description: "The rules in force: the team's own, else the defaults." })
  interventionRules(@Root() { name }: Dataset, @Ctx() { load }: Context): Promise<InterventionRule[]> {
    return rulesOf(load, name);
  }

  @FieldResolver(() => [RuleFactType], { nullable: true, description: 'What its rules can test.' })
  async interventionFacts(@Root() { name }: Dataset, @Ctx() { load }: Context): Promise<NamedFact[]> {
    return namedFacts(await load.knownFacts(name));
  }

  @Mutation(() => DatasetType, {
    description: "Replaces all of a dataset's rules. If one is wrong, none changes.",
  })
  async setInterventionRules(
    @Arg('dataset', () => String) dataset: string,
    @Arg('rules', () => [RuleType]) rules: RuleType[],
    @Ctx() context: Context,
  ): Promise<Dataset> {
    await setRules(context.services.database, dataset, rules);
    return afterEdit(context, dataset);
  }

  @Mutation(() => DatasetType, { description: 'Adds ready-made rules to those in force.' })
  async addInterventionRules(
    @Arg('dataset', () => String) dataset: string,
    @Arg('preset', () => RulePresetEnum) preset: RulePreset,
    @Arg('leastConfidence', () => Float, {
      nullable: true,
      description: 'Lets them read inferred values this sure.',
    })
    leastConfidence: number | null | undefined,
    @Ctx() context: Context,
  ): Promise<Dataset> {
    await addPreset(context.services.database, dataset, preset, leastConfidence ?? undefined);
    return afterEdit(context, dataset);
  }

  @Mutation(() => DatasetType, { description: "Drops a dataset's own rules, and brings back the defaults." })
  async resetInterventionRules(
    @Arg('dataset', () => String) dataset: string,
    @Ctx() context: Context,
  ): Promise<Dataset> {
    await resetRules(context.services.database, dataset);
    return afterEdit(context, dataset);
  }
}

async function afterEdit(context: Context, dataset: string): Promise<Dataset> {
  context.refresh();
  return required(await context.load.dataset(dataset));
}
