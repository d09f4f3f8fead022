import { compareKeys } from '../domain/course.ts';
import { UserError } from '../domain/errors.ts';
import { dayOf } from '../domain/event-log.ts';
import { listOf } from '../domain/wording.ts';
import type { CourseOutline, Observation } from './observation.ts';

/** What activity is counted by. */
export type Grain = 'kind' | 'resource';

/** Events summed by day and channel, in order of day. */
export interface DailyActivity {
  day: Int16Array;
  channel: Int16Array;
  count: Float32Array;
}

export function namesOf(course: CourseOutline, grain: Grain): string[] {
  return grain === 'kind' ? course.kinds : course.resources.map(({ key }) => key);
}

/** The kinds or resources in use, from the one that most learners used to the one that fewest did. */
export function rankByReach(observations: Observation[], grain: Grain): string[] {
  const reach = new Map<string, number>();
  for (const { course, log } of observations) {
    const isCounted = new Uint8Array(grain === 'kind' ? course.kinds.length : course.resources.length);
    for (const position of log[grain]) {
      if (position < 0 || isCounted[position]) continue;
      isCounted[position] = 1;
      const name = grain === 'kind' ? course.kinds[position] : course.resources[position].key;
      reach.set(name, (reach.get(name) ?? 0) + 1);
    }
  }
  return [...reach]
    .sort(([a, reachOfA], [b, reachOfB]) => reachOfB - reachOfA || compareKeys(a, b))
    .map(([name]) => name);
}

export function requireKnownKinds(omitted: string[], kinds: string[]): void {
  const unknown = omitted.filter((kind) => !kinds.includes(kind));
  if (kinds.length === 0 || unknown.length === 0) return;
  throw new UserError(
    'BAD_USER_INPUT',
    `Cannot omit ${listOf(unknown)}: the training data's activity types are ${listOf(kinds, 40)}.`,
  );
}

/** At the other days, every event of the learner is of a type that training never saw, and they would look idle. */
export function readableDaysOf({ course, log }: Observation, days: number[], knownKinds: string[]): number[] {
  if (!course.kinds.some((kind) => knownKinds.includes(kind))) return [];
  if (log.time.length === 0) return days;
  const firstKnown = log.kind.findIndex((kind) => knownKinds.includes(course.kinds[kind]));
  const readableAfter = firstKnown < 0 ? Infinity : dayOf(log.time[firstKnown]);
  return days.filter((day) => day <= dayOf(log.time[0]) || day > readableAfter);
}

/**
 * Returns what gives the channel of each of a course's kinds or resources. Each of `names` is a channel, and one more,
 * the last, takes whatever else was done. Events of an `omitted` kind count for nothing.
 */
export function channelLookup(grain: Grain, names: string[], omitted: string[]) {
  const lookups = new WeakMap<CourseOutline, { channels: number[]; isOmitted: boolean[] }>();
  return (course: CourseOutline) => {
    const lookup = lookups.get(course) ?? {
      channels: namesOf(course, grain).map((name) =>
        names.includes(name) ? names.indexOf(name) : names.length,
      ),
      isOmitted: course.kinds.map((kind) => omitted.includes(kind)),
    };
    lookups.set(course, lookup);
    return lookup;
  };
}

/** Returns what sums an observation's events by day, in the channels of `channelLookup`. */
export function dailyCounter(grain: Grain, names: string[], omitted: string[]) {
  const [other, lookUp] = [names.length, channelLookup(grain, names, omitted)];
  const positions = new Int32Array(other + 1);

  return ({ course, log }: Observation): DailyActivity => {
    const lookup = lookUp(course);
    const activity: Record<keyof DailyActivity, number[]> = { day: [], channel: [], count: [] };
    const subjects = log[grain];
    positions.fill(-1);
    for (let event = 0; event < log.time.length; event++) {
      if (lookup.isOmitted[log.kind[event]] || log.count[event] === 0) continue;
      const day = dayOf(log.time[event]);
      const channel = subjects[event] < 0 ? other : lookup.channels[subjects[event]];
      if (positions[channel] < 0 || activity.day[positions[channel]] !== day) {
        positions[channel] = activity.day.push(day) - 1;
        activity.channel.push(channel);
        activity.count.push(0);
      }
      activity.count[positions[channel]] += log.count[event];
    }
    // Typed arrays, which the garbage collector need not walk: training keeps millions of these entries.
    return {
      day: new Int16Array(activity.day),
      channel: new Int16Array(activity.channel),
      count: new Float32Array(activity.count),
    };
  };
}
