// Reads this import's moves together with the earlier ones, so that an enrollment comes out the same however its
// statements were shared among imports, and loses what a voided one said.
import { dayOfDate } from '../../domain/calendar.ts';
import { compareKeys, type Enrollment, isFinished } from '../../domain/course.ts';
import { groupBy } from '../../domain/group-by.ts';
import type { StoredDataset } from '../../domain/stored-dataset.ts';
import type { Calendar } from '../exports/calendar.ts';
import { Directory } from '../exports/directory.ts';
import type { Memory, Move } from '../exports/memory.ts';
import type { Stage } from '../stage.ts';
import { isOver, latestDate } from './standings.ts';

type PlacedMove = Move & { course: string; learner: string; isNew: boolean };
type Standing = Omit<Enrollment, 'learner'>;

interface Dates {
  key: string;
  start: string | null;
  endDay: number | null;
  hasEnded: boolean;
}

/** An enrollment of which rosters, tables or files of outcomes speak in this import. */
interface Staged extends Enrollment {
  course: string;
  filedDay: number | null;
  filesWithdrawal: boolean;
  filesResult: boolean;
}

interface Accounts {
  /** What the moves said before this import, and what they say now. */
  was: Standing;
  is: Standing;
  /** Where it differs from `was`, it came from a file, whose word comes before a log's. */
  stored: Standing;
  staged: Staged | undefined;
  everLeft: boolean;
}

export type Settled = Enrollment & { course: string; replacesEnding: boolean };

/** Of two moves at one moment, the one further on here counts as the later. */
const ORDER: Move['act'][] = ['leave', 'return', 'join', 'fail', 'pass'];
const UNKNOWN: Standing = {
  registeredDay: null,
  withdrawnDay: null,
  outcome: null,
  result: null,
  grade: null,
};
const WITHDRAWN = { outcome: 'Withdrawn', result: 'withdrawn', grade: null } as const;
const RESULTS = {
  pass: { outcome: 'Pass', result: 'passed' },
  fail: { outcome: 'Fail', result: 'failed' },
} as const;

/** Returns the enrollments that it had to look at. */
export async function settleMoves(
  stage: Stage,
  { memory, calendar }: { memory: Memory; calendar: Calendar },
  { stored, secret }: { stored: StoredDataset; secret: string },
): Promise<Settled[]> {
  if (memory.moves.length + (await stage.count('moves')) === 0) return [];
  const directory = new Directory(secret, [], []);
  const moves = await readMoves(stage, memory, directory);
  const voided = new Set<number | null>(memory.voided);
  const latest = await latestDate(stage);
  const runs = await stage.rows<Dates>('SELECT key, start::VARCHAR AS start, endDay, hasEnded FROM runs');
  const staged = groupBy(await readStaged(stage), ({ course }) => course);

  const settled: Settled[] = [];
  const kept: PlacedMove[] = [];
  for (const [course, ofCourse] of groupBy(moves, (move) => move.course)) {
    const before = stored.courses.find(({ key }) => key === course);
    const dates =
      runs.find(({ key }) => key === course) ??
      (before && { ...before, endDay: before.end, hasEnded: before.start === null || isFinished(before) });
    const run = calendar.runs.find(({ key }) => key === course);
    const takesResults = isOver(calendar, run, latest);
    const hasJustEnded = before && dates?.hasEnded && !isFinished(before);
    const isDue = (own: PlacedMove[]) =>
      hasJustEnded === true || own.some(({ isNew, statement }) => isNew || voided.has(statement));
    const records = before && isDue(ofCourse) ? (await stored.read(course))?.enrollments : [];
    const storedOf = new Map(records?.map((record) => [record.learner, record]));
    const stagedOf = new Map(staged.get(course)?.map((each) => [each.learner, each]));

    for (const [learner, own] of groupBy(ofCourse, (move) => move.learner)) {
      const standing = distinct(own.filter(({ statement }) => !voided.has(statement)));
      for (const move of standing) kept.push(move);
      if (!dates || !isDue(own)) continue;
      const says = (some: Move[]) => standingOf(some, dates, takesResults);
      const accounts = {
        was: says(own.filter(({ isNew }) => !isNew)),
        is: says(standing),
        stored: storedOf.get(learner) ?? UNKNOWN,
        staged: stagedOf.get(learner),
        everLeft: own.some(({ act }) => act === 'leave'),
      };
      const ending = endingOf(accounts, dates);
      const { withdrawnDay, outcome, result, grade } = ending ?? UNKNOWN;
      const registeredDay = registrationOf(accounts);
      settled.push({
        course,
        learner,
        registeredDay,
        withdrawnDay,
        outcome,
        result,
        grade,
        replacesEnding: ending !== null,
      });
    }
  }
  await apply(stage, settled);
  memory.moves = kept.map(({ course, learner, act, statement, moment, grade }) => {
    return { course, person: directory.personOf(learner), act, statement, moment, grade };
  });
  return settled;
}

