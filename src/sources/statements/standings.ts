// Who joined and left each course, and how it ended for them.
import { dayOfDate } from '../../domain/calendar.ts';
import type { StoredDataset } from '../../domain/stored-dataset.ts';
import { listOf } from '../../domain/wording.ts';
import type { Calendar } from '../exports/calendar.ts';
import { Directory } from '../exports/directory.ts';
import type { Memory } from '../exports/memory.ts';
import type { Stage } from '../stage.ts';
import { STATEMENT } from './load.ts';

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
 * None of these rows makes a roster, since a log names only those who joined while it ran. A learner has left if that
 * is the last thing said of them.
 */
export async function addStandings(stage: Stage, calendar: Calendar): Promise<void> {
  await stage.run(`
    CREATE TABLE moves AS SELECT course, who, moment, act = 'join' AS joins, ${STATEMENT} AS statement, file, row
    FROM meant JOIN actors USING (actor) WHERE act IN ('join', 'leave');
    INSERT INTO standings BY NAME
    SELECT course, who, false AS enrolls, true AS describes, false AS isParticipant, false AS isTotal, file, row,
      if(hasLeft, NULL, moment) AS enrolled, if(hasLeft, moment, NULL) AS withdrawn, hasLeft AND moment IS NULL AS isUndatedWithdrawal
    FROM (SELECT *, NOT joins AND row_number() OVER (PARTITION BY course, who ORDER BY moment DESC, joins DESC, row DESC) = 1 AS hasLeft FROM moves);
    CREATE TABLE results AS
    SELECT course, who, moment, act = 'pass' AS passes, score AS grade, false AS isFinal, file, row
    FROM meant JOIN actors USING (actor) WHERE act IN ('pass', 'fail')
    UNION ALL SELECT course, who, moment, passes, grade, isFinal, file, row
    FROM listings JOIN actors USING (actor) WHERE passes IS NOT NULL OR grade IS NOT NULL;
    INSERT INTO standings BY NAME
    SELECT course, who, enrolls, true AS describes, false AS isParticipant, false AS isTotal, file, row,
      if(enrolls, moment, NULL) AS enrolled, hasLeft AS isUndatedWithdrawal
    FROM listings JOIN actors USING (actor) WHERE NOT isStaff AND passes IS NULL AND grade IS NULL`);
  if ((await stage.count('results')) === 0) return;
  await leaveOutInterimResults(stage, calendar);
  await stage.run(`
    INSERT INTO standings BY NAME
    SELECT course, who, false AS enrolls, true AS describes, false AS isParticipant, false AS isTotal, file, row, moment AS downloaded,
      CASE passes WHEN true THEN 'Pass' WHEN false THEN 'Fail' END AS outcome,
      CASE passes WHEN true THEN 'passed' WHEN false THEN 'failed' END AS result, grade
    FROM (SELECT * REPLACE (coalesce(grade, arg_max(grade, moment) OVER (PARTITION BY course, who)) AS grade) FROM results
      QUALIFY row_number() OVER (PARTITION BY course, who ORDER BY isFinal DESC, moment DESC NULLS FIRST, passes DESC, file DESC, row DESC) = 1)`);
}

/** A platform says "not passed" of everyone who has yet to pass, so that is an outcome only once the course is over. */
async function leaveOutInterimResults(stage: Stage, calendar: Calendar): Promise<void> {
  const [{ latest }] = await stage.rows<{ latest: string | null }>(
    'SELECT max(latest)::DATE::VARCHAR AS latest FROM spans',
  );
  const interim = await stage.rows<{ course: string | null; date: string | null }>(
    'SELECT DISTINCT course, moment::DATE::VARCHAR AS date FROM results WHERE NOT isFinal ORDER BY ALL',
  );
  const running = interim.filter(({ course, date }) => {
    const run = course === null ? undefined : calendar.runAt(course, date ?? latest, 'after');
    const stored = run && calendar.storedCourse(run);
    if (stored && stored.observedUntil >= (stored.end ?? Infinity)) return false;
    return !run?.end || !latest || (dayOfDate({ start: run.end }, latest) ?? 0) < -QUIET_DAYS;
  });
  if (running.length === 0) return;
  await stage.load('running', { course: 'VARCHAR', date: 'DATE' }, running);
  await stage.leaveOut(
    'results',
    `NOT isFinal AND EXISTS (FROM running WHERE running.course IS NOT DISTINCT FROM results.course AND date IS NOT DISTINCT FROM moment::DATE)`,
    'it is a result in a course that is not known to have ended',
  );
  const courses = [...new Set(running.flatMap(({ course }) => course ?? []))];
  if (courses.length > 0)
    stage.warnings.push(
      `Grades in ${listOf(courses)} may still change, so they are not outcomes. Once a course is over, give its "end" under "courses" in the mapping, and import its grades or its whole log again.`,
    );
}

