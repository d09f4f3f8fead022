// How much, how often and how lately a learner has been active, in all and by kind of event.
import { dayOf, SECONDS_PER_DAY } from '../../domain/event-log.ts';
import { logged, type Seat, type SignalGroup } from './row.ts';

/** A day counts for exp(-age / memory). */
const MEMORIES = [3, 7, 21, Infinity];
const MINUTES_MEMORY = 10;
/** A kind that few use must stay a small input: courses differ most in those, and a network would learn the course. */
const KIND_SLACK = 1;
/** Someone who has done nothing has been idle since a week before the start. */
const SILENT_BEFORE_START = 7;

export const RECENT_ACTIVE_DAYS = 'active days, memory 7';

const NAMES = MEMORIES.map((memory) =>
  ['events', 'active days', 'effort'].map((name) => `${name}, memory ${memory}`),
);

function fading(memory: number): (age: number) => number {
  const known = Float64Array.from({ length: 512 }, (_, age) => Math.exp(-age / memory));
  return (age) => (age < known.length ? known[age] : Math.exp(-age / memory));
}

const FADINGS = MEMORIES.map(fading);
const fadeMinutes = fading(MINUTES_MEMORY);

export interface Channels {
  /** The channel of each of the course's kinds. */
  channels: number[];
  isOmitted: boolean[];
}

export function activitySignals({ isOmitted }: Channels): SignalGroup {
  /** For each memory, as of the last active day: events, active days, and the logarithms of each day's events. */
  const sums = new Float64Array(3 * MEMORIES.length);

  const write = ({ observation: { log }, rows }: Seat) => {
    const { time, kind, count, seconds } = log;
    let event = 0;
    let firstDay = NaN;
    let lastDay = NaN;
    let longestGap = 0;
    let early = 0;
    let spent = 0;
    let spentLately = 0;
    sums.fill(0);
    for (const row of rows) {
      const { day } = row.of;
      while (event < time.length && time[event] < day * SECONDS_PER_DAY) {
        const today = dayOf(time[event]);
        let events = 0;
        let spentToday = 0;
        for (const end = (today + 1) * SECONDS_PER_DAY; event < time.length && time[event] < end; event++) {
          if (isOmitted[kind[event]]) continue;
          events += count[event];
          spentToday += seconds[event];
        }
        if (events === 0) continue;
        if (Number.isNaN(firstDay)) firstDay = lastDay = today;
        const gap = today - lastDay;
        const effort = logged(events);
        for (let memory = 0; memory < MEMORIES.length; memory++) {
          const kept = FADINGS[memory](gap);
          sums[3 * memory] = kept * sums[3 * memory] + events;
          sums[3 * memory + 1] = kept * sums[3 * memory + 1] + 1;
          sums[3 * memory + 2] = kept * sums[3 * memory + 2] + effort;
        }
        longestGap = Math.max(longestGap, today - Math.max(0, lastDay), firstDay);
        if (today < 0) early += events;
        spent += spentToday;
        spentLately = fadeMinutes(gap) * spentLately + spentToday;
        lastDay = today;
      }

      const wasActive = !Number.isNaN(lastDay);
      const idle = wasActive ? day - 1 - lastDay : Math.max(0, day + SILENT_BEFORE_START);
      for (let memory = 0; memory < MEMORIES.length; memory++) {
        const kept = FADINGS[memory](idle);
        row.inClass(NAMES[memory][0], logged(kept * sums[3 * memory]));
        row.inClass(NAMES[memory][1], kept * sums[3 * memory + 1]);
        row.inClass(NAMES[memory][2], logged(kept * sums[3 * memory + 2]));
      }
      row.inClass('never active', Number(!wasActive));
      row.both('days idle', logged(idle));
      row.asIs('weeks idle', Math.min(4, idle / 7));
      row.inClass('first day', Math.max(-3, Math.min(3, (wasActive ? firstDay : day) / 10)));
      row.asIs('days from first to last', wasActive ? logged(lastDay - firstDay) : 0);
      row.inClass('longest gap', logged(Math.max(longestGap, idle)));
      row.inClass('events before the start', logged(early));
      row.inClass('effort a day', sums[sums.length - 1] / (1 + sums[sums.length - 2]));
      row.inClass('minutes', logged(spent / 60));
      row.inClass('recent minutes', logged((fadeMinutes(idle) * spentLately) / 60));
    }
  };
  return { write };
}

/** `kinds` names the channels but the last, which takes all other events. */
export function kindSignals(kinds: string[], { channels, isOmitted }: Channels): SignalGroup {
  const names = [...kinds.map((kind) => `"${kind}"`), 'other'].map((kind) => [
    `${kind} events`,
    `${kind} days`,
  ]);
  const [events, activeDays, lastDay] = [0, 1, 2].map(() => new Float64Array(names.length));

  const write = ({ observation: { log }, rows }: Seat) => {
    const { time, kind, count } = log;
    events.fill(0);
    activeDays.fill(0);
    lastDay.fill(-Infinity);
    let event = 0;
    for (const row of rows) {
      for (const end = row.of.day * SECONDS_PER_DAY; event < time.length && time[event] < end; event++) {
        if (isOmitted[kind[event]] || count[event] === 0) continue;
        const channel = channels[kind[event]];
        const today = dayOf(time[event]);
        if (today > lastDay[channel]) activeDays[channel] += 1;
        lastDay[channel] = today;
        events[channel] += count[event];
      }
      for (let channel = 0; channel < names.length; channel++) {
        row.both(names[channel][0], logged(events[channel]), KIND_SLACK);
        row.both(names[channel][1], logged(activeDays[channel]), KIND_SLACK);
      }
    }
  };
  return { write };
}
