// Passes on who joined and left each course, and how it ended for them.
import { dayOfDate } from '../../domain/calendar.ts';
import { isFinished } from '../../domain/course.ts';
import { listOf } from '../../domain/wording.ts';
import type { Calendar, Run } from '../exports/calendar.ts';
import type { Stage } from '../stage.ts';
import { shortened } from './load.ts';

/** A log may stop this long before its course does, and still show how it ended. */
const QUIET_DAYS = 7;

/** The rows of a platform's own tables. One that `enrolls` is a roster's, and a result that `isFinal` cannot change. */
export function createListings(stage: Stage): Promise<void> {
  return stage.run(`
    CREATE TABLE listings (actor VARCHAR, actorName VARCHAR, course VARCHAR, moment TIMESTAMP, isStaff BOOLEAN DEFAULT false,
      enrolls BOOLEAN DEFAULT false, hasLeft BOOLEAN DEFAULT false, passes BOOLEAN, grade DOUBLE, isFinal BOOLEAN DEFAULT false,
      file INTEGER, row INTEGER)`);
}

/**
 * None of these rows makes a roster, since a log names only those who joined while it ran. They give each move its
 * learner and its run, after which `settleMoves` reads it together with the earlier ones.
 */
export async function addStandings(stage: Stage, calendar: Calendar): Promise<void> {
  const plain = 'true AS describes, false AS isParticipant, false AS isTotal, file, row';
  const isLast = (rows: string, wins: string) =>
    `row_number() OVER (PARTITION BY course, who, ${rows} ORDER BY moment DESC, ${wins} DESC, row DESC) = 1`;
  await stage.run(`
    CREATE TABLE moves AS SELECT course, who, moment, act, ${shortened('id')} AS statement, score AS grade, file, row,
      act IN ('pass', 'fail') AS isResult
    FROM meant JOIN actors USING (actor) WHERE act IN ('join', 'return', 'leave', 'pass', 'fail')
    -- Open edX works a grade out anew after every problem.
    QUALIFY NOT isResult OR id IS NOT NULL OR ${isLast('isResult, score IS NULL', "act = 'pass'")};
    INSERT INTO standings BY NAME
    SELECT course, who, false AS enrolls, ${plain}, if(hasLeft, NULL, placed) AS enrolled,
      if(hasLeft, moment, NULL) AS withdrawn, hasLeft AND moment IS NULL AS isUndatedWithdrawal
    FROM (
      SELECT *, coalesce(unused, moment) AS placed, act = 'leave' AND unused IS NULL AND ${isLast('isResult', "act <> 'leave'")} AS hasLeft FROM (
        -- Someone who never came leaves the run that they joined, however long before its start.
        SELECT *, CASE WHEN act = 'leave' AND NOT EXISTS (FROM activity WHERE activity.course = moves.course AND activity.who = moves.who AND count > 0)
          THEN max(moment) FILTER (act = 'join') OVER (PARTITION BY course, who ORDER BY moment) END AS unused
        FROM moves WHERE NOT isResult));
    CREATE TABLE results AS
    SELECT course, who, moment, act = 'pass' AS passes, grade, false AS isFinal, true AS isMove, file, row FROM moves WHERE isResult
    UNION ALL SELECT course, who, moment, passes, grade, isFinal, false, file, row
    FROM listings JOIN actors USING (actor) WHERE passes IS NOT NULL OR grade IS NOT NULL;
    INSERT INTO standings BY NAME
    SELECT course, who, enrolls, ${plain}, if(enrolls, moment, NULL) AS enrolled, hasLeft AS isUndatedWithdrawal
    FROM listings JOIN actors USING (actor) WHERE NOT isStaff AND passes IS NULL AND grade IS NULL`);
  if ((await stage.count('results')) === 0) return;
  await leaveOutInterimResults(stage, calendar);
  await stage.run(`
    INSERT INTO standings BY NAME
    SELECT course, who, false AS enrolls, ${plain}, moment AS downloaded,
      CASE passes WHEN true THEN 'Pass' WHEN false THEN 'Fail' END AS outcome,
      CASE passes WHEN true THEN 'passed' WHEN false THEN 'failed' END AS result, grade
    FROM (SELECT * REPLACE (coalesce(grade, arg_max(grade, moment) OVER (PARTITION BY course, who)) AS grade) FROM results
      QUALIFY row_number() OVER (PARTITION BY course, who ORDER BY isFinal DESC, moment DESC NULLS FIRST, passes DESC, file DESC, row DESC) = 1);
    INSERT INTO standings BY NAME SELECT course, who, false AS enrolls, ${plain}, moment AS downloaded
    FROM moves ANTI JOIN standings USING (file, row) WHERE isResult`);
}

/** The last date that this import's logs reach. */
export async function latestDate(stage: Stage): Promise<string | null> {
  return (
    await stage.rows<{ date: string | null }>('SELECT max(latest)::DATE::VARCHAR AS date FROM spans')
  )[0].date;
}

/** A platform says "not passed" of everyone who has yet to pass, so that is an outcome only once the course is over. */
export function isOver(calendar: Calendar, run: Run | undefined, latest: string | null): boolean {
  const stored = run && calendar.storedCourse(run);
  if (stored && stored.end !== null && isFinished(stored)) return true;
  return latest !== null && (dayOfDate({ start: run?.end ?? null }, latest) ?? -Infinity) >= -QUIET_DAYS;
}

async function leaveOutInterimResults(stage: Stage, calendar: Calendar): Promise<void> {
  const latest = await latestDate(stage);
  const interim = await stage.rows<{ course: string | null; date: string | null }>(
    'SELECT DISTINCT course, moment::DATE::VARCHAR AS date FROM results WHERE NOT isFinal ORDER BY ALL',
  );
  const running = interim.filter(
    ({ course, date }) =>
      course === null || !isOver(calendar, calendar.runAt(course, date ?? latest, 'after'), latest),
  );
  if (running.length === 0) return;
  await stage.load('running', { course: 'VARCHAR', date: 'DATE' }, running);
  const isInterim = `NOT isFinal AND EXISTS (FROM running WHERE running.course IS NOT DISTINCT FROM results.course AND date IS NOT DISTINCT FROM moment::DATE)`;
  await stage.run(`DELETE FROM results WHERE isMove AND moment IS NOT NULL AND ${isInterim}`);
  await stage.leaveOut('results', isInterim, 'it is a result in a course that is not known to have ended');
  const courses = [...new Set(running.flatMap(({ course }) => course ?? []))];
  if (courses.length > 0)
    stage.warnings.push(
      `Grades in ${listOf(courses)} may still change, so they are not outcomes yet. Give each course's "end" under "courses" in the mapping. A log's grades count once the log gets there, and a table's must then be imported again.`,
    );
}
