// What a client needs to know of a model before it asks, so that it never asks in vain.
import { Ctx, FieldResolver, Int, Resolver, Root } from 'type-graphql';
import { may } from '../../domain/access.ts';
import { EVERYONE } from '../../domain/everyone.ts';
import type { Model } from '../../domain/model.ts';
import { ARCHITECTURES } from '../../models/registry.ts';
import type { Context } from '../context.ts';
import { enumType } from '../enums.ts';
import { required } from '../loaders.ts';
import { viewOf } from '../prediction/lookup.ts';
import { ModelType } from './type.ts';

const INSIGHTS = {
  EMBEDDINGS: '`embedding`, `similar` and `projection`.',
  REASONS: '`Prediction.reasons`.',
  SHAP: '`shap`, where the data has events.',
  EXPLANATION: '`Enrollment.explanation`.',
  ATTENTION: '`attention`.',
};
type Insight = keyof typeof INSIGHTS;

const InsightEnum = enumType('Insight', 'A way of looking into a model.', INSIGHTS);

@Resolver(() => ModelType)
export class ModelInsightsResolver {
  @FieldResolver(() => [InsightEnum], {
    description: 'The ways of looking into it that it has, and that the caller may use.',
  })
  insights(@Root() model: Model, @Ctx() { caller }: Context): Insight[] {
    const isClosed = model.settings.protectedAttributes && !may(caller, 'PROTECTED_ATTRIBUTES');
    if (isClosed || !may(caller, 'LEARNERS')) return [];
    const { explainable, heterogeneous } = ARCHITECTURES[model.architecture];
    const has: Record<Insight, unknown> = {
      EMBEDDINGS: true,
      REASONS: model.adverseCount > 0,
      SHAP: model.attribute === null,
      EXPLANATION: explainable,
      ATTENTION: heterogeneous,
    };
    return (Object.keys(has) as Insight[]).filter((insight) => has[insight]);
  }

  @FieldResolver(() => Int, {
    description:
      "How many of the caller's courses it has scored in its own dataset. A model of an attribute scores all of them at once.",
  })
  async scoredCourseCount(@Root() { id, dataset }: Model, @Ctx() { load }: Context): Promise<number> {
    const { revision } = required(await viewOf(load, dataset, id));
    const scorings = await load.scorings(id, revision, dataset);
    return scorings.has(EVERYONE) ? (await load.courses(dataset)).size : scorings.size;
  }
}
