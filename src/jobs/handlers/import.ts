import { mkdir, rm } from 'node:fs/promises';
import type { Job } from '../../domain/job.ts';
import { refuseMixedTime } from '../../domain/merge-course.ts';
import { partOf, type Progress } from '../../domain/progress.ts';
import { settleAll } from '../../domain/settle-all.ts';
import type { StoredDataset } from '../../domain/stored-dataset.ts';
import { keySecret, scratchFolder } from '../../runtime/home.ts';
import { readInto, type ReadRequest } from '../../sources/read.ts';
import { simulate } from '../../sources/simulator/simulator.ts';
import { Stage } from '../../sources/stage.ts';
import { openStagedData, type StagedData, type StagedPart } from '../../sources/staged-courses.ts';
import { mergeOptions } from '../../sources/table/remembered.ts';
import { validate } from '../../sources/validation.ts';
import type { Database } from '../../store/database.ts';
import { Forgotten } from '../../store/forgotten.ts';
import { ImportWriter } from '../../store/import-writer.ts';
import { openStoredDataset } from '../../store/stored-dataset.ts';
import type { ImportRequest } from '../requests.ts';
import { readingUpload, type UploadRequest, type WithoutPaths } from '../uploads/reading.ts';
import type { Handler } from './handler.ts';
import { leaveOutForgotten, secretCheckFor } from './staged-people.ts';

type Wanted = ImportRequest | ReadRequest;

/** One prepares a batch while Neo4j writes the other's. */
const WRITERS = 2;

/** Nothing is written to the graph until every file has been read and found sound. */
export const handle: Handler = async (database, job, progress) => {
  const request = job.request as ImportRequest | UploadRequest;
  const folder = scratchFolder(job.id);
  await rm(folder, { recursive: true, force: true });
  if (!('upload' in request)) return importFrom(database, job, request, progress, (report) => report);
  await readingUpload(request, folder, (read, withoutPaths) =>
    importFrom(database, job, read, progress, withoutPaths),
  );
};

async function importFrom(
  database: Database,
  job: Job,
  request: Wanted,
  progress: Progress,
  shown: WithoutPaths,
): Promise<void> {
  const forgotten = await Forgotten.open(database, job.dataset);
  const folder = scratchFolder(job.id);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await Stage.with(folder, async (stage) => {
    const stored = await openStoredDataset(database, job.dataset);
    const format = await fill(stage, request, stored, partOf(progress, 0, 0.25));
    progress(0.25, 'Checking the rows');
    await leaveOutForgotten(stage, forgotten);
    await validate(stage);
    const secretCheck = await secretCheckFor(stage);
    const staged = await openStagedData(stage);
    refuseMixedTime(job.dataset, stored.courses, staged.courses);

    const writer = await ImportWriter.begin(database, job, 'simulation' in request, secretCheck);
    await write(staged, writer, partOf(progress, 0.3, 1));
    await writer.finish(
      shown({ format, files: stage.files, warnings: stage.warnings }),
      mergeOptions(stored.columnOptions, 'simulation' in request ? {} : request),
      stage.memory,
    );
  });
}

async function fill(
  stage: Stage,
  request: Wanted,
  stored: StoredDataset,
  progress: Progress,
): Promise<string> {
  if ('simulation' in request) {
    await simulate(request.simulation, stage, progress);
    return 'simulated';
  }
  return readInto(stage, request, { stored, secret: await keySecret() }, progress);
}

async function write(staged: StagedData, writer: ImportWriter, progress: Progress): Promise<void> {
  progress(0, 'Writing learners');
  await sideBySide(staged.learners(), (learners) => writer.writeLearners(learners));
  for await (const concepts of staged.concepts()) await writer.writeConcepts(concepts);
  for await (const schools of staged.schools()) await writer.writeSchools(schools);
  await writer.redefineAttributes(staged.attributes);
  await writer.forgetAttributes(staged.courses, staged.outcomeColumns);

  let done = 0;
  await sideBySide(fromBothEnds(staged.parts), async ({ courses, share }) => {
    await writer.writeCourses(courses);
    progress((done += share), `Writing ${courses[0].key}`);
  });
  for await (const aliases of staged.aliases()) await writer.writeAliases(aliases);
  await writer.removeEnrollments(staged.removals);
  await writer.completeCourses(staged.courses);
}

/** The writers share one iterator, so one part is read at a time, and a writer that fails ends it for the others. */
async function sideBySide<Item>(
  items: AsyncIterable<Item>,
  work: (item: Item) => Promise<void>,
): Promise<void> {
  await settleAll(
    Array.from({ length: WRITERS }, async () => {
      for await (const item of items) await work(item);
    }),
  );
}

/** Neighboring parts may be of one course, and would wait on each other's locks. */
async function* fromBothEnds(parts: StagedPart[]) {
  for (let turn = 0; turn < parts.length; turn++) {
    const part = parts[turn % 2 === 0 ? turn / 2 : parts.length - (turn + 1) / 2];
    yield { courses: await part.read(), share: part.share };
  }
}
