import {
  Arg,
  Args,
  ArgsType,
  Ctx,
  Field,
  FieldResolver,
  ID,
  Int,
  Mutation,
  Resolver,
  Root,
} from 'type-graphql';
import type { Dataset } from '../../domain/dataset.ts';
import type { Job } from '../../domain/job.ts';
import { allowLearners, deletionJob, forgettingJob } from '../../jobs/erasure-requests.ts';
import { rescoreAfter } from '../../jobs/rescoring-jobs.ts';
import { countForgotten } from '../../store/forgotten.ts';
import type { Context } from '../context.ts';
import { DatasetType } from '../dataset/type.ts';
import { JobType } from '../job/type.ts';

@ArgsType()
class LearnersArgs {
  @Field(() => String, { description: "The dataset's name." })
  dataset!: string;

  @Field(() => [String], {
    description: 'Up to 10,000 keys. An e-mail address or a name stands for its hashed key.',
  })
  keys!: string[];
}

@Resolver(() => DatasetType)
export class ErasureResolver {
  @Mutation(() => JobType, {
    description:
      'Starts erasing learners from the graph, from scorings and from models. Later imports leave them out. It cannot be undone.',
  })
  async forgetLearners(
    @Args(() => LearnersArgs) args: LearnersArgs,
    @Ctx() { services }: Context,
  ): Promise<Job> {
    return services.queue.submit(await forgettingJob(services.database, args));
  }

  @Mutation(() => Int, {
    description:
      'Lets the next import bring forgotten learners back. Returns how many of these were forgotten.',
  })
  allowLearners(@Args(() => LearnersArgs) args: LearnersArgs, @Ctx() { services }: Context): Promise<number> {
    return allowLearners(services.database, args);
  }

  @Mutation(() => JobType, {
    description:
      'Starts deleting a dataset, with its models, experiments, follow-ups and jobs. It cannot be undone.',
  })
  async deleteDataset(@Arg('name', () => String) name: string, @Ctx() { services }: Context): Promise<Job> {
    return services.queue.submit(await deletionJob(services.database, 'dataset', name));
  }

  @Mutation(() => JobType, {
    description:
      'Starts deleting a model, with its scorings and jobs. If it was current, another takes its place, and scores what imports have changed.',
  })
  async deleteModel(@Arg('id', () => ID) id: string, @Ctx() { services }: Context): Promise<Job> {
    const job = await services.queue.submit(await deletionJob(services.database, 'model', id));
    return rescoreAfter(services, job);
  }

  @Mutation(() => JobType, { description: 'Starts deleting an experiment, with its job.' })
  async deleteExperiment(@Arg('id', () => ID) id: string, @Ctx() { services }: Context): Promise<Job> {
    return services.queue.submit(await deletionJob(services.database, 'experiment', id));
  }

  @FieldResolver(() => Int, {
    nullable: true,
    description: 'How many learners were forgotten, and are left out of imports.',
  })
  forgottenCount(@Root() { name }: Dataset, @Ctx() { services }: Context): Promise<number> {
    return countForgotten(services.database, name);
  }
}
