import { Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import type { Dataset } from '../../domain/dataset.ts';
import type { Model } from '../../domain/model.ts';
import type { Context } from '../context.ts';
import { DatasetType } from '../dataset/type.ts';
import { ModelType } from '../model/type.ts';
import { currentStagedModel } from './lookup.ts';

@Resolver(() => DatasetType)
export class StagedModelResolver {
  @FieldResolver(() => ModelType, {
    nullable: true,
    description: 'The model that gives stages, transitions and trajectories by default.',
  })
  async stagedModel(@Root() { name }: Dataset, @Ctx() { load }: Context): Promise<Model | null> {
    const id = await currentStagedModel(load, name);
    return id === null ? null : load.model(id);
  }
}
