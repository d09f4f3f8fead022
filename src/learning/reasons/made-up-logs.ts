import { allocateLog, dayOf, type EventLog, SECONDS_PER_DAY, sliceLog } from '../../domain/event-log.ts';
import { firstWhere } from '../../domain/first-where.ts';

const COLUMNS = Object.keys(allocateLog(0)) as (keyof EventLog)[];

/** The events of `before` up to the start of `day`, and those of `after` from then on. */
export function spliceLogs(before: EventLog, day: number, after: EventLog): EventLog {
  const startOf = ({ time }: EventLog) => firstWhere(time, (second) => second >= day * SECONDS_PER_DAY);
  const [head, tail] = [
    sliceLog(before, 0, startOf(before)),
    sliceLog(after, startOf(after), after.time.length),
  ];
  const spliced = allocateLog(head.time.length + tail.time.length);
  for (const column of COLUMNS) {
    spliced[column].set(head[column]);
    spliced[column].set(tail[column], head.time.length);
  }
  return spliced;
}

/**
 * `own`, with the lender's events of one kind in place of its own. Each moves to the nearest of `activeDays`, so that
 * what the learner did changes, and not when: otherwise any kind would take the credit for ending a silence.
 */
export function withKindOf(own: EventLog, lender: EventLog, kind: number, activeDays: number[]): EventLog {
  const events: { log: EventLog; event: number; time: number }[] = [];
  own.time.forEach((time, event) => own.kind[event] !== kind && events.push({ log: own, event, time }));
  lender.time.forEach((time, event) => {
    if (lender.kind[event] !== kind) return;
    const day = dayOf(time);
    events.push({ log: lender, event, time: time + (nearest(activeDays, day) - day) * SECONDS_PER_DAY });
  });
  const compare = (a: (typeof events)[number], b: (typeof events)[number]) =>
    a.time - b.time ||
    a.log.resource[a.event] - b.log.resource[b.event] ||
    a.log.kind[a.event] - b.log.kind[b.event] ||
    a.log.spanStart[a.event] - b.log.spanStart[b.event] ||
    a.log.spanEnd[a.event] - b.log.spanEnd[b.event];
  events.sort(compare);

  const mixed = allocateLog(events.length);
  let last = -1;
  events.forEach(({ log, event, time }, position) => {
    // Events of several days may have moved onto one, and then add up.
    if (position === 0 || compare(events[position - 1], events[position]) !== 0) last += 1;
    mixed.time[last] = time;
    mixed.resource[last] = log.resource[event];
    mixed.kind[last] = log.kind[event];
    mixed.spanStart[last] = log.spanStart[event];
    mixed.spanEnd[last] = log.spanEnd[event];
    mixed.count[last] += log.count[event];
    mixed.seconds[last] += log.seconds[event];
  });
  return sliceLog(mixed, 0, last + 1);
}

function nearest(sorted: number[], wanted: number): number {
  const next = firstWhere(sorted, (value) => value >= wanted);
  if (next === 0) return sorted[0];
  return next === sorted.length || wanted - sorted[next - 1] <= sorted[next] - wanted
    ? sorted[next - 1]
    : sorted[next];
}
