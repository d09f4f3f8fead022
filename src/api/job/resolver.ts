import { Arg, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root, Subscription } from 'type-graphql';
import type { Dataset } from '../../domain/dataset.ts';
import { UserError } from '../../domain/errors.ts';
import type { Job } from '../../domain/job.ts';
import type { Model } from '../../domain/model.ts';
import type { ScoringHeader } from '../../domain/scoring.ts';
import { predictionJob, trainingJob } from '../../jobs/requests.ts';
import { watchJob } from '../../jobs/watch.ts';
import { requireJob } from '../../store/jobs.ts';
import type { Context } from '../context.ts';
import { DatasetType } from '../dataset/type.ts';
import { ModelType } from '../model/type.ts';
import { ScoringType } from '../prediction/type.ts';
import { PredictInput, TrainInput } from './inputs.ts';
import { JobType } from './type.ts';

@Resolver(() => JobType)
export class JobResolver {
  @Query(() => JobType, { nullable: true, description: 'One job.' })
  job(@Arg('id', () => ID) id: string, @Ctx() { load }: Context): Promise<Job | null> {
    return load.job(id);
  }

  @Mutation(() => JobType, { description: 'Starts training a model. It has no predictions until `predict`.' })
  async train(@Arg('input', () => TrainInput) input: TrainInput, @Ctx() { services }: Context): Promise<Job> {
    return services.queue.submit(await trainingJob(services.database, input));
  }

  @Mutation(() => JobType, {
    description: 'Starts scoring. Earlier predictions stay until the new ones are whole.',
  })
  async predict(
    @Arg('input', () => PredictInput) input: PredictInput,
    @Ctx() { services }: Context,
  ): Promise<Job> {
    return services.queue.submit(await predictionJob(services.database, input));
  }

  @Mutation(() => JobType, {
    description: 'Stops a job at once. One that has already ended is left as it is.',
  })
  async cancelJob(@Arg('id', () => ID) id: string, @Ctx() context: Context): Promise<Job> {
    const job = await context.services.queue.cancel(id);
    context.refresh();
    return job;
  }

  @Subscription(() => JobType, {
    description: 'The job as it is now and after each change. Completes when the job ends.',
    subscribe: ({ args, context }: { args: { id: string }; context: Context }) => updates(context, args.id),
  })
  jobUpdated(@Root() job: Job | undefined, @Arg('id', () => ID) _id: string, @Ctx() context: Context): Job {
    // Over HTTP, a subscription is executed like a query, with no event.
    if (!job)
      throw new UserError(
        'BAD_USER_INPUT',
        'A subscription needs a WebSocket. Without one, poll `job(id:)`.',
      );
    context.refresh();
    return job;
  }

  @FieldResolver(() => ModelType, {
    nullable: true,
    description: 'The model that it trained, or scores with.',
  })
  async model(@Root() { model }: Job, @Ctx() { load }: Context): Promise<Model | null> {
    return model === null ? null : load.knownModel(model);
  }

  @FieldResolver(() => DatasetType, {
    nullable: true,
    description:
      'The dataset that it works on. Null until a first import has finished, and once it is deleted.',
  })
  dataset(@Root() { dataset }: Job, @Ctx() { load }: Context): Promise<Dataset | null> {
    return load.dataset(dataset);
  }

  @FieldResolver(() => [ScoringType], { description: 'What it scored, by course and day.' })
  async scorings(@Root() { id, model }: Job, @Ctx() { load }: Context): Promise<ScoringHeader[]> {
    return model === null ? [] : (await load.allScorings(model)).filter(({ job }) => job === id);
  }
}

async function updates({ services }: Context, id: string): Promise<AsyncIterableIterator<Job>> {
  await requireJob(services.database, id);
  const unsubscribed = new AbortController();
  const jobs = watchJob(services.database, id, unsubscribed.signal);
  // A generator hears `return` only at its next yield, which for a queued job may be hours away.
  const stream: AsyncIterableIterator<Job> = {
    next: () => jobs.next(),
    return() {
      unsubscribed.abort();
      return jobs.return(undefined);
    },
    [Symbol.asyncIterator]: () => stream,
  };
  return stream;
}
