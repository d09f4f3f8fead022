import { mkdir, rm, stat } from 'node:fs/promises';
import pLimit from 'p-limit';
import { z } from 'zod';
import { UserError } from '../../domain/errors.ts';
import { hasEnded, type Job } from '../../domain/job.ts';
import { listJobs } from '../../store/jobs.ts';
import { datasetName, parse } from '../requests.ts';
import { queueWhatIsDue } from '../rescoring-jobs.ts';
import type { Services } from '../services.ts';
import { watchJob } from '../watch.ts';
import { Worker } from '../worker/worker.ts';
import { explained, type IncomingFile, receiveFiles } from './arrival.ts';
import type { DryRun } from './dry-run.ts';
import * as folders from './folders.ts';
import type { Upload } from './folders.ts';
import { TooLarge, UPLOAD_LIFE_MS, UPLOAD_LIMITS } from './limits.ts';
import type { UploadRequest } from './reading.ts';
import { uploadJob, type UploadOptions } from './request.ts';

const SWEEP_EVERY_MS = 5 * 60_000;
/** By then whoever started an import has seen to what follows it, unless they were stopped. */
const FOLLOWED_WITHIN_MS = 60_000;
const MOST_WAITING_DRY_RUNS = 4;
const LONGEST_DRY_RUN_MINUTES = 30;

/** Takes an upload from its arrival to its deletion. */
export class UploadDesk {
  limits = UPLOAD_LIMITS;
  private readonly closing = new AbortController();
  private readonly oneDryRunAtATime = pLimit(1);
  /** The uploads whose files are arriving, or whose import is being started. */
  private readonly changing = new Set<string>();
  private readonly background = new Set<Promise<void>>();
  private readonly dryRuns = new Map<Worker, string>();
  private sweeper?: NodeJS.Timeout;

  constructor(private readonly services: Pick<Services, 'database' | 'queue' | 'onError'>) {}

  /** `declaredBytes` is what the request says of its size, so that too large a one is refused at once. */
  async create(name: unknown, files: AsyncIterable<IncomingFile>, declaredBytes: number): Promise<Upload> {
    const upload = folders.newUpload(parse(z.object({ dataset: datasetName }), { dataset: name }).dataset);
    if ((await folders.uploadIds()).length >= this.limits.uploads)
      throw new TooLarge(
        `There are ${this.limits.uploads} uploads, which is the limit. Import or discard some first.`,
      );
    try {
      await mkdir(folders.filesFolder(upload.id), { recursive: true, mode: 0o700 });
      // Before any file, so that an erasure finds those that are still arriving.
      await folders.saveUpload(upload);
      return await this.add(upload.id, files, declaredBytes);
    } catch (error) {
      await folders.removeUpload(upload.id);
      throw explained(error);
    }
  }

  add(id: string, files: AsyncIterable<IncomingFile>, declaredBytes: number): Promise<Upload> {
    return this.change(id, async (upload) => {
      await receiveFiles(id, files, declaredBytes, this.limits);
      const renewed = folders.renewed(upload);
      await folders.saveUpload(renewed);
      return renewed;
    });
  }

  async discard(id: string): Promise<void> {
    await this.change(id, () => folders.removeUpload(id));
    for (const [worker, upload] of this.dryRuns) if (upload === id) await worker.stop();
  }

  /** In a process of its own: reading takes as long as it does in an import. */
  async dryRun(id: string, options: UploadOptions): Promise<DryRun> {
    const { dataset, request } = await uploadJob(await folders.requireUpload(id), options);
    if (this.oneDryRunAtATime.pendingCount >= MOST_WAITING_DRY_RUNS)
      throw new UserError(
        'UNAVAILABLE',
        `${MOST_WAITING_DRY_RUNS} dry runs are waiting already. Try again later.`,
      );
    return this.oneDryRunAtATime(() => this.read(dataset, request));
  }

  /** Once it has succeeded, the current models score what it changed and the upload is deleted. */
  startImport(id: string, options: UploadOptions): Promise<Job> {
    return this.change(id, async (upload) => {
      const job = await this.services.queue.submit(await uploadJob(upload, options));
      const earlierDatasets = [...new Set([...upload.earlierDatasets, upload.dataset])];
      await folders.saveUpload({ ...upload, dataset: job.dataset, earlierDatasets, job: job.id });
      this.inBackground(async () => {
        for await (const latest of watchJob(this.services.database, job.id, this.closing.signal))
          if (latest.state === 'SUCCEEDED') await this.afterImport(latest);
      });
      return job;
    });
  }

