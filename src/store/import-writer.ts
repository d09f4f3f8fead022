import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import {
  type Concept,
  type Course,
  type CourseRecord,
  isFinished,
  type LearnerRecord,
  type ResourceAliases,
  type School,
} from '../domain/course.ts';
import { ALWAYS, enrollmentChanges, standingChanges, type Touch, touchOf } from '../domain/course-touch.ts';
import type { ImportReport } from '../domain/dataset.ts';
import { dayOrNull } from '../domain/days.ts';
import { UserError } from '../domain/errors.ts';
import { groupBy } from '../domain/group-by.ts';
import type { Job } from '../domain/job.ts';
import { type CourseChange, mergeCourse } from '../domain/merge-course.ts';
import type { AttributeKind } from '../domain/stored-dataset.ts';
import { ARCHITECTURES } from '../models/registry.ts';
import { listCourses, readCourse } from './courses.ts';
import type { Database, Parameters, RunQuery } from './database.ts';
import { sweep } from './deletion.ts';
import { announceErasure } from './erasures.ts';
import { forgetInScorings } from './forgetting.ts';
import { writeEnrollments } from './import-enrollments.ts';
import { NodeIds, valueKey } from './import-node-ids.ts';
import { publish } from './jobs.ts';
import { searchable } from './learners.ts';

const READING_ACROSS = Object.keys(ARCHITECTURES).filter((name) => ARCHITECTURES[name].readsOtherCourses);

/** Writes one import. Every write merges with what is stored, so running it again after a crash completes it. */
export class ImportWriter {
  private mayHaveUnusedValues = false;
  private readonly ids: NodeIds;
  private readonly outlined = new Set<string>();
  /** What has been noted of each course so far. */
  private readonly touches = new Map<string, Touch>();
  /** Courses share videos, concepts and schools, so two writers of outlines would deadlock. */
  private readonly oneAtATime = pLimit(1);

  private constructor(
    private readonly database: Database,
    private readonly job: Job,
    private changed: boolean,
    /** Those that were there before, by key. */
    private readonly storedCourses: Map<string, Course>,
    /** Whether a network that reads other courses has scored any. */
    private readonly isReadAcross: boolean,
  ) {
    this.ids = new NodeIds(database, job.dataset);
  }

  static async begin(
    database: Database,
    job: Job,
    simulated: boolean,
    secretCheck: string | null = null,
  ): Promise<ImportWriter> {
    const { dataset } = job;
    type State = { hidden: boolean; updating: boolean; simulated: boolean; job: string };
    const before = (await database.read<State>('import/state', { dataset })).at(0);
    // Of another first import that never finished, or of a deletion that was cut short.
    if (before && before.job !== job.id) await sweep(database, { dataset, id: before.job });
    if (before && !before.hidden && before.simulated !== simulated) {
      const kind = before.simulated ? 'simulated' : 'real';
      throw new UserError(
        'BAD_USER_INPUT',
        `"${dataset}" holds ${kind} data, and the two kinds are never mixed. Choose another name.`,
      );
    }
    await database.write('import/begin', { dataset, simulated, job: job.id });
    if (secretCheck !== null) await database.write('import/secret-check', { dataset, secretCheck });
    const courses = await listCourses(database, [dataset]);
    const [{ isScored }] = await database.read<{ isScored: boolean }>('import/is-scored-by', {
      dataset,
      architectures: READING_ACROSS,
    });
    // An import that stopped halfway may have changed what this one will find unchanged.
    return new ImportWriter(
      database,
      job,
      before?.updating ?? true,
      new Map(courses.map((course) => [course.key, course])),
      isScored,
    );
  }

