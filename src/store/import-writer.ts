import pLimit from 'p-limit';
import type {
  Concept,
  Course,
  CourseRecord,
  LearnerRecord,
  ResourceAliases,
  School,
} from '../domain/course.ts';
import type { ImportReport } from '../domain/dataset.ts';
import { dayOrNull } from '../domain/days.ts';
import { UserError } from '../domain/errors.ts';
import { groupBy } from '../domain/group-by.ts';
import type { Job } from '../domain/job.ts';
import { type CourseChange, mergeCourse } from '../domain/merge-course.ts';
import type { AttributeKind } from '../domain/stored-dataset.ts';
import { listCourses, readCourse } from './courses.ts';
import type { Database, Parameters } from './database.ts';
import { writeEnrollments } from './import-enrollments.ts';
import { NodeIds, valueKey } from './import-node-ids.ts';
import { publish } from './jobs.ts';
import { searchable } from './learners.ts';

/** Writes one import. Every write merges with what is stored, so running it again after a crash completes it. */
export class ImportWriter {
  private mayHaveUnusedValues = false;
  private readonly ids: NodeIds;
  private readonly outlined = new Set<string>();
  /** Courses share videos, concepts and schools, so two writers of outlines would deadlock. */
  private readonly oneAtATime = pLimit(1);

  private constructor(
    private readonly database: Database,
    private readonly job: Job,
    private changed: boolean,
    /** The keys of those that were there before. */
    private readonly storedCourses: Set<string>,
  ) {
    this.ids = new NodeIds(database, job.dataset);
  }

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
    const courses = await listCourses(database, [dataset]);
    // An import that stopped halfway may have changed what this one will find unchanged.
    return new ImportWriter(database, job, before?.updating ?? true, new Set(courses.map(({ key }) => key)));
  }

  async writeLearners(learners: LearnerRecord[]): Promise<void> {
    const { dataset } = this.job;
    const valueIds = await this.ids.ofValues(learners);
    const rows = learners.map(({ key, name, attributes }) => ({
      key,
      name,
      searchText: searchable(`${key} ${name ?? ''}`).trim(),
      values: attributes.map((each) => valueIds.get(valueKey(each))),
    }));
    // Looking first and then creating takes a fraction of the locking seeks that MERGE does.
    await this.database.transaction(async (run) => {
      const [{ ids }] = await run<{ ids: [string, string][] }>('import/learner-ids', {
        dataset,
        learners: rows.map(({ key }) => key),
      });
      const stored = new Map(ids);
      const added = rows.filter(({ key }) => !stored.has(key));
      const known = rows
        .filter(({ key }) => stored.has(key))
        .map((row) => ({ ...row, id: stored.get(row.key) }));
      if (added.length > 0) await run('import/add-learners', { dataset, learners: added });
      const corrected =
        known.length > 0 && (await run('import/correct-learners', { learners: known })).length > 0;
      this.changed ||= corrected || added.length > 0;
      this.mayHaveUnusedValues ||= corrected;
    });
  }

  async writeConcepts(concepts: Concept[]): Promise<void> {
    await this.change('import/concepts', { concepts });
  }

  async writeSchools(schools: School[]): Promise<void> {
    await this.change('import/schools', { schools });
  }

  /** Makes a stored attribute a category, or protected, in all of its values, also those that this import lacks. */
  async redefineAttributes(attributes: AttributeKind[]): Promise<void> {
    await this.change('import/redefine-attributes', { attributes });
  }

  /** A column that was first imported as an attribute, and is now the outcome, would give that outcome away. */
  async forgetAttributes(courses: Course[], names: string[]): Promise<void> {
    const keys = courses.map(({ key }) => key);
    if (await this.change('import/forget-attributes', { courses: keys, names }))
      this.mayHaveUnusedValues = true;
  }

  /** Each may hold only some of its enrollments. A course that changes stays `updating` until `completeCourses`. */
  async writeCourses(incoming: CourseRecord[]): Promise<void> {
    const changes: CourseChange[] = [];
    for (const course of incoming) {
      const change = mergeCourse(await this.readStored(course), course);
      if (change) changes.push(change);
    }
    if (changes.length === 0) return;
    this.changed = true;
    this.mayHaveUnusedValues ||= changes.some(({ replaced }) => replaced.size > 0);
    await this.oneAtATime(() => this.writeOutlines(changes.map(({ course }) => course)));

    await writeEnrollments(this.database, this.job.dataset, this.ids, changes);
  }

  /** They only help a later import to find a resource, so they are no change to the data. */
  async writeAliases(aliases: ResourceAliases[]): Promise<void> {
    const courses = Array.from(
      groupBy(aliases, ({ course }) => course),
      ([key, rows]) => ({
        key,
        aliases: Object.fromEntries(rows.map((row) => [row.resource, row.aliases])),
      }),
    );
    await this.database.write('import/aliases', { dataset: this.job.dataset, courses });
  }

  async completeCourses(courses: Course[]): Promise<void> {
    await this.database.write('import/courses-done', {
      dataset: this.job.dataset,
      courses: courses.map(({ key }) => key),
    });
  }

  async finish(report: ImportReport, columnOptions: unknown, memory: string[] | null): Promise<void> {
    if (this.mayHaveUnusedValues)
      await this.database.writeInBatches('import/drop-unused-values', { dataset: this.job.dataset });
    const parameters = {
      dataset: this.job.dataset,
      changed: this.changed,
      report: JSON.stringify(report),
      columnOptions: JSON.stringify(columnOptions),
      memory,
    };
    await publish(this.database, this.job, {}, (run) => run('import/publish', parameters));
  }

  private async readStored({ key, enrollments }: CourseRecord): Promise<CourseRecord | null> {
    if (!this.storedCourses.has(key)) return null;
    const learners = enrollments.map(({ learner }) => learner);
    return readCourse(
      this.database,
      { dataset: this.job.dataset, course: key },
      { withOwnAttributes: false, learners },
    );
  }

  /** Every part of a course has the same outline, so the first writes it. */
  private async writeOutlines(courses: CourseRecord[]): Promise<void> {
    const due = new Map(
      courses.filter(({ key }) => !this.outlined.has(key)).map((course) => [course.key, course]),
    );
    if (due.size === 0) return;
    await this.database.write('import/courses', {
      dataset: this.job.dataset,
      courses: Array.from(due.values(), (course) => ({
        ...course,
        enrollments: null,
        observedUntil: dayOrNull(course.observedUntil),
      })),
    });
    for (const key of due.keys()) this.outlined.add(key);
  }

  /** Runs a query that counts what it changed, and says whether that was anything. */
  private async change(query: string, parameters: Parameters): Promise<boolean> {
    const [{ changed }] = await this.database.write<{ changed: number }>(query, {
      dataset: this.job.dataset,
      ...parameters,
    });
    this.changed ||= changed > 0;
    return changed > 0;
  }
}

/** Removes what `job` wrote of a dataset that it never made visible. Any other dataset is left alone. */
export async function discardFirstImport(
  database: Database,
  job: Pick<Job, 'id' | 'dataset'>,
): Promise<void> {
  await database.writeInBatches('import/discard', { dataset: job.dataset, job: job.id });
}
