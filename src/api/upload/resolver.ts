import { Arg, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from 'type-graphql';
import type { ImportReport as Report } from '../../domain/dataset.ts';
import type { Job } from '../../domain/job.ts';
import type { DryRun } from '../../jobs/uploads/dry-run.ts';
import {
  filesBelow,
  filesFolder,
  findUpload,
  listUploads,
  type Upload,
  type UploadedFile,
} from '../../jobs/uploads/folders.ts';
import type { UploadLimits } from '../../jobs/uploads/limits.ts';
import type { Context } from '../context.ts';
import { ImportReport } from '../dataset/type.ts';
import { JobType } from '../job/type.ts';
import { ImportInput } from './input.ts';
import { DryRunType, UploadedFileType, UploadLimitsType, UploadType } from './type.ts';

@Resolver(() => UploadType)
export class UploadResolver {
  @Query(() => [UploadType], {
    nullable: true,
    description: 'The uploads that wait to be imported, newest first.',
  })
  uploads(): Promise<Upload[]> {
    return listUploads();
  }

  @Query(() => UploadType, {
    nullable: true,
    description: 'One upload. Null once it is imported or deleted.',
  })
  upload(@Arg('id', () => ID) id: string): Promise<Upload | null> {
    return findUpload(id);
  }

  @Query(() => UploadLimitsType, { nullable: true, description: 'How much can be uploaded.' })
  uploadLimits(@Ctx() { services }: Context): UploadLimits {
    return services.uploads.limits;
  }

  @Query(() => DryRunType, {
    nullable: true,
    description: 'Reads an upload as an import would, and stores nothing.',
  })
  dryRun(@Arg('input', () => ImportInput) input: ImportInput, @Ctx() { services }: Context): Promise<DryRun> {
    return services.uploads.dryRun(input.upload, input);
  }

  @Mutation(() => JobType, {
    description:
      'Starts importing an upload. If that succeeds, the upload is deleted and the current models score what changed.',
  })
  importUpload(
    @Arg('input', () => ImportInput) input: ImportInput,
    @Ctx() { services }: Context,
  ): Promise<Job> {
    return services.uploads.startImport(input.upload, input);
  }

  @Mutation(() => ID, { description: 'Deletes an upload and its files, and returns its id.' })
  async discardUpload(@Arg('id', () => ID) id: string, @Ctx() { services }: Context): Promise<string> {
    await services.uploads.discard(id);
    return id;
  }

  @FieldResolver(() => [UploadedFileType], { description: 'Its files, by name.' })
  files(@Root() { id }: Upload): Promise<UploadedFile[]> {
    return filesBelow(filesFolder(id));
  }

  @FieldResolver(() => JobType, { nullable: true, description: 'Its latest import.' })
  async job(@Root() { job }: Upload, @Ctx() { load }: Context): Promise<Job | null> {
    return job === null ? null : load.job(job);
  }
}

@Resolver(() => JobType)
export class ImportReportResolver {
  @FieldResolver(() => ImportReport, {
    nullable: true,
    description: 'What an import read and skipped. Null until it has succeeded, and once a later one has.',
  })
  async importReport(@Root() job: Job, @Ctx() { load }: Context): Promise<Report | null> {
    if (job.kind !== 'IMPORT' || job.state !== 'SUCCEEDED') return null;
    const isLater = ({ kind, state, finishedAt }: Job) =>
      kind === 'IMPORT' && state === 'SUCCEEDED' && (finishedAt ?? '') > (job.finishedAt ?? '');
    const [dataset, jobs] = await Promise.all([load.dataset(job.dataset), load.jobsOf(job.dataset)]);
    return dataset && jobs.some(({ id }) => id === job.id) && !jobs.some(isLater) ? dataset.lastImport : null;
  }
}
