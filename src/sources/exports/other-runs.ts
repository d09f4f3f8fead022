// A course's code is used again each year, so a row may be of a run that the mapping does not have.
import { UserError } from '../../domain/errors.ts';
import { countOf, formatCount } from '../../domain/wording.ts';
import type { Stage } from '../stage.ts';
import { DAYS_OF_LEAD, type Run } from './calendar.ts';

/** How far from its dates something may lie, and still be of a run. */
const MARGIN = 2 * DAYS_OF_LEAD;
/** Of a gradebook's learners. A few who were silent may well turn up for a resit. */
const MOST_NEWCOMERS = 1 / 4;
/** Of a roster's learners, the least who are known in its run. Last year's has a few who repeat the course. */
const FEWEST_KNOWN = 1 / 4;
/** Beside a roster, so few other people may be staff and guests. */
const MOST_STRAYS = 1 / 10;
/** An enrollment this many days before a run is as likely one of the year before. */
const LONG_BEFORE = 300;
const REMEDY = 'Add its run under "courses" in the mapping, correct the dates there, or remove the file.';

/** Makes `run_dates`. An end that is only inferred from a log is no reason to leave anything out. */
export async function leaveOutOtherRuns(stage: Stage, runs: Run[]): Promise<void> {
  await stage.load(
    'run_dates',
    { key: 'VARCHAR', firstDay: 'DATE', lastDay: 'DATE' },
    runs.map(({ key, start, end }) => ({ key, firstDay: start, lastDay: end })),
  );
  const dateOfRun = (column: string) => `(SELECT ${column} FROM run_dates WHERE key = course)`;
  const isEarly = (moment: string) => `${moment}::DATE < ${dateOfRun('firstDay')} - ${MARGIN}`;
  const isLate = (moment: string) => `${moment}::DATE > ${dateOfRun('lastDay')}`;
  await refuseGradebook(
    stage,
    `SELECT file, course FROM standings WHERE isTotal AND ${isEarly('downloaded')}`,
    (course) => `was downloaded over ${MARGIN} days before ${course} starts, so it is of an earlier run`,
  );

  await stage.leaveOut(
    'standings',
    `statedStart <> ${dateOfRun('firstDay')}`,
    'the mapping says that it is of another run',
  );

  const saysMore = `(enrolls OR grade IS NOT NULL OR outcome IS NOT NULL) AND result IS DISTINCT FROM 'withdrawn'`;
  await stage.leaveOut(
    'standings',
    `${isEarly('withdrawn')} OR ${isLate('withdrawn')} AND NOT (${saysMore})`,
    "the withdrawal lies outside the course's dates",
  );
  await stage.leaveOut(
    'standings',
    `enrolls AND ${isLate('enrolled')}`,
    'the learner enrolled after the end',
  );
  await stage.note(
    `standings WHERE ${isLate('withdrawn')}`,
    (count) => `Withdrawals after the end of their course do not count. It has ${count}.`,
  );
  await stage.leaveOut('marks', isEarly('moment'), "it lies outside the course's dates", 'DISTINCT row');
  await stage.run(`
    UPDATE standings SET withdrawn = NULL WHERE ${isLate('withdrawn')};
    DELETE FROM gradings WHERE ${isEarly('moment')}`);
}

/**
 * An old course's gradebook may be downloaded at any time, and its learners may look in long after the end. So it is
 * by who they are that a later run shows: people who took no part in this one. `stored_learners` must be filled.
 */
export function refuseLaterGradebooks(stage: Stage): Promise<void> {
  return refuseGradebook(
    stage,
    `SELECT own.file, course FROM standings own JOIN run_dates ON key = course
    LEFT JOIN (SELECT course, learner, min(moment) AS firstSeen FROM activity GROUP BY ALL) seen USING (course, learner)
    LEFT JOIN (SELECT course, learner, true AS isStored FROM stored_learners) stored USING (course, learner)
    WHERE isTotal GROUP BY own.file, course
    HAVING count(*) FILTER (isStored IS NULL AND if(firstSeen IS NULL,
      course IN (SELECT course FROM stored_learners) AND downloaded::DATE > lastDay + ${MARGIN},
      firstSeen::DATE > lastDay AND firstSeen <= coalesce(downloaded, 'infinity'))) > ${MOST_NEWCOMERS} * count(*)`,
    (course) => `lists many who first appear after ${course} ended, so it is of a later run`,
  );
}

/** Makes `took_part`, while the rows of those who are on no roster are still there. */
export function noteWhoTookPart(stage: Stage): Promise<void> {
  return stage.run(`
    CREATE TABLE took_part AS SELECT DISTINCT course, who FROM activity JOIN run_dates ON key = course
    WHERE coalesce(moment::DATE >= firstDay - ${MARGIN}, true) AND coalesce(moment::DATE <= lastDay, true)`);
}

/**
 * A roster seldom has a date, so it too shows its run by who is on it: it is in doubt if hardly any of them are known
 * in the run, and either others are, or they enrolled long before. Those are judged apart, as one file may hold two years.
 */
export async function refuseOtherRosters(stage: Stage): Promise<void> {
  const stray = (
    await stage.rows<{ file: number; course: string; size: number; known: number; start: string | null }>(`
      WITH present AS (
        SELECT course, coalesce(key, who) AS learner FROM took_part JOIN links USING (course, who)
        WHERE key IS NOT NULL OR problem = 'unmatched'
        UNION SELECT course, learner FROM stored_learners JOIN run_dates ON key = course WHERE firstDay IS NOT NULL),
      lists AS (
        SELECT file, course, firstDay, coalesce(enrolled::DATE < firstDay - ${LONG_BEFORE}, false) AS isOld,
          count(DISTINCT learner)::INTEGER AS size, count(DISTINCT present.learner)::INTEGER AS known,
          coalesce(max(enrolled)::DATE >= firstDay - ${MARGIN}, false) AS isDated
        FROM standings JOIN run_dates ON key = course LEFT JOIN present USING (course, learner)
        WHERE enrolls AND statedStart IS NULL AND NOT (isTotal AND downloaded IS NOT NULL)
        GROUP BY file, course, firstDay, isOld)
      SELECT file, course, size, known, firstDay::VARCHAR AS start
      FROM lists LEFT JOIN (SELECT course, count(*) AS everyone FROM present GROUP BY course) USING (course)
      QUALIFY NOT isDated AND known < ${FEWEST_KNOWN} * size AND size > ${MOST_STRAYS} * sum(size) OVER (PARTITION BY file, course)
        AND (isOld OR everyone - known > greatest(known, ${MOST_STRAYS} * size, 1))
      ORDER BY file, course LIMIT 1`)
  ).at(0);
  if (!stray) return;
  const { name } = stage.files[stray.file];
  const known = stray.known === 0 ? 'none' : `only ${formatCount(stray.known)}`;
  throw new UserError(
    'BAD_DATA',
    `${name} may be of another run of ${stray.course}: it lists ${countOf(stray.size, 'learner')} of whom ${known} took part in this one. Remove them, or say when their run starts, as "run: ${stray.start ?? 'YYYY-MM-DD'}" for the file under "files" in the mapping.`,
  );
}

async function refuseGradebook(
  stage: Stage,
  query: string,
  cause: (course: string) => string,
): Promise<void> {
  const stray = (await stage.rows<{ file: number; course: string }>(`${query} ORDER BY 1 LIMIT 1`)).at(0);
  if (stray)
    throw new UserError('BAD_DATA', `${stage.files[stray.file].name} ${cause(stray.course)}. ${REMEDY}`);
}
