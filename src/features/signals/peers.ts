// How many classmates a learner is tied to, and how those are doing.
import type { Tie } from '../../domain/course.ts';
import type { Lead } from './resources.ts';
import { type ClassDay, logged, Row, type Seat, type SignalGroup } from './row.ts';

export function peerSignals(leads: { marks: Lead; activity: Lead }): SignalGroup {
  /** Ties count both ways. Each is kept under the learner whom it reaches, and names the one who made it. */
  const receivedBy = new WeakMap<ClassDay, Map<string, Tie[]>>();

  const survey = (seats: Seat[], days: ClassDay[]) => {
    const received = new Map<string, Tie[]>();
    for (const day of days) receivedBy.set(day, received);
    for (const { observation } of seats) {
      for (const tie of observation.ties) {
        const reversed = { ...tie, to: observation.learner };
        if (!received.get(tie.to)?.push(reversed)) received.set(tie.to, [reversed]);
      }
    }
  };

  const write = ({ observation: { learner, ties }, rows }: Seat) => {
    if (rows.length === 0) return;
    const received = receivedBy.get(rows[0].of)?.get(learner) ?? [];
    const firstDays = new Map<string, number>();
    for (const { to, day, weight } of ties.concat(received)) {
      if (to !== learner && day !== null && weight > 0)
        firstDays.set(to, Math.min(day, firstDays.get(to) ?? day));
    }
    for (const row of rows) {
      let [count, marks, activity] = [0, 0, 0];
      for (const [peer, day] of firstDays) {
        const start = day < row.of.day ? row.of.starts.get(peer) : undefined;
        if (start === undefined) continue;
        const theirs = new Row(row.of, row.of.values, start);
        count += 1;
        marks += leads.marks(theirs);
        activity += leads.activity(theirs);
      }
      row.inClass('peers', logged(count));
      row.asIs("peers' marks", marks / (count + 1));
      row.asIs("peers' activity", activity / (count + 1));
    }
  };
  return { survey, write };
}