  async writeLearners(learners: LearnerRecord[]): Promise<void> {
    const { dataset } = this.job;
    const valueIds = await this.ids.ofValues(learners);
    const rows = learners.map(({ key, name, studentNumber = null, attributes }) => ({
      key,
      name,
      studentNumber,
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
      const corrected = known.length > 0 && (await this.correctLearners(run, known));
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
    await this.change('import/redefine-attributes', { attributes }, [...this.storedCourses.keys()]);
  }

  /** A column that was first imported as an attribute, and is now the outcome, would give that outcome away. */
  async forgetAttributes(courses: Course[], names: string[]): Promise<void> {
    const keys = courses.map(({ key }) => key);
    if (await this.change('import/forget-attributes', { courses: keys, names }, keys))
      this.mayHaveUnusedValues = true;
  }

  /** Each may hold only some of its enrollments. A course that changes stays `updating` until `completeCourses`. */
  async writeCourses(incoming: CourseRecord[]): Promise<void> {
    const changes: CourseChange[] = [];
    const touches: Touch[] = [];
    const standings = [];
    const across = [];
    for (const course of incoming) {
      const stored = await this.readStored(course);
      const change = mergeCourse(stored, course);
      if (!change) continue;
      changes.push(change);
      touches.push(touchOf(stored, change.course));
      if (this.storedCourses.size > 0) standings.push(standingChanges(stored, change.course));
      if (this.isReadAcross) across.push(enrollmentChanges(stored, change.course));
    }
    if (changes.length === 0) return;
    this.changed = true;
    this.mayHaveUnusedValues ||= changes.some(({ replaced }) => replaced.size > 0);
    await this.oneAtATime(() =>
      this.writeOutlines(
        changes.map(({ course }) => course),
        touches,
      ),
    );
    await this.touchElsewhere(standings.flat());
    await this.touchAcross(across.flat());

    await writeEnrollments(this.database, this.job.dataset, this.ids, changes);
  }

  /** Also from the scorings of their courses, which are stale from then on. A crash leaves the enrollment, to be found again. */
  async removeEnrollments(removals: { course: string; learner: string }[]): Promise<void> {
    const { dataset } = this.job;
    for (const [course, own] of groupBy(removals, (each) => each.course)) {
      const learners = own.map(({ learner }) => learner);
      await this.database.transaction((run) => this.note(run, this.touchOfAllDays(course)));
      await forgetInScorings(this.database, dataset, new Set(learners), () => undefined, course);
      await this.database.transaction(async (run) => {
        await run('import/unlink-enrollments', { dataset, pairs: learners.map((key) => [course, key]) });
        await run('import/remove-enrollments', { dataset, course, learners });
        await announceErasure(run);
      });
      this.changed = this.mayHaveUnusedValues = true;
    }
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
    await publish(this.database, this.job, {}, async (run) => {
      await run('datasets/recount', { dataset: this.job.dataset });
      await run('import/publish', parameters);
    });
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

  /** A learner's own values hold in all of their courses. Says whether anyone changed. */
  private async correctLearners(run: RunQuery, learners: unknown[]): Promise<boolean> {
    const corrected = await run<{ id: string; hasNewValues: boolean }>('import/correct-learners', {
      learners,
    });
    const ids = corrected.filter(({ hasNewValues }) => hasNewValues).map(({ id }) => id);
    if (ids.length > 0) {
      const courses = await run<{ course: string; isLabeled: boolean }>('import/courses-of-learners', {
        learners: ids,
      });
      await this.note(
        run,
        courses.flatMap(({ course, isLabeled }) => this.touchOfAllDays(course, isLabeled)),
      );
    }
    return corrected.length > 0;
  }

  /**
   * Every part of a course has the same outline, so the first writes it. What a part touches is noted before its
   * enrollments are written: after a crash they would look unchanged.
   */
  private async writeOutlines(courses: CourseRecord[], touches: Touch[]): Promise<void> {
    const due = new Map(
      courses.filter(({ key }) => !this.outlined.has(key)).map((course) => [course.key, course]),
    );
    const news = touches.flatMap((touch) => {
      const noted = this.touches.get(touch.course);
      if (!noted) return touch;
      const firstDay = Math.min(noted.firstDay, touch.firstDay);
      const both = {
        course: touch.course,
        firstDay,
        changesLabels: noted.changesLabels || touch.changesLabels,
      };
      return isDeepStrictEqual(both, noted) ? [] : both;
    });
    if (news.length === 0) return;
    await this.database.transaction(async (run) => {
      await run('import/courses', {
        dataset: this.job.dataset,
        courses: Array.from(due.values(), (course) => ({
          ...course,
          enrollments: null,
          observedUntil: dayOrNull(course.observedUntil),
        })),
      });
      await this.note(run, news);
    });
    for (const key of due.keys()) this.outlined.add(key);
    for (const touch of news) this.touches.set(touch.course, touch);
  }

  private async touchElsewhere(changes: ReturnType<typeof standingChanges>): Promise<void> {
    if (changes.length === 0) return;
    const parameters = { dataset: this.job.dataset, changes };
    const touches = await this.database.read<Touch>('import/touched-elsewhere', parameters);
    await this.oneAtATime(() => this.database.transaction((run) => this.note(run, touches)));
  }

  private async touchAcross(changes: ReturnType<typeof enrollmentChanges>): Promise<void> {
    if (changes.length === 0) return;
    const parameters = { dataset: this.job.dataset, changes, architectures: READING_ACROSS };
    await this.oneAtATime(() => this.database.write('import/touch-across', parameters));
  }

  private touchOfAllDays(key: string, isLabeled = true): Touch[] {
    const course = this.storedCourses.get(key);
    return course ? [{ course: key, firstDay: ALWAYS, changesLabels: isLabeled && isFinished(course) }] : [];
  }

  private async note(run: RunQuery, touches: Touch[]): Promise<void> {
    if (touches.length > 0) await run('import/touch', { dataset: this.job.dataset, touches });
  }

  /** Runs a query that counts what it changed, and says whether that was anything. If so, it touched `courses`. */
  private async change(query: string, parameters: Parameters, courses: string[] = []): Promise<boolean> {
    const hasChanged = await this.database.transaction(async (run) => {
      const [{ changed }] = await run<{ changed: number }>(query, {
        dataset: this.job.dataset,
        ...parameters,
      });
      if (changed > 0)
        await this.note(
          run,
          courses.flatMap((key) => this.touchOfAllDays(key)),
        );
      return changed > 0;
    });
    this.changed ||= hasChanged;
    return hasChanged;
  }
}
