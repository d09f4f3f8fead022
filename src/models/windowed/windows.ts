// A learner's last days as a matrix of days by event types, and beside it their whole course so far.
import { dayOf, SECONDS_PER_DAY } from '../../domain/event-log.ts';
import { channelLookup } from '../../features/daily-activity.ts';
import type { Observation } from '../../features/observation.ts';
import type { Preparation } from './preparation.ts';

/** A longer gap between two events is a break. */
const LONGEST_GAP_SECONDS = 30 * 60;
/** In the context a day counts for exp(-age / memory), for each of these memories. */
export const MEMORIES = [3, 10, Infinity];
/** The day, the resources used, the days since the last event and since the first, and the days between those two. */
const CLOCK_WIDTH = 5;

export interface WindowShape {
  /** In days. */
  window: number;
  /** How many days add up to one step. By default, 1. */
  stepDays?: number;
  omit: string[];
  /** Whether counts stay as they are. By default they become logarithms. */
  isRaw?: boolean;
}

export interface Window {
  /** Steps × channels, the latest last. The channels are the event types, then all others, then the active minutes. */
  days: Float32Array;
  /**
   * For each memory and channel, and for all events together: the amount, and the days with any. Then the clock. All
   * these are mapped as the days are. Last, and not mapped: whether each channel was ever used, and two of the clock again.
   */
  context: Float32Array;
}

export function channelCountOf({ channels, hasActiveTime }: Preparation): number {
  return channels.length + 1 + Number(hasActiveTime);
}

export function stepCountOf({ window, stepDays = 1 }: WindowShape): number {
  return Math.ceil(window / stepDays);
}

export function logMap(counts: Float32Array): void {
  for (let index = 0; index < counts.length; index++)
    if (counts[index] > 0) counts[index] = Math.log1p(counts[index]);
}

export function contextWidthOf(preparation: Preparation): number {
  return (2 * MEMORIES.length + 1) * (channelCountOf(preparation) + 1) + CLOCK_WIDTH + 2;
}

/** Returns what reads the window before a day. Each call overwrites the last one's result. */
export function windowReader(preparation: Preparation, shape: WindowShape) {
  const { window, stepDays = 1, omit, isRaw } = shape;
  const [steps, width] = [stepCountOf(shape), channelCountOf(preparation)];
  // Batch norm would blow up a channel that training never saw in use, so a new kind then counts only in the totals.
  const taughtChannels = preparation.kinds.filter((kind) => !omit.includes(kind)).length;
  const lookUp = channelLookup('kind', preparation.channels, omit);
  const [days, context] = [new Float32Array(steps * width), new Float32Array(contextWidthOf(preparation))];
  const clockStart = 2 * MEMORIES.length * (width + 1);
  const [mapped, plain] = [
    context.subarray(0, clockStart + CLOCK_WIDTH),
    context.subarray(clockStart + CLOCK_WIDTH),
  ];
  /** The channels of the day that is being read, and then all of its events. */
  const today = new Float32Array(width + 1);
  const resources = new Set<number>();

  const closeDay = (age: number) => {
    for (let memory = 0; memory < MEMORIES.length; memory++) {
      const weight = Math.exp(-age / MEMORIES[memory]);
      for (let channel = 0, at = 2 * memory * (width + 1); channel <= width; channel++, at += 2) {
        if (today[channel] === 0) continue;
        context[at] += weight * today[channel];
        context[at + 1] += weight;
        plain[channel] = 1;
      }
    }
    if (age < window)
      for (let channel = 0; channel < width; channel++)
        days[(steps - 1 - Math.floor(age / stepDays)) * width + channel] += today[channel];
    today.fill(0);
  };

  return ({ course, log }: Observation, day: number): Window => {
    const { channels, isOmitted } = lookUp(course);
    days.fill(0);
    context.fill(0);
    resources.clear();
    let [firstDay, lastDay, busyUntil, lastTime] = [Infinity, -Infinity, -Infinity, -Infinity];
    for (let event = 0; event < log.time.length && log.time[event] < day * SECONDS_PER_DAY; event++) {
      if (isOmitted[log.kind[event]] || log.count[event] === 0) continue;
      const time = log.time[event];
      if (dayOf(time) > lastDay && firstDay < day) closeDay(day - 1 - lastDay);
      lastDay = dayOf(time);
      firstDay = Math.min(firstDay, lastDay);
      const channel = channels[log.kind[event]];
      if (channel < taughtChannels) today[channel] += log.count[event];
      today[width] += log.count[event];
      if (log.resource[event] >= 0) resources.add(log.resource[event]);
      if (!preparation.hasActiveTime) continue;
      // The gap since the last event and the time spent on this one, less what was counted already.
      const from = time - lastTime < LONGEST_GAP_SECONDS ? busyUntil : Math.max(time, busyUntil);
      busyUntil = Math.max(busyUntil, time + log.seconds[event]);
      today[width - 1] += (busyUntil - from) / 60;
      lastTime = time;
    }
    const [elapsed, wasActive] = [Math.max(0, day), firstDay < day];
    if (wasActive) closeDay(day - 1 - lastDay);
    const [idle, tenure, reach] = wasActive
      ? [day - 1 - lastDay, day - firstDay, 1 + lastDay - firstDay]
      : [elapsed, 0, 0];
    context.set([elapsed, resources.size, idle, tenure, reach], clockStart);
    plain.set([Math.min(window, idle), Math.min(window, tenure)], width + 1);
    if (!isRaw) for (const counts of [days, mapped]) logMap(counts);
    return { days, context };
  };
}