/** Reads this import's moves together with the earlier ones: someone may have come back, or their leaving been voided. */
export async function settleMoves(
  stage: Stage,
  memory: Memory,
  stored: StoredDataset,
  secret: string,
): Promise<void> {
  if (memory.moves.length + (await stage.count('moves')) === 0) return;
  const learners = await stage.rows<{ learner: string }>('SELECT DISTINCT learner FROM enrolled');
  const directory = new Directory(
    secret,
    memory.moves.length > 0 ? learners.map(({ learner }) => learner) : [],
    [],
  );
  await stage.load(
    'earlier_moves',
    { course: 'VARCHAR', learner: 'VARCHAR', statement: 'DOUBLE', moment: 'TIMESTAMP', joins: 'BOOLEAN' },
    memory.moves.map((move) => ({ ...move, learner: directory.keyOf(move.person) })),
  );
  await stage.run(`
    CREATE TABLE all_moves AS SELECT *, statement IN (FROM voided) AS isVoided FROM (
      SELECT standings.course, learner, statement, moves.moment, joins, true AS isNew
      FROM moves JOIN standings USING (file, row) WHERE moves.moment IS NOT NULL
      UNION ALL SELECT *, false FROM earlier_moves WHERE learner IS NOT NULL);
    CREATE TABLE settled AS
    SELECT course, learner, bool_or(NOT joins) AND coalesce(arg_max(joins, {moment: moment, joins: joins}) FILTER (NOT isVoided), true) AS isBack,
      CASE WHEN arg_min(joins, {moment: moment, leaves: NOT joins}) FILTER (NOT isVoided) THEN min(moment) FILTER (NOT isVoided) END AS joined,
      CASE WHEN NOT isBack THEN max(moment) FILTER (NOT isVoided AND NOT joins) END AS "left"
    FROM all_moves GROUP BY course, learner HAVING bool_or(isNew OR isVoided);
    DELETE FROM settled WHERE (course, learner) IN (
      SELECT course, learner FROM standings ANTI JOIN moves USING (file, row)
      WHERE withdrawn IS NOT NULL OR isUndatedWithdrawal OR result = 'withdrawn');
    UPDATE enrollments SET
      registeredDay = CASE WHEN joined IS NOT NULL THEN least(registeredDay, joined::DATE - start) END,
      withdrawnDay = CASE WHEN isBack THEN NULL WHEN "left"::DATE - start < coalesce(endDay, observedUntil) THEN "left"::DATE - start ELSE withdrawnDay END,
      outcome = if(isBack AND result = 'withdrawn', NULL, outcome), result = if(isBack AND result = 'withdrawn', NULL, result)
    FROM settled JOIN runs ON key = settled.course WHERE enrollments.course = settled.course AND enrollments.learner = settled.learner`);
  if (stored.courses.length > 0)
    await stage.insert(
      'retractions',
      'SELECT course, learner FROM settled SEMI JOIN stored_learners USING (course, learner) WHERE isBack',
    );

  const kept = await stage.rows<Omit<Memory['moves'][number], 'person'> & { learner: string }>(
    'SELECT DISTINCT course, learner, statement, moment::VARCHAR AS moment, joins FROM all_moves WHERE NOT isVoided ORDER BY ALL',
  );
  memory.moves = kept.map(({ learner, ...move }) => ({ ...move, person: directory.personOf(learner) }));
}
