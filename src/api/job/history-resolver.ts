import { Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import type { Job } from '../../domain/job.ts';
import type { Epoch } from '../../domain/model.ts';
import type { Context } from '../context.ts';
import { EpochType } from '../model/metrics.ts';
import { JobType } from './type.ts';

@Resolver(() => JobType)
export class JobHistoryResolver {
  @FieldResolver(() => [EpochType], {
    description:
      "A training's epochs so far, which grow into its model's `history`. Refits and folds add none. Empty for other jobs.",
  })
  async history(@Root() { kind, model, history }: Job, @Ctx() { load }: Context): Promise<Epoch[]> {
    return kind === 'TRAIN' && model !== null ? (await load.knownModel(model)).history : history;
  }
}
