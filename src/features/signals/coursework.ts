// Marks and deadlines. Work is also missed where the class has handed it in, so it needs no due day.
import type { Submission } from '../../domain/course.ts';
import { maximum, mean, sum } from '../../numeric/statistics.ts';
import { courseworkOf } from '../measures.ts';
import type { CourseOutline } from '../observation.ts';
import { type ClassDay, logged, type Row, type Seat, type SignalGroup } from './row.ts';

export const STANDING = 'weighted standing';

/** Work that counts for nothing still says something of a learner, so each weight is raised by this share of the mean. */
const LEAST_WEIGHT = 0.1;
/** Of the highest mark: what is added to the deviation of marks, so that a point among equals is no outlier. */
const LEAST_SPREAD = 0.05;
const FAILING_SHARE = 0.4;
const FARTHEST_LEAD = 5;
const FARTHEST_DEADLINE = 60;

/** What the class has made of one assessment so far. */
interface Norm {
  /** The share who have handed it in. */
  handed: number;
  highest: number;
  mean: number;
  spread: number;
  /** Its weight, faded since its due day. */
  fresh: number;
  /** Its weight, faded on both sides of its due day. */
  near: number;
}

export function courseworkSignals(course: CourseOutline): SignalGroup {
  const work = courseworkOf(course);
  const positions = new Map(work.map(({ key }, position) => [key, position]));
  const dueDays = work.map(({ dueDay }) => dueDay ?? Infinity);
  const usualWeight = mean(work.map(({ weight }) => weight ?? 0));
  const weights = work.map(({ weight }) =>
    usualWeight > 0 ? (weight ?? 0) / usualWeight + LEAST_WEIGHT : 1,
  );
  const normsOf = new WeakMap<ClassDay, Norm[]>();
  const calendars = new WeakMap<ClassDay, Calendar>();
  const latest = new Array<Submission | null>(work.length);

  /** Calls `visit` for each row, with `latest` holding what had been handed in before its day. */
  const replay = ({ observation, rows }: Seat, visit: (row: Row) => void) => {
    const submissions = observation.submissions.toSorted((a, b) => a.day - b.day);
    latest.fill(null);
    let next = 0;
    for (const row of rows) {
      for (; next < submissions.length && submissions[next].day < row.of.day; next++) {
        const position = positions.get(submissions[next].assessment);
        if (position !== undefined) latest[position] = submissions[next];
      }
      visit(row);
    }
  };

  const survey = (seats: Seat[], days: ClassDay[]) => {
    const tallies = new Map(days.map((day) => [day, work.map(() => ({ count: 0, marks: [] as number[] }))]));
    for (const seat of seats) {
      replay(seat, ({ of }) => {
        tallies.get(of)?.forEach((tally, position) => {
          const handed = latest[position];
          if (handed) tally.count += 1;
          if (handed?.score != null) tally.marks.push(handed.score);
        });
      });
    }
    for (const [classDay, own] of tallies) {
      const norms = own.map(({ count, marks }, position): Norm => {
        // A penalty can make a mark negative, and all that are in so far may be 0.
        const usual = mean(marks);
        const highest = Math.max(1e-9, maximum(marks.map(Math.abs)));
        const age = Number.isFinite(dueDays[position]) ? classDay.day - dueDays[position] : 0;
        return {
          handed: count / Math.max(1, classDay.starts.size),
          highest,
          mean: usual,
          spread: Math.sqrt(mean(marks.map((mark) => (mark - usual) ** 2))) + LEAST_SPREAD * highest,
          fresh: weights[position] * Math.exp(-Math.max(0, age) / 30),
          near: weights[position] * Math.exp(-Math.abs(age) / 7),
        };
      });
      normsOf.set(classDay, norms);
      calendars.set(classDay, calendarAt(classDay.day, dueDays, weights, norms));
    }
  };

  const writeMarks = (row: Row, norms: Norm[]) => {
    let count = 0;
    let total = 0;
    let lowest = Infinity;
    let fails = 0;
    let weight = 0;
    let weighted = 0;
    let standing = 0;
    let weightedStanding = 0;
    let fresh = 0;
    let freshStanding = 0;
    let lastDay = -Infinity;
    let lastMark = NaN;
    let lastStanding = NaN;
    let earned = 0;
    let expected = 0;
    for (let position = 0; position < work.length; position++) {
      const handed = latest[position];
      const norm = norms[position];
      expected += norm.handed * weights[position];
      if (handed?.score == null) continue;
      const mark = Math.max(0, Math.min(1, handed.score / norm.highest));
      const lead = (handed.score - norm.mean) / norm.spread;
      // Bounded, as a rank is, so that one very low mark does not outweigh the others.
      const bounded = lead / (1 + Math.abs(lead));
      count += 1;
      total += mark;
      lowest = Math.min(lowest, mark);
      if (mark < FAILING_SHARE) fails += 1;
      weight += weights[position];
      weighted += weights[position] * mark;
      standing += bounded;
      weightedStanding += weights[position] * bounded;
      fresh += norm.fresh;
      freshStanding += norm.fresh * Math.max(-FARTHEST_LEAD, Math.min(FARTHEST_LEAD, lead));
      earned += norm.handed * weights[position] * mark;
      if (handed.day < lastDay) continue;
      lastDay = handed.day;
      lastMark = mark;
      lastStanding = bounded;
    }
    row.both('has a mark', Number(count > 0));
    row.both('mean mark', total / count);
    row.both('weighted mark', weighted / weight);
    row.both('lowest mark', count > 0 ? lowest : NaN);
    row.both('latest mark', lastMark);
    row.both('low marks', logged(fails));
    row.both('mean standing', standing / count);
    row.both(STANDING, weightedStanding / weight);
    row.both('latest standing', lastStanding);
    row.both('recent standing', freshStanding / (fresh + 0.2));
    row.both('share earned', earned / expected);
  };

  const writeDeadlines = (row: Row, norms: Norm[], calendar: Calendar) => {
    const { day } = row.of;
    let missed = 0;
    let missedWeight = 0;
    let behind = 0;
    let behindWeight = 0;
    let behindLately = 0;
    let pending = 0;
    let ahead = 0;
    let banked = 0;
    let timed = 0;
    let lateness = 0;
    let late = 0;
    let lastDay = -7;
    let lastLateness = 0;
    for (let position = 0; position < work.length; position++) {
      const handed = latest[position];
      const norm = norms[position];
      if (!handed) {
        const isDue = Number(dueDays[position] < day);
        missed += isDue;
        missedWeight += isDue * weights[position];
        behind += norm.handed ** 2;
        behindWeight += norm.handed ** 2 * weights[position];
        behindLately += norm.handed ** 2 * norm.fresh;
        pending += norm.near;
        continue;
      }
      ahead += 1 - norm.handed;
      if (handed.banked) banked = 1;
      const isTimed = !handed.banked && Number.isFinite(dueDays[position]);
      const delay = isTimed ? handed.day - dueDays[position] : 0;
      const bounded = delay / (4 + Math.abs(delay));
      timed += Number(isTimed);
      lateness += bounded;
      if (delay > 0) late += weights[position];
      if (handed.day < lastDay) continue;
      lastDay = handed.day;
      lastLateness = bounded;
    }
    row.both('missed', logged(missed));
    row.both('share missed', missedWeight / (calendar.dueWeight + 1e-9));
    row.both('behind the class', logged(behind));
    row.both('share behind', behindWeight / (calendar.handedWeight + LEAST_WEIGHT));
    row.both('lately behind', behindLately);
    row.both('ahead of the class', logged(ahead));
    row.both('banked', banked);
    row.both('lateness', lateness / Math.max(1, timed));
    row.both('latest lateness', lastLateness);
    row.both('late work', logged(late));
    row.both('days since handing in', work.length > 0 ? logged(Math.max(0, day - lastDay)) : 0);
    row.asIs('pending', pending);
    row.asIs('share due', calendar.dueShare);
    row.asIs('handed in by the class', calendar.handed);
    row.asIs('days to a deadline', calendar.toNext);
    row.asIs('days since a deadline', calendar.sinceLast);
  };

  const write = (seat: Seat) => {
    replay(seat, (row) => {
      const norms = normsOf.get(row.of) as Norm[];
      writeMarks(row, norms);
      writeDeadlines(row, norms, calendars.get(row.of) as Calendar);
    });
  };
  return { survey, write };
}

type Calendar = ReturnType<typeof calendarAt>;

function calendarAt(day: number, dueDays: number[], weights: number[], norms: Norm[]) {
  const dueWeight = sum(weights.filter((_, position) => dueDays[position] < day));
  const nearest = (gaps: number[]) => logged(Math.min(FARTHEST_DEADLINE, ...gaps.filter((gap) => gap >= 0)));
  return {
    dueWeight,
    dueShare: dueWeight / (sum(weights) || 1),
    handedWeight: sum(norms.map(({ handed }, position) => handed ** 2 * weights[position])),
    handed: logged(sum(norms.map(({ handed }) => handed))),
    toNext: nearest(dueDays.map((due) => due - day)),
    sinceLast: nearest(dueDays.map((due) => day - 1 - due)),
  };
}
