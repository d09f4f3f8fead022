// How far each run has been observed, and whether it has ended. The time after an export is unknown, not silence.
import { dateOfDay, dayOfDate } from '../../domain/calendar.ts';
import { hasTime } from '../../domain/course.ts';
import { groupBy } from '../../domain/group-by.ts';
import { listOf } from '../../domain/wording.ts';
import type { Stage } from '../stage.ts';
import { type Calendar, endDayOf, type Run } from './calendar.ts';

/** A log may be quiet for this long at either end of a course without being cut short. */
const QUIET_DAYS = 7;

export interface ObservedRun extends Run {
  endDay: number | null;
  /** Null in a dataset without time. */
  observedUntil: number | null;
  hasEnded: boolean;
}

/** The days that one file covers of one run. */
interface Cover {
  course: string;
  earliest: string | null;
  latest: string | null;
  lastDay: number | null;
  firstOwn: string | null;
}

/** What a run's files say of how it ended. */
interface Results {
  course: string;
  hasOutcomes: boolean;
  hasGrades: boolean;
  downloaded: string | null;
}

export async function observe(stage: Stage, calendar: Calendar, runs: Run[]): Promise<ObservedRun[]> {
  const stored = calendar.runs.flatMap((run) => calendar.storedCourse(run) ?? []);
  const hasLogs = (await stage.count('spans')) > 0;
  const isTimeless = stored.length > 0 ? !stored.some(hasTime) && !hasLogs : undefined;
  const covers = groupBy(await readCovers(stage, hasLogs || stored.length > 0), ({ course }) => course);
  if (isTimeless ?? (covers.size === 0 && runs.every(({ start }) => !start)))
    return runs.map((run) => ({
      ...run,
      start: undefined,
      endDay: null,
      observedUntil: null,
      hasEnded: true,
    }));

  const today = new Date().toISOString().slice(0, 10);
  const [{ latest }] = await stage.rows<{ latest: string | null }>(
    'SELECT max(latest)::DATE::VARCHAR AS latest FROM spans',
  );
  const reached = [latest, ...stored.map((course) => dateOfDay(course, course.observedUntil - 1))].filter(
    (date) => date !== null,
  );
  const horizon = reached.sort().at(-1) ?? today;
  const results = new Map((await readResults(stage, horizon)).map((each) => [each.course, each]));

  const unobserved: string[] = [];
  const gaps = new Map<string, string[]>();
  const observed = runs.map((run): ObservedRun => {
    const own = covers.get(run.key) ?? [];
    run.start ??= calendar.storedCourse(run)
      ? undefined
      : own
          .flatMap(({ firstOwn }) => firstOwn ?? [])
          .sort()
          .at(0);
    const dayOf = (date: string | null | undefined) =>
      date ? dayOfDate({ start: run.start ?? null }, date) : null;
    const before = calendar.storedCourse(run);
    const ends = own.flatMap(({ latest, lastDay }) => [dayOf(latest), lastDay].filter((day) => day !== null));
    const until = Math.max(before?.observedUntil ?? 0, ...ends.map((day) => day + 1));
    const { hasOutcomes = false, hasGrades = false, downloaded } = results.get(run.key) ?? {};
    const statedEnd = endDayOf(run);
    const endDay = statedEnd ?? ((hasOutcomes || hasGrades) && until > 0 ? until : (before?.end ?? null));

    const isPast = (date: string | null | undefined, leeway = 0) =>
      (dayOf(date) ?? -Infinity) + leeway >= (endDay ?? Infinity);
    const hasEnded =
      endDay !== null &&
      (until >= endDay ||
        isPast(downloaded) ||
        (hasOutcomes && isPast(today)) ||
        (hasGrades && isPast(horizon, QUIET_DAYS)));
    // Its learners would all look silent, and teach a model that silence does no harm.
    const lacksLog = until === 0 && (hasLogs || stored.length > 0);
    if (lacksLog && isPast(horizon, endDay ?? Infinity)) unobserved.push(run.key);
    const observedUntil = endDay === null ? until : hasEnded && !lacksLog ? endDay : Math.min(until, endDay);
    if (hasLogs && !lacksLog) {
      const spans = own.flatMap(({ earliest, latest }): [number, number][] => {
        const [first, last] = [dayOf(earliest), dayOf(latest)];
        return first === null || last === null ? [] : [[first, last + 1]];
      });
      if (spans.length > 0) noteGaps(gaps, run, before?.observedUntil ?? 0, spans, observedUntil);
    }
    return { ...run, endDay, observedUntil, hasEnded };
  });

  for (const [dates, keys] of gaps)
    stage.warnings.push(
      `No log covers ${dates} in ${listOf(keys)}, so their learners look silent then. Download those days, and import them too.`,
    );
  if (unobserved.length > 0)
    stage.warnings.push(
      `No log has any activity of ${listOf(unobserved)}, so they are neither learned from nor ranked. Add their log, or check their dates and Moodle ids in the mapping.`,
    );
  return observed;
}

/** Adds the run to `gaps` under the dates of each stretch before `until` that neither `spans` nor the stored days cover. */
function noteGaps(
  gaps: Map<string, string[]>,
  run: Run,
  stored: number,
  spans: [number, number][],
  until: number,
): void {
  let covered = stored;
  const stretches = [...spans.toSorted((a, b) => a[0] - b[0]), [until, until]];
  for (const [index, [from, to]] of stretches.entries()) {
    const first = Math.min(from, until);
    const isAtAnEnd = covered === 0 || index === spans.length;
    if (first - covered > (isAtAnEnd ? QUIET_DAYS : 0)) {
      const dates = [
        ...new Set([covered, first - 1].map((day) => dateOfDay({ start: run.start ?? null }, day))),
      ].join(' to ');
      gaps.set(dates, [...(gaps.get(dates) ?? []), run.key]);
    }
    covered = Math.max(covered, to);
  }
}

/** A log covers each of its courses for as long as it runs. Without logs, the dated marks and ties are all there is. */
function readCovers(stage: Stage, logsAlone: boolean): Promise<Cover[]> {
  const tables = logsAlone ? ['activity'] : ['marks', 'contacts'];
  return stage.rows<Cover>(`
    SELECT course, coalesce(any_value(earliest), min(moment))::DATE::VARCHAR AS earliest,
      coalesce(any_value(latest), max(moment))::DATE::VARCHAR AS latest, min(moment)::DATE::VARCHAR AS firstOwn, max(day) AS lastDay
    FROM (${tables.map((table) => `SELECT course, file, moment, day FROM ${table}`).join(' UNION ALL ')}) LEFT JOIN spans USING (file)
    WHERE moment IS NOT NULL ${logsAlone ? 'OR day IS NOT NULL' : ''} GROUP BY course, file`);
}

async function readResults(stage: Stage, horizon: string): Promise<Results[]> {
  // A gradebook that does not say when it was downloaded is as old as the newest log.
  await stage.run(`UPDATE standings SET downloaded = '${horizon}' WHERE isTotal AND downloaded IS NULL`);
  return stage.rows<Results>(`
    SELECT course, bool_or(outcome IS NOT NULL AND result IS DISTINCT FROM 'withdrawn') AS hasOutcomes,
      bool_or(grade IS NOT NULL AND NOT isTotal) AS hasGrades, (max(downloaded) FILTER (isTotal))::DATE::VARCHAR AS downloaded
    FROM standings GROUP BY course`);
}
