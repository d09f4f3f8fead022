// The signals of a whole class at several days, from one pass over each log.
import { Moments } from '../../numeric/moments.ts';
import { channelLookup } from '../daily-activity.ts';
import type { CourseOutline, Observation } from '../observation.ts';
import { activitySignals, kindSignals, RECENT_ACTIVE_DAYS } from './activity.ts';
import { calendarSignals, historySignals } from './background.ts';
import { courseworkSignals, STANDING } from './coursework.ts';
import { peerSignals } from './peers.ts';
import { resourceSignals } from './resources.ts';
import { ClassDay, Row, type Seat, type Signal, type SignalGroup } from './row.ts';

export const SUBJECTS = ['kinds', 'coursework', 'history', 'resources', 'peers'] as const;
export type Subject = (typeof SUBJECTS)[number];

export interface SignalChoice {
  /** The kinds of event that get signals of their own. */
  kinds: string[];
  /** Kinds of event that count for nothing. */
  omit: string[];
  without: Subject[];
}

export class ClassSignals {
  /** In the order of a row. It is the same for every course. */
  readonly signals: Signal[] = [];
  private readonly groups: SignalGroup[];
  /** How many signals there are once each group is written. */
  private readonly ends: number[];
  private readonly kept = new Map<number, ClassDay>();

  constructor(anyone: Observation, choice: SignalChoice) {
    const leadIn = (name: string) => {
      let column = -1;
      return ({ of, values, start }: Row) => {
        if (column < 0) column = this.signals.findIndex((signal) => signal.name === name);
        return (values[start + column] - of.means[column]) / of.deviations[column] || 0;
      };
    };
    this.groups = groupsOf(anyone.course, choice, leadIn);
    const nobody = new ClassDay(anyone.day);
    const seat = { observation: anyone, rows: [new Row(nobody, nobody.values, 0, this.signals)] };
    this.ends = this.groups.map((group) => {
      group.survey?.([], [nobody]);
      group.write(seat);
      return this.signals.length;
    });
  }

  /** The class at each of `days`, which are ascending and none after the day of `latest`. */
  at(latest: Observation, days: number[], { keep }: { keep: boolean }): ClassDay[] {
    const missing = days.filter((day) => !this.kept.has(day)).map((day) => new ClassDay(day));
    if (missing.length > 0) this.fill(latest, missing);
    const found = new Map(missing.map((classDay) => [classDay.day, classDay]));
    if (keep) for (const [day, classDay] of found) this.kept.set(day, classDay);
    return days.map((day) => (found.get(day) ?? this.kept.get(day)) as ClassDay);
  }

  /** The signals of someone who stands outside the class, such as a made-up copy of a learner. */
  ofOutsider(observation: Observation, classDay: ClassDay): Float32Array {
    const values = new Float32Array(this.signals.length);
    const seat = { observation, rows: [new Row(classDay, values, 0)] };
    for (const group of this.groups) group.write(seat);
    return values;
  }

  private fill(latest: Observation, days: ClassDay[]): void {
    const width = this.signals.length;
    const members = latest.roll();
    for (const classDay of days) {
      const { day, starts } = classDay;
      for (const { observation, first, last } of members)
        if (first <= day && day <= last) starts.set(observation.learner, starts.size * width);
      classDay.values = new Float32Array(starts.size * width);
      classDay.means = new Float32Array(width);
      classDay.deviations = new Float32Array(width);
    }
    const filled = days.map(() => 0);
    const seats = members.map(({ observation, first, last }): Seat => {
      const rows: Row[] = [];
      days.forEach((classDay, index) => {
        if (first <= classDay.day && classDay.day <= last)
          rows.push(new Row(classDay, classDay.values, width * filled[index]++));
      });
      return { observation, rows };
    });
    this.groups.forEach((group, index) => {
      group.survey?.(seats, days);
      for (const seat of seats) group.write(seat);
      for (const classDay of days)
        measure(classDay, this.signals, index > 0 ? this.ends[index - 1] : 0, this.ends[index]);
    });
  }
}

function groupsOf(
  course: CourseOutline,
  { kinds, omit, without }: SignalChoice,
  leadIn: (signal: string) => (row: Row) => number,
): SignalGroup[] {
  const channels = channelLookup('kind', kinds, omit)(course);
  const leads = { marks: leadIn(STANDING), activity: leadIn(RECENT_ACTIVE_DAYS) };
  const optional: Record<Subject, SignalGroup> = {
    kinds: kindSignals(kinds, channels),
    coursework: courseworkSignals(course),
    history: historySignals,
    resources: resourceSignals(course, channels.isOmitted, leads),
    peers: peerSignals(leads),
  };
  return [
    calendarSignals,
    activitySignals(channels),
    ...SUBJECTS.filter((subject) => !without.includes(subject)).map((subject) => optional[subject]),
  ];
}

/** The mean and deviation of some columns, among those whose value is known. */
function measure({ values, means, deviations }: ClassDay, signals: Signal[], from: number, to: number): void {
  const moments = new Moments(to - from);
  for (let start = from; start < values.length; start += signals.length) moments.add(values, start);
  for (let column = from; column < to; column++) {
    const { mean, deviation } = moments.scaleOf(column - from);
    means[column] = mean;
    deviations[column] = Math.hypot(deviation, signals[column].slack);
  }
}