  /** Sweeps now, and from now on. */
  keepSwept(): void {
    const sweep = () => this.inBackground(() => this.sweep());
    this.sweeper ??= (sweep(), setInterval(sweep, SWEEP_EVERY_MS).unref());
  }

  /** Deletes the uploads that have expired, and sees to the imports whose server stopped before they ended. */
  async sweep(): Promise<void> {
    for (const id of await folders.uploadIds()) {
      const upload = await folders.findUpload(id);
      const job = upload && (await this.importOf(upload));
      if (this.changing.has(id) || (job && !hasEnded(job))) continue;
      if (job?.state === 'SUCCEEDED') {
        if (Date.parse(job.finishedAt ?? '') + FOLLOWED_WITHIN_MS < Date.now()) await this.afterImport(job);
        continue;
      }
      const folder = await folders.unlessGone(stat(folders.uploadFolder(id)));
      const expiry = upload ? Date.parse(upload.expiresAt) : (folder?.mtimeMs ?? 0) + UPLOAD_LIFE_MS;
      if (expiry <= Date.now()) await folders.removeUpload(id);
    }
  }

  async close(): Promise<void> {
    this.closing.abort();
    clearInterval(this.sweeper);
    await Promise.all([...Array.from(this.dryRuns.keys(), (worker) => worker.stop()), ...this.background]);
  }

  private async read(dataset: string, request: UploadRequest): Promise<DryRun> {
    const { id } = await folders.requireUpload(request.upload.id);
    const scratch = folders.workFolder(id);
    await mkdir(scratch, { mode: 0o700 });
    const worker = new Worker(this.services.database.connection);
    const deadline = Date.now() + LONGEST_DRY_RUN_MINUTES * 60_000;
    const timer = setTimeout(() => void worker.stop(), 1 + deadline - Date.now());
    this.dryRuns.set(worker, id);
    try {
      this.closing.signal.throwIfAborted();
      return await worker.perform('dryRun', { dataset, request, scratch });
    } catch (error) {
      await folders.requireUpload(id);
      if (!this.closing.signal.aborted && Date.now() < deadline) throw error;
      throw new UserError(
        'UNAVAILABLE',
        `The dry run took over ${LONGEST_DRY_RUN_MINUTES} minutes, or the server is stopping. Try again, with fewer files.`,
      );
    } finally {
      clearTimeout(timer);
      this.dryRuns.delete(worker);
      await worker.stop();
      await rm(scratch, { recursive: true, force: true });
    }
  }

  /** One change at a time, and none while an import reads the files. */
  private async change<Result>(id: string, work: (upload: Upload) => Promise<Result>): Promise<Result> {
    if (this.changing.has(id))
      throw new UserError(
        'UNAVAILABLE',
        'Another request is changing this upload. Wait until it has been answered.',
      );
    this.changing.add(id);
    try {
      const upload = await folders.requireUpload(id);
      const job = await this.importOf(upload);
      if (job?.state === 'SUCCEEDED')
        throw new UserError(
          'NOT_FOUND',
          `${job.id} has imported this upload, so it is being deleted. Make a new one.`,
        );
      if (job && !hasEnded(job))
        throw new UserError('UNAVAILABLE', `${job.id} is importing this upload. Wait for it, or cancel it.`);
      return await work(upload);
    } finally {
      this.changing.delete(id);
    }
  }

  private async importOf({ job }: Upload): Promise<Job | undefined> {
    return job === null ? undefined : (await listJobs(this.services.database, { ids: [job] })).at(0);
  }

  /** The upload goes even if scoring cannot be started: what is left undone, the next import finds. */
  private async afterImport({ dataset, request }: Job): Promise<void> {
    const { id, rescore } = (request as UploadRequest).upload;
    try {
      if (rescore) await queueWhatIsDue(this.services, dataset);
    } finally {
      await folders.removeUpload(id);
    }
  }

  private inBackground(work: () => Promise<void>): void {
    const done: Promise<void> = work()
      .catch(this.services.onError)
      .finally(() => this.background.delete(done));
    this.background.add(done);
  }
}
