import { Arg, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from 'type-graphql';
import { currentModelOf, type Dataset } from '../../domain/dataset.ts';
import { EVERYONE } from '../../domain/everyone.ts';
import type { Model } from '../../domain/model.ts';
import { describeArchitectures } from '../../learning/settings.ts';
import { describeStanding } from '../../learning/succession.ts';
import { makeCurrent } from '../../store/models.ts';
import { ModelCardType, type ServedCard } from '../card/type.ts';
import type { Context } from '../context.ts';
import { DatasetType } from '../dataset/type.ts';
import { required } from '../loaders.ts';
import { ArchitectureInfo, ModelStanding, ModelType } from './type.ts';

@Resolver(() => ModelType)
export class ModelResolver {
  @Query(() => ModelType, { nullable: true, description: 'One model.' })
  model(@Arg('id', () => ID) id: string, @Ctx() { load }: Context): Promise<Model | null> {
    return load.model(id);
  }

  @Query(() => [ArchitectureInfo], { description: 'The networks that can be trained, with their settings.' })
  architectures(): ArchitectureInfo[] {
    return describeArchitectures();
  }

  @Mutation(() => ModelType, {
    description: 'Makes a model answer for its target, in place of the current one.',
  })
  async makeCurrent(@Arg('model', () => ID) id: string, @Ctx() context: Context): Promise<Model> {
    const model = await makeCurrent(context.services.database, id);
    context.refresh();
    return model;
  }

  @FieldResolver(() => [String], { description: 'The classes whose probabilities add up to the risk.' })
  adverseClasses(@Root() { classes, adverseCount }: Model): string[] {
    return classes.slice(classes.length - adverseCount);
  }

  @FieldResolver(() => DatasetType, {
    nullable: true,
    description: 'What it was trained on. Null for a teacher with no course there.',
  })
  async dataset(@Root() { dataset }: Model, @Ctx() { load }: Context): Promise<Dataset> {
    return required(await load.dataset(dataset));
  }

  @FieldResolver(() => Boolean, {
    description:
      'Whether it answers for its target. A new model takes over if it is no worse than the last one, once it has scored every course that that one had.',
  })
  async current(@Root() model: Model, @Ctx() context: Context): Promise<boolean> {
    return currentModelOf(await this.dataset(model, context), model.target, model.attribute) === model.id;
  }

  @FieldResolver(() => ModelStanding, {
    nullable: true,
    description: 'Why it is, will be or will not be the current model.',
  })
  async standing(@Root() model: Model, @Ctx() { load }: Context): Promise<ModelStanding> {
    const standing = required(await load.modelStanding(model.id));
    return {
      reason: describeStanding(model, standing),
      mayReplace: standing.ruling?.mayReplace ?? null,
      unscoredCourses: standing.unscored.filter((course) => course !== EVERYONE),
    };
  }

  @FieldResolver(() => ModelCardType, { description: 'How far to trust it, and for whom.' })
  async card(@Root() model: Model, @Ctx() { load }: Context): Promise<ServedCard> {
    return { ...(await load.modelCard(model.id)), model };
  }
}
