import { dayOf, type EventLog } from '../../domain/event-log.ts';
import { firstWhere } from '../../domain/first-where.ts';

/** On which days a learner was active, and how much. */
export class Rhythm {
  /** Ascending. */
  readonly days: number[] = [];
  /** The events before each of `days`, and then all. */
  private readonly totals = [0];

  constructor(readonly log: EventLog) {
    log.count.forEach((count, event) => {
      if (count === 0) return;
      const day = dayOf(log.time[event]);
      if (day !== this.days.at(-1)) this.totals.push(this.totals[this.days.push(day) - 1]);
      this.totals[this.days.length] += count;
    });
  }

  /** From the start of one day to the start of another. */
  within(from: number, to: number): { days: number; events: number } {
    const [start, end] = [from, to].map((bound) => firstWhere(this.days, (day) => day >= bound));
    return { days: end - start, events: this.totals[end] - this.totals[start] };
  }

  /** Whole days without an event before `day`. For someone who never came, since the course began. */
  idleAt(day: number): number {
    const last = this.days.at(-1);
    return last === undefined ? Math.max(0, day) : day - 1 - last;
  }
}
