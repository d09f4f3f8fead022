// Says exactly what stands between the files and a list of learners at risk.
import { listOf } from '../../domain/wording.ts';
import type { Mapping } from '../mapping.ts';
import type { Stage } from '../stage.ts';
import type { Calendar } from './calendar.ts';
import type { ObservedRun } from './observation.ts';
import { titleOf } from './rosters.ts';

/** What the import cannot go on without. It is asked before anything is left out. */
export async function whatMoodleLacks(stage: Stage, calendar: Calendar, mapping: Mapping): Promise<string[]> {
  const keysOf = async (query: string) =>
    new Set((await stage.rows<{ course: string }>(query)).map(({ course }) => course));
  const listed = await keysOf('SELECT DISTINCT course FROM standings WHERE isTotal OR isParticipant');
  const logged = await keysOf('SELECT DISTINCT course FROM activity');
  const graded = await stage.rows<{ course: string; downloaded: string | null }>(`
    SELECT course, max(coalesce(downloaded, (SELECT max(latest) FROM spans)))::DATE::VARCHAR AS downloaded FROM standings
    WHERE isTotal AND grade IS NOT NULL AND course NOT IN (SELECT course FROM standings WHERE result = 'passed' AND course IS NOT NULL)
    GROUP BY course`);
  const downloads = new Map(graded.map(({ course, downloaded }) => [course, downloaded ?? '']));

  const runs = calendar.runs.filter(({ key }) => listed.has(key));
  const undated = runs.filter(({ start, end }) => !start || !end);
  const unmarked = runs.filter(
    ({ key, end = '', passMark = mapping.passMark }) =>
      passMark === undefined && (downloads.get(key) ?? '') > end,
  );
  const unlogged = runs.filter(
    (run) => !logged.has(run.key) && run.id === undefined && !calendar.storedCourse(run),
  );
  const strangers = calendar.runs.filter(
    (run) => logged.has(run.key) && !listed.has(run.key) && !calendar.storedCourse(run),
  );
  const hasLog = (await stage.count('spans')) > 0 || calendar.runs.some((run) => calendar.storedCourse(run));
  const keys = (some: typeof runs) => listOf(some.map(({ key }) => key));
  return [
    runs.length > 0 &&
      !hasLog &&
      'There is no log. Add the download of Reports > Logs, or the logstore table.',
    undated.length > 0 && `The mapping needs the start and end of ${keys(undated)}, under "courses".`,
    unmarked.length > 0 && `The mapping needs a "passMark", to tell who passed ${keys(unmarked)}.`,
    unlogged.length > 0 &&
      strangers.length > 0 &&
      `The mapping needs Moodle's "id" of ${keys(unlogged)}, under "courses", to find them in the log. Its other courses are ${listOf(strangers.map(titleOf))}.`,
  ].filter((sentence) => sentence !== false);
}

/** Where a log was read and nothing is left of it, a list would rank everyone as silent. */
export async function whyNoActivity(stage: Stage): Promise<string[]> {
  if ((await stage.count('activity')) > 0) return [];
  const logs = stage.files.filter(
    ({ kind, rows }) => rows > 0 && ['logs', 'logstore', 'events'].includes(kind ?? ''),
  );
  return logs.flatMap(({ name, kind, skipped }) => {
    // The last reason removed the rows that nothing else was wrong with.
    const last = skipped.findLast(({ reason }) => !reason.includes('staff')) ?? skipped.at(-1);
    if (!last) return [];
    const remedy =
      kind === 'logstore' && last.reason.includes('roster')
        ? "The logstore has no names, so add Moodle's table of users, with the columns id, username and idnumber."
        : 'Check that the files are of the same courses and people.';
    return `No row of ${name} is a learner's activity in a course. The last that could be are left out because ${last.reason}. ${remedy}`;
  });
}

/** What makes a list poorer, and is no reason to refuse the files. */
export async function warnOfMissingResults(
  stage: Stage,
  runs: ObservedRun[],
  isFirstImport: boolean,
): Promise<void> {
  const keysOf = async (condition: string) =>
    (
      await stage.rows<{ course: string }>(
        `SELECT course FROM enrollments GROUP BY course HAVING ${condition} ORDER BY course`,
      )
    ).map(({ course }) => course);
  const decided = await keysOf(
    `count(*) FILTER (outcome IS NOT NULL AND result IS DISTINCT FROM 'withdrawn') > 0`,
  );
  const graded = (await keysOf('count(grade) > 0')).filter((key) => !decided.includes(key));
  if (graded.length > 0)
    stage.warnings.push(
      `${listOf(graded)}: there are grades, but no outcomes. Add a "passMark" to the mapping to learn who is at risk.`,
    );
  if (!isFirstImport) return;
  const ended = runs.filter(
    ({ key, hasEnded, endDay }) => hasEnded && endDay !== null && ![...decided, ...graded].includes(key),
  );
  if (ended.length > 0) {
    stage.warnings.push(
      `There are no final results for ${listOf(ended.map(({ key }) => key))}, which ended. Add their outcomes, or gradebooks that were downloaded after the end.`,
    );
  } else if (
    decided.length + graded.length === 0 &&
    runs.some(({ observedUntil }) => observedUntil !== null)
  ) {
    stage.warnings.push(
      'No course has ended with results, so only inactivity can be predicted. To learn who fails or leaves, add the log and the gradebooks or outcomes of an earlier term.',
    );
  }
}
