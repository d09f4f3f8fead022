// What a learner did on the days when they were active.
import type { EventLog } from '../../domain/event-log.ts';
import { countOf } from '../../domain/wording.ts';
import { rankByReach } from '../../features/daily-activity.ts';
import { median } from '../../numeric/statistics.ts';
import { againstMedian, differsNotably, type Factors, mostTypical } from './factor.ts';
import { withKindOf } from './made-up-logs.ts';
import { Rhythm } from './rhythm.ts';

/** Each costs a copy of every learner's log, so only those that most of the class used are tried. */
const MAIN_KINDS = 8;

export const kindFactors: Factors = (classmates) => {
  const [{ course }] = classmates;
  const used = rankByReach(classmates, 'kind');
  // The only kind is all activity, which has factors of its own.
  if (used.length < 2) return () => [];
  const members = classmates.map(({ log }) => ({ log, events: eventsByKind(log, course.kinds.length) }));
  const kinds = used.slice(0, MAIN_KINDS).map((name) => {
    const kind = course.kinds.indexOf(name);
    const typical = median(members.map(({ events }) => events[kind]));
    const [lender] = mostTypical(members, [{ of: ({ events }) => events[kind], typical }]);
    return { name, kind, typical, lender };
  });

  return ({ log }) => {
    const [{ days }, events] = [new Rhythm(log), eventsByKind(log, course.kinds.length)];
    if (days.length === 0) return [];
    return kinds
      .filter(({ kind, typical }) => differsNotably(events[kind], typical))
      .map(({ name, kind, typical, lender }) => {
        const value = events[kind];
        const opening = value === 0 ? `No ${name} events` : countOf(value, `${name} event`);
        return {
          factor: `activity:${name}`,
          statements: [againstMedian(opening, { value, typical, unit: 'events', adverse: 'low' })],
          changes: () => [{ log: withKindOf(log, lender.log, kind, days) }],
        };
      });
  };
};

function eventsByKind(log: EventLog, kindCount: number): Float64Array {
  const events = new Float64Array(kindCount);
  log.kind.forEach((kind, event) => (events[kind] += log.count[event]));
  return events;
}
