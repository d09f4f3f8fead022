import { groupBy } from './group-by.ts';

export const SECONDS_PER_DAY = 86_400;
export const NO_RESOURCE = -1;
/** Spans are in tenths of a second. */
export const SPAN_UNITS_PER_SECOND = 10;

/**
 * One enrollment's events as columns, ordered by time, resource, kind, span and id, with no two alike in all five.
 * Logs share columns, so only whoever allocates one may write to it.
 */
export interface EventLog {
  /** Seconds since the course began. */
  time: Int32Array;
  /** A position in the course's `resources`, or `NO_RESOURCE`. */
  resource: Int32Array;
  /** A position in the course's `kinds`. */
  kind: Int32Array;
  /** 0 in a row that only adds a span to the event of its time. */
  count: Float64Array;
  /** Whole seconds spent, or 0 where the source does not say. */
  seconds: Int32Array;
  /** The part of a video that was played, in tenths of a second. Both are 0 where the source does not say. */
  spanStart: Int32Array;
  spanEnd: Int32Array;
  /** 53 bits of a hash of the source's id for the event, or 0 where it has none. */
  id: Float64Array;
}

const NOTHING = new Int32Array(0);

const EMPTY_LOG: EventLog = {
  time: NOTHING,
  resource: NOTHING,
  kind: NOTHING,
  count: new Float64Array(0),
  seconds: NOTHING,
  spanStart: NOTHING,
  spanEnd: NOTHING,
  id: new Float64Array(0),
};

let sharedZeros = new ArrayBuffer(0);

function zeros(length: number): ArrayBuffer {
  const bytes = length * Float64Array.BYTES_PER_ELEMENT;
  if (bytes > sharedZeros.byteLength) sharedZeros = new ArrayBuffer(2 * bytes);
  return sharedZeros;
}

/** A column that the log is said to lack is a view of shared zeros, and must not be written to. */
export function allocateLog(
  length: number,
  { hasSeconds = true, hasSpans = true, hasIds = true } = {},
): EventLog {
  if (length === 0) return EMPTY_LOG;
  const absent = hasSeconds && hasSpans ? NOTHING : new Int32Array(zeros(length), 0, length);
  return {
    time: new Int32Array(length),
    resource: new Int32Array(length),
    kind: new Int32Array(length),
    count: new Float64Array(length),
    seconds: hasSeconds ? new Int32Array(length) : absent,
    spanStart: hasSpans ? new Int32Array(length) : absent,
    spanEnd: hasSpans ? new Int32Array(length) : absent,
    id: hasIds ? new Float64Array(length) : new Float64Array(zeros(length), 0, length),
  };
}

/** A view of the events from position `start` up to `end`. */
export function sliceLog(log: EventLog, start: number, end: number): EventLog {
  if (start === end) return EMPTY_LOG;
  return {
    time: log.time.subarray(start, end),
    resource: log.resource.subarray(start, end),
    kind: log.kind.subarray(start, end),
    count: log.count.subarray(start, end),
    seconds: log.seconds.subarray(start, end),
    spanStart: log.spanStart.subarray(start, end),
    spanEnd: log.spanEnd.subarray(start, end),
    id: log.id.subarray(start, end),
  };
}

/** Events without an id always stay. */
export function withoutIds(log: EventLog, ids: ReadonlySet<number>): EventLog {
  const goes = (id: number) => id !== 0 && ids.has(id);
  if (!log.id.some(goes)) return log;
  const kept = [...log.id.keys()].filter((event) => !goes(log.id[event]));
  const rest = allocateLog(kept.length);
  for (const column of Object.keys(rest) as (keyof EventLog)[])
    rest[column].set(kept.map((event) => log[column][event]));
  return rest;
}

export function dayOf(time: number): number {
  return Math.floor(time / SECONDS_PER_DAY);
}

/**
 * Joins two logs, in any order of events. Where both hold an event with an id the first's stays, and otherwise the
 * larger count, so that importing an export twice, or two that overlap, counts nothing twice.
 */
export function mergeLogs(first: EventLog, other: EventLog): EventLog {
  const second = withoutIds(other, new Set(first.id));
  const both = allocateLog(first.time.length + second.time.length);
  for (const column of Object.keys(both) as (keyof EventLog)[]) {
    both[column].set(first[column]);
    both[column].set(second[column], first.time.length);
  }
  const { time, resource, kind, spanStart, spanEnd, id } = both;
  const compare = (a: number, b: number) =>
    time[a] - time[b] ||
    resource[a] - resource[b] ||
    kind[a] - kind[b] ||
    spanStart[a] - spanStart[b] ||
    spanEnd[a] - spanEnd[b] ||
    id[a] - id[b];
  const order = Array.from(time.keys()).sort(compare);

  const merged = allocateLog(order.length);
  let last = -1;
  order.forEach((event, position) => {
    if (position === 0 || compare(order[position - 1], event) !== 0) last += 1;
    merged.time[last] = time[event];
    merged.resource[last] = resource[event];
    merged.kind[last] = kind[event];
    merged.spanStart[last] = spanStart[event];
    merged.spanEnd[last] = spanEnd[event];
    merged.id[last] = id[event];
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
  /** The seconds of the video that were played at least once. Null without spans. */
  covered: number | null;
  firstDay: number;
  lastDay: number;
}

export function resourceUses(log: EventLog): ResourceUse[] {
  const uses = new Map<number, ResourceUse>();
  const spanned: number[] = [];
  log.resource.forEach((resource, event) => {
    if (resource === NO_RESOURCE) return;
    const day = dayOf(log.time[event]);
    let use = uses.get(resource);
    if (!use)
      uses.set(
        resource,
        (use = { resource, events: 0, seconds: 0, covered: null, firstDay: day, lastDay: day }),
      );
    use.events += log.count[event];
    use.seconds += log.seconds[event];
    use.lastDay = day;
    if (log.spanEnd[event] > log.spanStart[event]) spanned.push(event);
  });
  const spans = groupBy(spanned, (event) => log.resource[event]);
  for (const use of uses.values()) {
    const events = spans.get(use.resource);
    if (events) use.covered = secondsCovered(log, events);
  }
  return [...uses.values()];
}

function secondsCovered({ spanStart, spanEnd }: EventLog, events: number[]): number {
  let [covered, reached] = [0, 0];
  for (const event of events.toSorted((a, b) => spanStart[a] - spanStart[b])) {
    covered += Math.max(0, spanEnd[event] - Math.max(reached, spanStart[event]));
    reached = Math.max(reached, spanEnd[event]);
  }
  return covered / SPAN_UNITS_PER_SECOND;
}
