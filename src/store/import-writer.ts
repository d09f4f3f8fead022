import { inBatches } from '../domain/batches.ts';
import type { AttributeValue, CourseRecord, EnrollmentRecord, Learner } from '../domain/course.ts';
import type { ImportReport } from '../domain/dataset.ts';
import { UserError } from '../domain/errors.ts';
import { resourceUses } from '../domain/event-log.ts';
import { encodeLog } from '../domain/event-log-codec.ts';
import type { Job } from '../domain/job.ts';
import { mergeCourse } from '../domain/merge-course.ts';
import { sum } from '../numeric/statistics.ts';
import { toStoredBytes } from './bytes.ts';
import { readCourse } from './courses.ts';
import type { Database } from './database.ts';
import { publish } from './jobs.ts';
import { searchable } from './learners.ts';

/** About this many events go in a transaction. */
const BATCH_EVENTS = 40_000;

/** Writes one import. Every write merges with what is stored, so running it again after a crash completes it. */
export class ImportWriter {
  private constructor(
    private readonly database: Database,
    private readonly job: Job,
    private changed: boolean,
  ) {}

  static async begin(database: Database, job: Job, simulated: boolean): Promise<ImportWriter> {
    const { dataset } = job;
    type State = { hidden: boolean; updating: boolean; simulated: boolean; job: string };
    const before = (await database.read<State>('import/state', { dataset })).at(0);
    if (before?.hidden && before.job !== job.id)
      await discardFirstImport(database, { dataset, id: before.job });
    if (before && !before.hidden && before.simulated !== simulated) {
      const kind = before.simulated ? 'simulated' : 'real';
      throw new UserError(
        'BAD_USER_INPUT',
        `"${dataset}" holds ${kind} data, and the two kinds are never mixed. Choose another name.`,
      );
    }
    await database.write('import/begin', { dataset, simulated, job: job.id });
    // An import that stopped halfway may have changed what this one will find unchanged.
    return new ImportWriter(database, job, before?.updating ?? true);
  }

  async writeLearners(learners: Learner[]): Promise<void> {
    const [{ changed }] = await this.database.write<{ changed: number }>('import/learners', {
      dataset: this.job.dataset,
      learners: learners.map((learner) => ({
        ...learner,
        searchText: searchable(`${learner.key} ${learner.name ?? ''}`).trim(),
      })),
    });
    this.changed ||= changed > 0;
  }

  /** Calls `onWritten` with each further share of the course that is done. */
  async writeCourse(incoming: CourseRecord, onWritten: (share: number) => void): Promise<void> {
    const { database } = this;
    const key = { dataset: this.job.dataset, course: incoming.key };
    const change = mergeCourse(await readCourse(database, key), incoming);
    const { enrollments = [], ...outline } = change?.course ?? {};
    if (change) {
      this.changed = true;
      await database.write('import/course', { ...key, ...outline });
      await database.write('import/attributes', {
        ...key,
        attributes: distinctAttributes(enrollments).values,
      });
      for (const batch of inBatches(enrollments, BATCH_EVENTS, ({ log }) => 20 + log.time.length)) {
        const learners = batch
          .map(({ learner }) => learner)
          .filter((learner) => change.replaced.has(learner));
        const rows = enrollmentRows(change.course, batch);
        await database.transaction(async (run) => {
          if (learners.length > 0) await run('import/unlink-enrollments', { ...key, learners });
          await run('import/enrollments', { ...key, ...rows });
        });
        onWritten(batch.length / enrollments.length);
      }
    }
    await database.write('import/course-done', key);
    if (enrollments.length === 0) onWritten(1);
  }

  async finish(report: ImportReport): Promise<void> {
    const parameters = { dataset: this.job.dataset, changed: this.changed, report: JSON.stringify(report) };
    await publish(this.database, this.job, {}, (run) => run('import/publish', parameters));
  }
}

/** Removes what `job` wrote of a dataset that it never made visible. Any other dataset is left alone. */
export async function discardFirstImport(
  database: Database,
  job: Pick<Job, 'id' | 'dataset'>,
): Promise<void> {
  await database.writeInBatches('import/discard', { dataset: job.dataset, job: job.id });
}

function distinctAttributes(enrollments: EnrollmentRecord[]) {
  const keyOf = ({ name, value }: AttributeValue) => `${name}\0${value}`;
  const distinct = new Map(
    enrollments.flatMap(({ attributes }) => attributes.map((each) => [keyOf(each), each] as const)),
  );
  const positions = new Map([...distinct.keys()].map((key, position) => [key, position]));
  return {
    values: [...distinct.values()],
    positionOf: (attribute: AttributeValue) => positions.get(keyOf(attribute)),
  };
}

function enrollmentRows(course: CourseRecord, batch: EnrollmentRecord[]) {
  const attributes = distinctAttributes(batch);
  const assessments = new Map(course.assessments.map(({ key }, position) => [key, position]));
  const enrollments = batch.map((record) => {
    const uses = resourceUses(record.log);
    const rowsOf = (isVideo: boolean) =>
      uses
        .filter(({ resource }) => course.resources[resource].isVideo === isVideo)
        .map(({ resource, events, firstDay, lastDay, seconds }) => [
          resource,
          events,
          firstDay,
          lastDay,
          seconds || null,
        ]);
    return {
      ...record,
      log: toStoredBytes(encodeLog(record.log)),
      events: sum(record.log.count),
      used: rowsOf(false),
      watched: rowsOf(true),
      attributes: record.attributes.map(attributes.positionOf),
      submissions: record.submissions.map((work) => ({
        ...work,
        assessment: assessments.get(work.assessment),
      })),
    };
  });
  return { enrollments, attributes: attributes.values };
}
