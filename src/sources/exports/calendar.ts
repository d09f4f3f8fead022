// The runs of courses, and which of them a file's word for a course and a date point to.
import { dateOfDay, dayOfDate } from '../../domain/calendar.ts';
import { compareKeys, type Course, hasTime } from '../../domain/course.ts';
import { UserError } from '../../domain/errors.ts';
import { groupBy } from '../../domain/group-by.ts';
import { plainName } from '../../domain/wording.ts';
import type { CourseSettings } from '../mapping.ts';

/** Its `end` is the date of its last day. */
export interface Run extends CourseSettings {
  key: string;
  /** Whether it has no roster, so that whoever takes part is enrolled. */
  isOpen?: boolean;
}

/** How a row's date lies to its run: activity and leaving during it, enrolling before its end, a download after its start. */
export type Relation = 'during' | 'before' | 'after';

/** A course opens to its learners some time before its first day. */
export const DAYS_OF_LEAD = 30;

export class Calendar {
  readonly runs: Run[];
  private readonly named = new Map<string, Run[]>();

  constructor(
    private readonly stored: Course[],
    remembered: Run[],
    given: CourseSettings[],
    /** What the logs call each course, by its id. */
    readonly logNames: Map<string, string>,
  ) {
    const known = new Map(remembered.map((run) => [run.key, run]));
    const earlier = stored.map((course) => known.get(course.key) ?? runOf(course));
    this.runs = [...earlier];
    const fresh: CourseSettings[] = [];
    for (const settings of given) {
      const all = [...earlier, ...fresh];
      const same = all.filter((run) => isSameRun(run, settings));
      if (same.length === 0) fresh.push({ ...settings });
      // A stored run keeps its code, though the settings may have found it by Moodle's id.
      for (const run of same) Object.assign(run, settings, { course: run.course });
    }
    const runCounts = groupBy([...earlier, ...fresh], ({ course }) => plainName(course));
    for (const run of fresh) {
      const isReused = (runCounts.get(plainName(run.course)) ?? []).length > 1;
      this.runs.push({ ...run, key: isReused ? `${run.course}-${run.start}` : run.course });
    }
    this.runs.sort((a, b) => compareKeys(a.start ?? '', b.start ?? ''));
    this.refuseContradictions();
  }

  /** The runs that a file may mean by `word`, from the earliest. A course that nothing describes is added. */
  runsOf(word: string): Run[] {
    let runs = this.named.get(word);
    if (runs) return runs;
    runs = this.find(word);
    if (runs.length === 0) {
      const id = this.logNames.has(word) ? word : this.idNamed(word);
      runs = [{ key: id ?? word, course: id ?? word, id }];
      this.runs.push(...runs);
    }
    const name = this.logNames.get(word);
    for (const run of name ? runs : []) Object.assign(run, { id: run.id ?? word, name: run.name ?? name });
    this.named.set(word, runs);
    return runs;
  }

  /** Undefined where the course has several runs and there is no date to choose by. */
  runAt(word: string, date: string | null, relation: Relation): Run | undefined {
    const runs = this.runsOf(word);
    if (runs.length === 1) return runs[0];
    if (date === null) return undefined;
    const hasBegun = (run: Run, index: number) => {
      const day = dayOfDate({ start: run.start ?? null }, date) ?? 0;
      if (relation === 'after') return day >= 0;
      const followsLast = index === 0 || date > (runs[index - 1].end ?? '');
      return day >= 0 || (followsLast && (relation === 'before' || day >= -DAYS_OF_LEAD));
    };
    return runs.findLast(hasBegun) ?? runs[0];
  }

  storedCourse({ key }: Run): Course | undefined {
    return this.stored.find((course) => course.key === key);
  }

  private find(word: string): Run[] {
    const is = (text: string | undefined, other = word) =>
      text !== undefined && plainName(text) === plainName(other);
    const [logName, id] = [this.logNames.get(word), this.idNamed(word)];
    const tests: ((run: Run) => boolean)[] = [
      (run) => logName !== undefined && run.id === word,
      (run) => run.course === word,
      (run) => run.key === word || run.id === word,
      (run) => is(run.course) || is(run.key),
      (run) => is(run.name),
      (run) =>
        logName !== undefined && run.id === undefined && (is(run.name, logName) || is(run.course, logName)),
      (run) => id !== undefined && run.id === id,
    ];
    const isOneCourse = (runs: Run[]) => new Set(runs.map(({ course }) => plainName(course))).size === 1;
    for (const test of tests) {
      const runs = this.runs.filter(test);
      if (isOneCourse(runs)) return runs;
    }
    return [];
  }

  /** The one course that the logs call by this name. */
  private idNamed(name: string): string | undefined {
    const ids = [...this.logNames].filter(([, own]) => plainName(own) === plainName(name));
    return ids.length === 1 ? ids[0][0] : undefined;
  }

  private refuseContradictions(): void {
    for (const { key, start, end } of this.runs) {
      if (start && end && end < start)
        throw new UserError(
          'BAD_DATA',
          `${key} ends on ${end}, before it starts on ${start}. Correct its dates.`,
        );
      const stored = this.stored.find((course) => course.key === key);
      if (stored && start && stored.start !== start) throw movedStart(stored, start);
    }
    for (const runs of groupBy(this.runs, ({ course }) => plainName(course)).values()) {
      for (const [index, later] of runs.slice(1).entries()) this.refuseOverlap(runs[index], later);
    }
  }

  private refuseOverlap(earlier: Run, later: Run): void {
    const stored = this.storedCourse(earlier);
    const last =
      earlier.end ??
      (stored && hasTime(stored) ? dateOfDay(stored, stored.observedUntil - 1) : earlier.start);
    if (last && later.start && last < later.start) return;
    const storedLater = this.storedCourse(later);
    if (stored && !storedLater) throw movedStart(stored, later.start);
    if (storedLater && !stored) throw movedStart(storedLater, earlier.start);
    throw new UserError(
      'BAD_DATA',
      `Two runs of ${earlier.course} overlap: one starts on ${earlier.start}, and one on ${later.start}. Correct their dates, or give them different codes.`,
    );
  }
}

/** The day on which a run ends, which is the one after its last. */
export function endDayOf({ start, end }: Run): number | null {
  return start && end ? (dayOfDate({ start }, end) ?? 0) + 1 : null;
}

function runOf(course: Course): Run {
  const end = course.end === null ? null : dateOfDay(course, course.end - 1);
  return { key: course.key, course: course.key, start: course.start ?? undefined, end: end ?? undefined };
}

/** Settings without a start are for every run of their course. */
function isSameRun(run: CourseSettings, { course, id, start }: CourseSettings): boolean {
  const isSameCourse = plainName(run.course) === plainName(course) || (id !== undefined && run.course === id);
  return isSameCourse && (start === undefined || run.start === undefined || run.start === start);
}

function movedStart({ key, start }: Course, given: string | undefined): UserError {
  return new UserError(
    'BAD_DATA',
    `${key} is stored with ${start ? `the start ${start}` : 'no start'}, from which all its days count, and is now said to start on ${given}. Correct that date, or import everything again under another --name.`,
  );
}
