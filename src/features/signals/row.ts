import type { Observation } from '../observation.ts';

/** A signal is read against the learner's class at the same day, as it is, or in both ways. */
export interface Signal {
  name: string;
  inClass: boolean;
  asIs: boolean;
  /** Added to its deviation, so that a small difference among near equals does not look large. */
  slack: number;
}

/** Signals span a few units. */
const USUAL_SLACK = 0.05;

/** One course at one day, and the signals of everyone who was then enrolled. */
export class ClassDay {
  /** Where each learner's signals begin in `values`. */
  readonly starts = new Map<string, number>();
  values = new Float32Array(0);
  means = new Float32Array(0);
  deviations = new Float32Array(0);

  constructor(readonly day: number) {}
}

/**
 * One learner's signals at one day, written from left to right. NaN is unknown. A signal is named where it is
 * computed, so the two cannot drift apart: a row with `signals` collects the names.
 */
export class Row {
  private next: number;

  constructor(
    readonly of: ClassDay,
    readonly values: Float32Array,
    readonly start: number,
    private readonly signals: Signal[] | null = null,
  ) {
    this.next = start;
  }

  inClass(name: string, value: number): void {
    this.signals?.push({ name, inClass: true, asIs: false, slack: USUAL_SLACK });
    this.values[this.next++] = value;
  }

  asIs(name: string, value: number): void {
    this.signals?.push({ name, inClass: false, asIs: true, slack: USUAL_SLACK });
    this.values[this.next++] = value;
  }

  both(name: string, value: number, slack = USUAL_SLACK): void {
    this.signals?.push({ name, inClass: true, asIs: true, slack });
    this.values[this.next++] = value;
  }
}

/** A learner, and their row for each day at which they were enrolled, earliest first. */
export interface Seat {
  observation: Observation;
  rows: Row[];
}

/** Signals of one subject. An observation may run past a row's day, and a group must not read that far. */
export interface SignalGroup {
  /** Notes what the class as a whole had done by each day. The groups before it have been written. */
  survey?(seats: Seat[], days: ClassDay[]): void;
  write(seat: Seat): void;
}

const LOGARITHMS = Float64Array.from({ length: 4096 }, (_, count) => Math.log(1 + count));

/** Several times as fast as `Math.log1p`, whose precision near 0 is of no use here. */
export function logged(count: number): number {
  return (count & (LOGARITHMS.length - 1)) === count ? LOGARITHMS[count] : Math.log(1 + count);
}
