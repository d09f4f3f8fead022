// Who teaches. It may show only weeks after they first came, and in some weeks nothing shows it.
import { groupBy } from '../../domain/group-by.ts';
import { hashedKey } from '../../domain/learner-key.ts';
import { countOf } from '../../domain/wording.ts';
import type { Calendar, Run } from '../exports/calendar.ts';
import { Directory } from '../exports/directory.ts';
import { linkPeople } from '../exports/linking.ts';
import type { Memory } from '../exports/memory.ts';
import { identityOf } from '../exports/working-tables.ts';
import type { ReadContext } from '../source.ts';
import type { Stage } from '../stage.ts';

/** By a platform's table, by a record of their own, or as the instructor in someone else's. */
type Sign = 'listed' | 'shown' | 'named';

interface Sighting {
  course: string | null;
  who: string;
  date: string | null;
}

const SIGHTINGS = `(SELECT course, actor, moment FROM statements UNION ALL SELECT course, actor, moment FROM listings WHERE NOT isStaff)
  JOIN actors USING (actor)`;

export class Staff {
  /** Those whom no earlier import had shown. Without a run, they are staff of the whole site. */
  private found: { run: Run | null; who: string; sign: Sign }[] = [];

  constructor(
    private readonly stage: Stage,
    private readonly memory: Memory,
    private readonly calendar: Calendar,
    private readonly context: ReadContext,
  ) {}

  /** Adds to `staff` whom this import or an earlier one shows to teach. Someone who is marked is no teacher by hearsay. */
  async mark(): Promise<void> {
    const { stage, memory } = this;
    const signs = await stage.rows<Sighting & { sign: Sign }>(`
      SELECT DISTINCT course, who, moment::DATE::VARCHAR AS date, sign FROM (
        SELECT course, actor, moment, 'shown' AS sign FROM statements WHERE isStaff AND course IS NOT NULL
        UNION ALL SELECT course, actor, NULL, 'listed' FROM listings WHERE isStaff
        UNION ALL SELECT course, instructor, moment, 'named' FROM statements WHERE instructor <> actor AND course IS NOT NULL)
      JOIN actors USING (actor) ORDER BY ALL`);
    const clues = new Set(memory.staff);
    for (const { sign, ...sighting } of signs) {
      for (const run of this.runsOf(sighting)) {
        const clue = this.clueOf(run, sighting.who, sign === 'named');
        if (!clues.has(clue)) this.found.push({ run, who: sighting.who, sign });
        clues.add(clue);
      }
    }
    if (clues.size === 0) return;
    const marked = await stage.rows<Sighting>(`
      SELECT course, who, unnest([min(moment), max(moment)])::DATE::VARCHAR AS date FROM statements JOIN actors USING (actor)
      WHERE score IS NOT NULL AND course IS NOT NULL GROUP BY course, who`);
    for (const each of marked)
      for (const run of this.runsOf(each)) clues.delete(this.clueOf(run, each.who, true));
    this.found = this.found.filter(({ run, who, sign }) =>
      clues.has(this.clueOf(run, who, sign === 'named')),
    );
    memory.staff = [...clues];

    const teaches = (sighting: Sighting) =>
      clues.has(this.clueOf(null, sighting.who, false)) ||
      this.runsOf(sighting).some((run) =>
        [true, false].some((isHearsay) => clues.has(this.clueOf(run, sighting.who, isHearsay))),
      );
    const everyone = await stage.rows<Sighting>(
      `SELECT DISTINCT course, who, NULL AS date FROM ${SIGHTINGS}`,
    );
    const columns = { course: 'VARCHAR', who: 'VARCHAR' };
    await stage.load('teachers', columns, everyone.filter(teaches));
    // Last year's student may assist this year, under the same id of a course.
    const days = await stage.rows<Sighting>(
      `SELECT DISTINCT course, who, moment::DATE::VARCHAR AS date FROM ${SIGHTINGS} SEMI JOIN teachers USING (course, who)`,
    );
    await stage.load('teachers', { ...columns, date: 'DATE' }, days.filter(teaches));
    await stage.run('INSERT INTO staff BY NAME SELECT course, who, date AS moment FROM teachers');
  }

  /** Takes back the enrollments of those who were stored as learners, unless a roster of the user's put them there. */
  async unenroll(): Promise<void> {
    const { stage, memory, found } = this;
    const { stored, secret } = this.context;
    if (found.length === 0 || stored.courses.length === 0) return;
    const enrolled = await stage.rows<{ course: string; learner: string }>('FROM stored_learners');
    const coursesOf = groupBy(enrolled, ({ learner }) => learner);
    const asked = { course: null, defines: false, isStaff: true, isTwice: false, place: { file: 0, row: 0 } };
    const links = linkPeople(
      found.map(({ who }) => ({ ...identityOf(who), ...asked })),
      [],
      new Directory(secret, coursesOf.keys(), memory.clues),
    );
    const listed = await stage.rows<{ course: string }>(
      'SELECT DISTINCT course FROM standings SEMI JOIN listings USING (file, row) WHERE enrolls',
    );
    const unlisted = new Set([
      ...this.calendar.runs.flatMap(({ key, isOpen }) => (isOpen ? key : [])),
      ...listed.map(({ course }) => course),
    ]);
    const doubted = found.flatMap(({ run, sign }, index) =>
      (coursesOf.get(links[index].key ?? '') ?? [])
        .filter(
          ({ course }) => (run === null || run.key === course) && (sign === 'listed' || unlisted.has(course)),
        )
        .map((enrollment) => ({ ...enrollment, sign })),
    );
    const wrong = [];
    for (const [course, own] of groupBy(doubted, (each) => each.course)) {
      const records = (await stored.read(course))?.enrollments ?? [];
      const marked = new Set(
        records.flatMap(({ learner, submissions, grade }) =>
          submissions.length > 0 || grade !== null ? learner : [],
        ),
      );
      wrong.push(...own.filter(({ learner, sign }) => sign !== 'named' || !marked.has(learner)));
    }
    if (wrong.length > 0) await this.remove(wrong);
  }

  private async remove(enrollments: object[]): Promise<void> {
    const { stage } = this;
    await stage.load('teachers', { course: 'VARCHAR', learner: 'VARCHAR' }, enrollments);
    await stage.insert('removals', 'SELECT DISTINCT * FROM teachers');
    const isTheirs = (column: string) => `(course, ${column}) IN (SELECT course, learner FROM teachers)`;
    await stage.leaveOut('events', isTheirs('learner'), 'the person is staff');
    for (const table of [
      'enrollments',
      'enrolled',
      'stored_learners',
      'standings',
      'submissions',
      'attributes',
      'ties',
    ])
      await stage.run(`DELETE FROM ${table} WHERE course IS NOT NULL AND ${isTheirs('learner')}`);
    await stage.run(`DELETE FROM ties WHERE ${isTheirs('"to"')}`);
    stage.warnings.push(
      `Removed ${countOf(await stage.count('removals'), 'enrollment')} of people whom these files show to be staff.`,
    );
  }

  private runsOf({ course, date }: Sighting): (Run | null)[] {
    if (course === null) return [null];
    const run = this.calendar.runAt(course, date, 'during');
    return run ? [run] : this.calendar.runsOf(course);
  }

  private clueOf(run: Run | null, who: string, isHearsay: boolean): string {
    return hashedKey(this.context.secret, `staff ${run?.key} ${isHearsay ? 'named' : 'actor'} ${who}`);
  }
}
