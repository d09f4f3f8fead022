// Decides where each run's learners come from.
import { UserError } from '../../domain/errors.ts';
import { countOf, listOf } from '../../domain/wording.ts';
import type { Stage } from '../stage.ts';
import type { Calendar, Run } from './calendar.ts';
import { leaveOutEverywhere, PERSONAL_TABLES } from './working-tables.ts';

/**
 * A run's learners are those of its rosters and gradebooks, else of its results. A run with neither is open: whoever
 * takes part is enrolled. Makes the table `open_runs`.
 */
export async function chooseRosters(stage: Stage, calendar: Calendar): Promise<void> {
  const nowhere = (
    await stage.rows<{ file: number }>('SELECT file FROM standings WHERE enrolls AND course IS NULL LIMIT 1')
  ).at(0);
  if (nowhere) {
    throw new UserError(
      'BAD_DATA',
      `${stage.files[nowhere.file].name} lists learners, but not in which course. Add a column "course", or give the file a "course" in the mapping.`,
    );
  }
  const wereListed = calendar.runs.filter((run) => calendar.storedCourse(run) && !run.isOpen);
  await stage.load('were_listed', { key: 'VARCHAR' }, wereListed);
  await stage.run(`
    UPDATE standings SET enrolls = true WHERE NOT describes AND course IS NOT NULL
      AND file IN (SELECT file FROM standings WHERE grade IS NOT NULL OR outcome IS NOT NULL AND result IS DISTINCT FROM 'withdrawn')
      AND course NOT IN (SELECT course FROM standings WHERE enrolls UNION SELECT key FROM were_listed)`);
  const keysOf = async (query: string) =>
    new Set((await stage.rows<{ course: string }>(query)).map(({ course }) => course));
  const listed = await keysOf('SELECT course FROM standings WHERE enrolls UNION SELECT key FROM were_listed');
  const tookPart = await keysOf(
    ['activity', 'marks', 'contacts'].map((table) => `SELECT course FROM ${table}`).join(' UNION ') +
      ' UNION SELECT course FROM standings WHERE describes',
  );
  const inMoodle = await keysOf('SELECT DISTINCT course FROM activity WHERE isMoodle');

  // A site-wide log holds courses that the user has no interest in.
  const isUnwanted = ({ key, isOpen }: Run) => inMoodle.has(key) && listed.size > 0 && !isOpen;
  const unlisted = calendar.runs.filter(({ key }) => !listed.has(key) && tookPart.has(key));
  const unwanted = unlisted.filter(isUnwanted);
  for (const run of calendar.runs)
    run.isOpen = listed.has(run.key) ? undefined : (unlisted.includes(run) && !isUnwanted(run)) || run.isOpen;
  const open = calendar.runs.filter(({ isOpen }) => isOpen);
  await stage.load('open_runs', { key: 'VARCHAR' }, open);

  if (unwanted.length > 0) {
    await stage.load('unwanted_runs', { key: 'VARCHAR' }, unwanted);
    await leaveOutEverywhere(
      stage,
      'course IN (FROM unwanted_runs)',
      'its course has no gradebook or roster',
    );
    stage.warnings.push(
      `Left out ${countOf(unwanted.length, 'course')} of the log with no gradebook or participants list: ${listOf(unwanted.map(titleOf))}.`,
    );
  }
  if (open.length > 0) {
    const ofMoodle = open.some(({ key }) => inMoodle.has(key))
      ? " They are keyed by Moodle's ids. Import the gradebooks too, and they are listed by their student numbers."
      : '';
    stage.warnings.push(
      `There is no roster or gradebook for ${listOf(open.map(titleOf))}, so whoever took part is enrolled, and a student who never came is missing.${ofMoodle}`,
    );
  }
}

export function titleOf({ key, name }: Run): string {
  return name && name !== key ? `${key} (${name})` : key;
}

/** The keys of the runs that some row is about. */
export async function touchedRuns(stage: Stage): Promise<Set<string>> {
  const query = PERSONAL_TABLES.filter((table) => table !== 'staff').map(
    (table) => `SELECT course FROM ${table}`,
  );
  const rows = await stage.rows<{ course: string }>(
    `FROM (${query.join(' UNION ')}) WHERE course IS NOT NULL`,
  );
  return new Set(rows.map(({ course }) => course));
}
