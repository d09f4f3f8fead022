export const SECONDS_PER_DAY = 86_400;
export const NO_RESOURCE = -1;

/** One enrollment's events as columns, ordered by time, resource and kind, with no two alike in all three. */
export interface EventLog {
  /** Seconds since the course began. */
  time: Int32Array;
  /** A position in the course's `resources`, or `NO_RESOURCE`. */
  resource: Int32Array;
  /** A position in the course's `kinds`. */
  kind: Int32Array;
  count: Float64Array;
  /** Whole seconds spent, or 0 where the source does not say. */
  seconds: Int32Array;
}

export function allocateLog(length: number): EventLog {
  return {
    time: new Int32Array(length),
    resource: new Int32Array(length),
    kind: new Int32Array(length),
    count: new Float64Array(length),
    seconds: new Int32Array(length),
  };
}

/** A view of the events from position `start` up to `end`. */
export function sliceLog(log: EventLog, start: number, end: number): EventLog {
  return {
    time: log.time.subarray(start, end),
    resource: log.resource.subarray(start, end),
    kind: log.kind.subarray(start, end),
    count: log.count.subarray(start, end),
    seconds: log.seconds.subarray(start, end),
  };
}

export function dayOf(time: number): number {
  return Math.floor(time / SECONDS_PER_DAY);
}

/**
 * Joins two logs, in any order of events. Where both hold an event the larger count stays,
 * so that importing an export twice, or two that overlap, counts nothing twice.
 */
export function mergeLogs(first: EventLog, second: EventLog): EventLog {
  const both = allocateLog(first.time.length + second.time.length);
  for (const column of Object.keys(both) as (keyof EventLog)[]) {
    both[column].set(first[column]);
    both[column].set(second[column], first.time.length);
  }
  const { time, resource, kind } = both;
  const compare = (a: number, b: number) =>
    time[a] - time[b] || resource[a] - resource[b] || kind[a] - kind[b];
  const order = Array.from(time.keys()).sort(compare);

  const merged = allocateLog(order.length);
  let last = -1;
  order.forEach((event, position) => {
    if (position === 0 || compare(order[position - 1], event) !== 0) last += 1;
    merged.time[last] = time[event];
    merged.resource[last] = resource[event];
    merged.kind[last] = kind[event];
    merged.count[last] = Math.max(merged.count[last], both.count[event]);
    merged.seconds[last] = Math.max(merged.seconds[last], both.seconds[event]);
  });
  return sliceLog(merged, 0, last + 1);
}

/** How one learner used one resource over a whole course. */
export interface ResourceUse {
  resource: number;
  events: number;
  seconds: number;
  firstDay: number;
  lastDay: number;
}

export function resourceUses(log: EventLog): ResourceUse[] {
  const uses = new Map<number, ResourceUse>();
  log.resource.forEach((resource, event) => {
    if (resource === NO_RESOURCE) return;
    const day = dayOf(log.time[event]);
    let use = uses.get(resource);
    if (!use) uses.set(resource, (use = { resource, events: 0, seconds: 0, firstDay: day, lastDay: day }));
    use.events += log.count[event];
    use.seconds += log.seconds[event];
    use.lastDay = day;
  });
  return [...uses.values()];
}