/** In order of time. Of a statement that comes twice, the earlier import's copy stays. */
async function readMoves(stage: Stage, memory: Memory, directory: Directory): Promise<PlacedMove[]> {
  if (memory.moves.length > 0)
    for (const { learner } of await stage.rows<{ learner: string }>(
      'SELECT DISTINCT learner FROM stored_learners',
    ))
      directory.add(learner);
  const earlier = memory.moves.flatMap(({ person, ...move }) => {
    const learner = directory.keyOf(person);
    return learner === undefined ? [] : { ...move, learner, isNew: false };
  });
  const known = new Set(earlier.flatMap(({ statement }) => statement ?? []));
  const fresh = await stage.rows<PlacedMove>(`
    SELECT standings.course, learner, act, statement, moves.moment::VARCHAR AS moment, moves.grade, true AS isNew
    FROM moves JOIN standings USING (file, row)
    WHERE standings.course IS NOT NULL AND (moves.moment IS NOT NULL OR NOT isResult) ORDER BY ALL`);
  return [...earlier, ...fresh.filter(({ statement }) => statement === null || !known.has(statement))].sort(
    (a, b) => compareKeys(a.moment ?? '', b.moment ?? '') || ORDER.indexOf(a.act) - ORDER.indexOf(b.act),
  );
}

function readStaged(stage: Stage): Promise<Staged[]> {
  return stage.rows<Staged>(`
    FROM (SELECT * EXCLUDE (file, row) FROM enrollments) JOIN (
      SELECT course, learner, min(enrolled::DATE - start)::INTEGER AS filedDay,
        bool_or(isUndatedWithdrawal OR withdrawn IS NOT NULL OR result = 'withdrawn') IS TRUE AS filesWithdrawal,
        bool_or(hasEnded AND (outcome IS NOT NULL OR grade IS NOT NULL)) AS filesResult
      FROM standings ANTI JOIN moves USING (file, row) JOIN runs ON key = course GROUP BY course, learner) USING (course, learner)`);
}

/** Records without ids come again in every export that overlaps, and of their results only the last two can matter. */
function distinct(moves: PlacedMove[]): PlacedMove[] {
  const keyOf = ({ statement, act, moment, grade }: Move) =>
    statement ?? (act in RESULTS ? grade === null : `${act} ${moment}`);
  const last = new Map(moves.map((move) => [keyOf(move), move]));
  return moves.filter((move) => last.get(keyOf(move)) === move);
}

/** A learner has left if that is the last thing said of them while the course ran. */
function standingOf(moves: Move[], dates: Dates, takesResults: boolean): Standing {
  const dayOf = (move?: Move) => (move?.moment ? dayOfDate(dates, move.moment.slice(0, 10)) : null);
  const steps = moves.filter(
    (move) => !(move.act in RESULTS) && (dayOf(move) ?? -Infinity) < (dates.endDay ?? Infinity),
  );
  const leaving = steps.at(steps.findLastIndex(({ act }) => act !== 'leave') + 1);
  const days = {
    ...UNKNOWN,
    registeredDay: steps.at(0)?.act === 'join' ? dayOf(steps[0]) : null,
    withdrawnDay: dayOf(leaving),
  };
  if (!dates.hasEnded) return days;
  if (leaving) return { ...days, ...WITHDRAWN };
  const results = takesResults ? moves.filter(({ act }) => act in RESULTS) : [];
  const act = results.at(-1)?.act;
  if (act !== 'pass' && act !== 'fail') return days;
  return { ...days, ...RESULTS[act], grade: results.findLast(({ grade }) => grade !== null)?.grade ?? null };
}

function hasLeft({ withdrawnDay, result }: Standing): boolean {
  return withdrawnDay !== null || result === 'withdrawn';
}

function registrationOf({ was, is, stored, staged }: Accounts): number | null {
  const ofFile = stored.registeredDay === was.registeredDay ? null : stored.registeredDay;
  const days = [is.registeredDay, staged?.filedDay, ofFile].filter((day) => typeof day === 'number');
  return days.length > 0 ? Math.min(...days) : null;
}

/** How the enrollment ends, or null where this import's files have the last word. */
function endingOf({ was, is, stored, staged, everLeft }: Accounts, { hasEnded }: Dates): Standing | null {
  if (staged?.filesWithdrawal) return null;
  if (staged?.filesResult) {
    if (hasLeft(is)) return hasLeft(was) ? null : is;
    return everLeft && hasLeft(staged) ? UNKNOWN : null;
  }
  if (hasLeft(stored))
    return everLeft ? is : { ...stored, ...(hasEnded && stored.result === null && WITHDRAWN) };
  if (hasLeft(is) && !hasLeft(was)) return is;
  if (stored.outcome !== null && stored.outcome !== was.outcome) return stored;
  return stored.grade === null || stored.grade === was.grade ? is : { ...is, grade: stored.grade };
}

async function apply(stage: Stage, settled: Settled[]): Promise<void> {
  if (settled.length === 0) return;
  const [text, day] = ['VARCHAR', 'INTEGER'];
  await stage.load(
    'settled',
    {
      course: text,
      learner: text,
      registeredDay: day,
      withdrawnDay: day,
      outcome: text,
      result: text,
      grade: 'DOUBLE',
      replacesEnding: 'BOOLEAN',
    },
    settled,
  );
  const ending = ['withdrawnDay', 'outcome', 'result', 'grade'].map(
    (field) => `${field} = if(replacesEnding, settled.${field}, enrollments.${field})`,
  );
  await stage.run(`
    INSERT INTO enrollments BY NAME SELECT course, learner, 0 AS file, 0 AS row FROM settled ANTI JOIN enrollments USING (course, learner);
    UPDATE enrollments SET registeredDay = settled.registeredDay, ${ending.join(', ')}
    FROM settled WHERE enrollments.course = settled.course AND enrollments.learner = settled.learner;
    INSERT INTO retractions BY NAME
    SELECT course, learner, unnest(if(replacesEnding, ['registration', 'ending'], ['registration'])) AS fact
    FROM settled SEMI JOIN stored_learners USING (course, learner)`);
}
