import { compareKeys } from '../domain/course.ts';
import { dayOf } from '../domain/event-log.ts';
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
    for (const position of new Set(log[grain])) {
      if (position < 0) continue;
      const name = grain === 'kind' ? course.kinds[position] : course.resources[position].key;
      reach.set(name, (reach.get(name) ?? 0) + 1);
    }
  }
  return [...reach]
    .sort(([a, reachOfA], [b, reachOfB]) => reachOfB - reachOfA || compareKeys(a, b))
    .map(([name]) => name);
}

/**
 * Returns what sums an observation's events by day. Each of `names` is a channel, and one more channel,
 * the last, takes whatever else was done. Events of an `omitted` kind count for nothing.
 */
export function dailyCounter(grain: Grain, names: string[], omitted: string[]) {
  const other = names.length;
  const lookups = new WeakMap<CourseOutline, { channels: number[]; isOmitted: boolean[] }>();
  const positions = new Int32Array(other + 1);

  return ({ course, log }: Observation): DailyActivity => {
    const lookup = lookups.get(course) ?? {
      channels: namesOf(course, grain).map((name) => (names.includes(name) ? names.indexOf(name) : other)),
      isOmitted: course.kinds.map((kind) => omitted.includes(kind)),
    };
    lookups.set(course, lookup);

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
