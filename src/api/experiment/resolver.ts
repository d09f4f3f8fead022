import { Arg, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from 'type-graphql';
import type { Dataset } from '../../domain/dataset.ts';
import {
  type Experiment,
  isSearch,
  type Metric,
  type Scores,
  type VariantResult,
} from '../../domain/experiment.ts';
import type { Job } from '../../domain/job.ts';
import { experimentJob, type ExperimentInput as Input } from '../../jobs/experiment-request.ts';
import { pooled } from '../../learning/experiments/pooling.ts';
import { type Row, rowsOf } from '../../learning/experiments/summary.ts';
import { trainCommand } from '../../learning/experiments/train-command.ts';
import type { Context } from '../context.ts';
import { DatasetType } from '../dataset/type.ts';
import { JobType } from '../job/type.ts';
import { required } from '../loaders.ts';
import { MetricEnum } from './enums.ts';
import { ExperimentInput } from './inputs.ts';
import { ScoresType } from './scores.ts';
import { ExperimentRow, ExperimentType, VariantType } from './type.ts';

@Resolver(() => ExperimentType)
class ExperimentResolver {
  @Query(() => ExperimentType, { nullable: true, description: 'One experiment.' })
  experiment(@Arg('id', () => ID) id: string, @Ctx() { load }: Context): Promise<Experiment | null> {
    return load.experiment(id);
  }

  @Mutation(() => JobType, {
    name: 'experiment',
    description: 'Starts an experiment. It stores no model, and the current one stays.',
  })
  async start(@Arg('input', () => ExperimentInput) input: Input, @Ctx() { services }: Context): Promise<Job> {
    return services.queue.submit(await experimentJob(services.database, input));
  }

  @FieldResolver(() => DatasetType, { description: 'What it was carried out on.' })
  async dataset(@Root() { dataset }: Experiment, @Ctx() { load }: Context): Promise<Dataset> {
    return required(await load.dataset(dataset));
  }

  @FieldResolver(() => JobType, { description: 'The job that carried it out.' })
  async job(@Root() { job }: Experiment, @Ctx() { load }: Context): Promise<Job> {
    return required(await load.job(job));
  }

  @FieldResolver(() => [ExperimentRow], {
    description: 'Its table for one metric: a row for each variant, in the order in which they were tried.',
  })
  async rows(
    @Root() experiment: Experiment,
    @Arg('metric', () => MetricEnum, { nullable: true, description: "By default the experiment's." })
    metric: Metric | null | undefined,
    @Ctx() { load }: Context,
  ): Promise<Row[]> {
    return rowsOf(experiment, await load.variantsOf(experiment.id), metric ?? experiment.metric);
  }

  @FieldResolver(() => VariantType, {
    nullable: true,
    description: 'What a search chose. Quote its `test`: having won on its splits, it is flattered by them.',
  })
  async winner(@Root() { id, kind }: Experiment, @Ctx() { load }: Context): Promise<VariantResult | null> {
    return isSearch(kind) ? required((await load.variantsOf(id)).find(({ test }) => test) ?? null) : null;
  }
}

@Resolver(() => VariantType)
class VariantResolver {
  @FieldResolver(() => ScoresType, {
    nullable: true,
    description: "Each score's mean over the splits, with their counts added up.",
  })
  metrics(@Root() { splits }: VariantResult): Scores | null {
    return splits.length > 0 ? pooled(splits.map(({ metrics }) => metrics)) : null;
  }

  @FieldResolver(() => String, { description: 'The command that trains it as a model.' })
  async trainCommand(
    @Root() variant: VariantResult & { experiment: string },
    @Ctx() { load }: Context,
  ): Promise<string> {
    return trainCommand(required(await load.experiment(variant.experiment)), variant);
  }
}

@Resolver(() => DatasetType)
class DatasetExperimentsResolver {
  @FieldResolver(() => [ExperimentType], {
    nullable: true,
    description: 'Its latest 100 experiments, newest first.',
  })
  experiments(@Root() { name }: Dataset, @Ctx() { load }: Context): Promise<Experiment[]> {
    return load.experimentsOf(name);
  }
}

@Resolver(() => JobType)
class JobExperimentResolver {
  @FieldResolver(() => ExperimentType, {
    nullable: true,
    description: 'Its experiment, once that has succeeded.',
  })
  async experiment(@Root() { experiment }: Job, @Ctx() { load }: Context): Promise<Experiment | null> {
    return experiment === null ? null : load.experiment(experiment);
  }
}

export const EXPERIMENT_RESOLVERS = [
  ExperimentResolver,
  VariantResolver,
  DatasetExperimentsResolver,
  JobExperimentResolver,
];
