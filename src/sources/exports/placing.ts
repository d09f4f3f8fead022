// Replaces each file's word for a course by the key of a run.
import { groupBy } from '../../domain/group-by.ts';
import { literal } from '../sql.ts';
import type { Stage } from '../stage.ts';
import { ONLY_COURSE } from '../table/cells.ts';
import { type Calendar, DAYS_OF_LEAD, type Relation } from './calendar.ts';
import { PERSONAL_TABLES, type PersonalTable } from './working-tables.ts';

const DATES: Partial<Record<PersonalTable, [string, string]>> = {
  standings: [
    'coalesce(statedStart, withdrawn, enrolled, downloaded)',
    `CASE WHEN withdrawn IS NOT NULL THEN 'during' WHEN enrolled IS NOT NULL THEN 'before' ELSE 'after' END`,
  ],
  marks: ['coalesce(moment, downloaded)', `'after'`],
  gradings: ['moment', `'after'`],
};

interface Placement {
  word: string;
  date: string | null;
  relation: Relation;
  file: number;
}

/** Returns a sentence for each file that does not say which run of a reused course it is about. */
export async function placeInRuns(stage: Stage, calendar: Calendar): Promise<string[]> {
  const words = await stage.rows<{ course: string }>(
    `${PERSONAL_TABLES.map((table) => `SELECT course FROM ${table} WHERE course IS NOT NULL`).join(' UNION ')} ORDER BY course`,
  );
  // Moodle's ids go first, since they teach the calendar what the logs call each course.
  for (const { course } of words) if (calendar.logNames.has(course)) calendar.runsOf(course);
  for (const { course } of words) calendar.runsOf(course);
  const codes = [...new Set(calendar.runs.map(({ course }) => course))];

  const unclear = new Set<string>();
  for (const table of PERSONAL_TABLES) {
    if ((await stage.count(table)) === 0) continue;
    if (codes.length <= 1) {
      // Attributes without a course are the learner's own.
      const when = table === 'standings' && codes.length === 1 ? 'AND (enrolls OR NOT describes)' : '';
      await stage.run(
        `UPDATE ${table} SET course = ${literal(codes.at(0) ?? ONLY_COURSE)} WHERE course IS NULL ${when}`,
      );
    }
    const [moment, relation] = DATES[table] ?? ['moment', `'during'`];
    const placements = await stage.rows<Placement>(`
      SELECT course AS word, (${moment})::DATE::VARCHAR AS date, ${relation} AS relation, min(file) AS file
      FROM ${table} WHERE course IS NOT NULL GROUP BY ALL`);
    const runs = placements.map((each) => ({
      ...each,
      run: calendar.runAt(each.word, each.date, each.relation)?.key,
    }));
    for (const [word, [{ file }]] of groupBy(
      runs.filter(({ run }) => !run),
      (each) => each.word,
    )) {
      const keys = calendar.runsOf(word).map(({ key }) => key);
      unclear.add(
        `${stage.files[file].name} has no date to say which run of ${word} it is about. Write ${keys.join(' or ')} as its course, in the file or in the mapping.`,
      );
    }
    await stage.load(
      'placements',
      { word: 'VARCHAR', date: 'DATE', relation: 'VARCHAR', run: 'VARCHAR' },
      runs,
    );
    await stage.run(`
      UPDATE ${table} SET course = run FROM placements
      WHERE course = word AND (${moment})::DATE IS NOT DISTINCT FROM date AND ${relation} = relation
        AND course IS DISTINCT FROM run;
      DROP TABLE placements`);
  }
  return [...unclear];
}

/**
 * Gives a row without a course the one that its learner was in at the time. A dated withdrawal leaves them all.
 * `enrolled` and `runs` must be filled.
 */
export async function placeByEnrollment(stage: Stage): Promise<void> {
  const isDuring = (moment: string) =>
    `coalesce(${moment} >= start - ${DAYS_OF_LEAD}, true) AND coalesce(${moment} < start + endDay, true)`;
  const choices = (table: string, moment: string, condition: string) => `(
    SELECT own.rowid AS id, enrolled.course FROM ${table} own JOIN enrolled USING (learner) JOIN runs ON runs.key = enrolled.course
    WHERE own.course IS NULL AND ${isDuring(moment)} AND ${condition})`;
  const isOutcome = 'NOT describes';

  await stage.run(`
    INSERT INTO standings BY NAME SELECT standings.* REPLACE (choice.course AS course)
    FROM standings JOIN ${choices('standings', 'withdrawn', `${isOutcome} AND withdrawn IS NOT NULL`)} choice ON id = standings.rowid;
    DELETE FROM standings WHERE course IS NULL AND (file, row) IN (SELECT file, row FROM standings WHERE course IS NOT NULL)`);
  const conditions = {
    standings: `${isOutcome} AND withdrawn IS NULL`,
    activity: 'true',
    marks: 'true',
    contacts: '(peer, enrolled.course) IN (SELECT learner, course FROM enrolled)',
  };
  for (const [table, condition] of Object.entries(conditions)) {
    if ((await stage.count(`${table} WHERE course IS NULL`)) === 0) continue;
    await stage.run(`
      CREATE OR REPLACE TABLE choices AS
      SELECT id, min(course) AS course, count(*) AS count FROM ${choices(table, 'moment', condition)} GROUP BY id;
      UPDATE ${table} SET course = if(choices.count = 1, choices.course, '') FROM choices WHERE id = ${table}.rowid`);
    await stage.skip(
      table,
      `course = ''`,
      literal('it names no course, and the learner is in several'),
      'DISTINCT row',
    );
    const unplaced = `course IS NULL ${table === 'standings' ? `AND ${isOutcome}` : ''}`;
    await stage.leaveOut(table, unplaced, 'the learner was in no course at that time', 'DISTINCT row');
  }
}
