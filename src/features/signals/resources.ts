// Which resources a learner has used. Their keys change from run to run, so a resource is known by its users: how
// many of the class they are, and how they are doing. That is one round of messages from learners to resources and back.
import { dayOf, SECONDS_PER_DAY } from '../../domain/event-log.ts';
import type { CourseOutline } from '../observation.ts';
import { type ClassDay, logged, type Row, type Seat, type SignalGroup } from './row.ts';

const RECENT_DAYS = 14;
/** A resource with few users is taken to have this many more, all average. */
const PRIOR_USERS = 10;

/** How far a learner stands above the class in one signal, in deviations. */
export type Lead = (row: Row) => number;

/** For each resource: the share of the class that used it, ever and lately, and its users' mean leads. */
const [REACH, RECENT_REACH, MARKS, ACTIVITY, FIELDS] = [0, 1, 2, 3, 4];

interface Norms {
  resources: Float64Array;
  /** What a learner who had used everything would have. */
  totals: { all: number; core: number; recent: number };
}

export function resourceSignals(
  course: CourseOutline,
  isOmitted: boolean[],
  leads: { marks: Lead; activity: Lead },
): SignalGroup {
  const normsOf = new WeakMap<ClassDay, Norms>();
  const [used, firstDay, lastDay] = [0, 1, 2].map(() => new Int32Array(course.resources.length));
  const isUsed = new Uint8Array(course.resources.length);

  /** Calls `visit` for each row, with how many of `used` had been used before its day. */
  const replay = ({ observation: { log }, rows }: Seat, visit: (row: Row, usedCount: number) => void) => {
    const { time, resource, kind, count } = log;
    let event = 0;
    let usedCount = 0;
    for (const row of rows) {
      for (const end = row.of.day * SECONDS_PER_DAY; event < time.length && time[event] < end; event++) {
        const own = resource[event];
        if (own < 0 || isOmitted[kind[event]] || count[event] === 0) continue;
        lastDay[own] = dayOf(time[event]);
        if (isUsed[own]) continue;
        isUsed[own] = 1;
        used[usedCount++] = own;
        firstDay[own] = lastDay[own];
      }
      visit(row, usedCount);
    }
    for (let index = 0; index < usedCount; index++) isUsed[used[index]] = 0;
  };

  const survey = (seats: Seat[], days: ClassDay[]) => {
    for (const day of days) {
      const resources = new Float64Array(FIELDS * course.resources.length);
      normsOf.set(day, { resources, totals: { all: 0, core: 0, recent: 0 } });
    }
    const tally = (row: Row, usedCount: number) => {
      const { resources } = normsOf.get(row.of) as Norms;
      const since = row.of.day - RECENT_DAYS;
      const marks = leads.marks(row);
      const activity = leads.activity(row);
      for (let index = 0; index < usedCount; index++) {
        const at = FIELDS * used[index];
        resources[at + REACH] += 1;
        resources[at + MARKS] += marks;
        resources[at + ACTIVITY] += activity;
        if (lastDay[used[index]] >= since) resources[at + RECENT_REACH] += 1;
      }
    };
    for (const seat of seats) replay(seat, tally);
    for (const day of days) {
      const { resources, totals } = normsOf.get(day) as Norms;
      for (let at = 0; at < resources.length; at += FIELDS) {
        for (const lead of [MARKS, ACTIVITY]) resources[at + lead] /= resources[at + REACH] + PRIOR_USERS;
        for (const reach of [REACH, RECENT_REACH]) resources[at + reach] /= Math.max(1, day.starts.size);
        totals.all += resources[at + REACH];
        totals.core += resources[at + REACH] ** 3;
        totals.recent += resources[at + RECENT_REACH];
      }
    }
  };

  const writeRow = (row: Row, usedCount: number) => {
    const { resources, totals } = normsOf.get(row.of) as Norms;
    const since = row.of.day - RECENT_DAYS;
    let all = 0;
    let core = 0;
    let rare = 0;
    let marks = 0;
    let activity = 0;
    let recentCount = 0;
    let newCount = 0;
    let recent = 0;
    let recentMarks = 0;
    let recentActivity = 0;
    for (let index = 0; index < usedCount; index++) {
      const at = FIELDS * used[index];
      const reach = resources[at + REACH];
      const rarity = (1 - reach) * (1 - reach);
      all += reach;
      core += reach * reach * reach;
      rare += rarity * rarity;
      marks += resources[at + MARKS];
      activity += resources[at + ACTIVITY];
      if (lastDay[used[index]] < since) continue;
      recentCount += 1;
      if (firstDay[used[index]] >= since) newCount += 1;
      recent += resources[at + RECENT_REACH];
      recentMarks += resources[at + MARKS];
      recentActivity += resources[at + ACTIVITY];
    }
    row.inClass('resources', logged(usedCount));
    row.inClass('recent resources', logged(recentCount));
    row.inClass('new resources', logged(newCount));
    row.inClass('rare resources', logged(rare));
    row.inClass('coverage', all / (totals.all || 1));
    row.inClass('core coverage', core / (totals.core || 1));
    row.inClass('recent coverage', recent / (totals.recent || 1));
    // These means are of hundredths of a deviation.
    row.inClass("users' marks", (10 * marks) / (usedCount + 5));
    row.inClass("users' activity", (10 * activity) / (usedCount + 5));
    row.inClass("recent users' marks", (10 * recentMarks) / (recentCount + 5));
    row.inClass("recent users' activity", (10 * recentActivity) / (recentCount + 5));
  };
  return { survey, write: (seat) => replay(seat, writeRow) };
}
