// A course's code is used again each year, so a row may be of a run that the mapping does not have.
import { UserError } from '../../domain/errors.ts';
import type { Stage } from '../stage.ts';
import { DAYS_OF_LEAD, type Run } from './calendar.ts';

/** How far from its dates something may lie, and still be of a run. */
const MARGIN = 2 * DAYS_OF_LEAD;
/** Of a gradebook's learners. A few who were silent may well turn up for a resit. */
const MOST_NEWCOMERS = 1 / 4;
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

async function refuseGradebook(
  stage: Stage,
  query: string,
  cause: (course: string) => string,
): Promise<void> {
  const stray = (await stage.rows<{ file: number; course: string }>(`${query} ORDER BY 1 LIMIT 1`)).at(0);
  if (stray)
    throw new UserError('BAD_DATA', `${stage.files[stray.file].name} ${cause(stray.course)}. ${REMEDY}`);
}
