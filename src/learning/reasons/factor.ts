import type { Reason } from '../../domain/explanation.ts';
import { formatCount, formatNumber } from '../../domain/wording.ts';
import type { Observation } from '../../features/observation.ts';
import { scaleOf, sum } from '../../numeric/statistics.ts';

/** A true sentence on how a learner differs from the class. */
export interface Statement extends Pick<Reason, 'text' | 'value' | 'courseValue' | 'unit'> {
  /** Whether a reader would take it for bad news. Null where it could be either. */
  isAdverse: boolean | null;
}

export interface Contrast {
  factor: string;
  /** Ways of putting it, the plainest first. With none, the learner is typical. */
  statements: Statement[];
  /** Ways of making the learner typical in this alone. Their effects are averaged. */
  changes(): Partial<Observation>[];
}

/** Learns what is typical of a class, and returns what sets one of its learners against that. */
export type Factors = (classmates: Observation[]) => (own: Observation) => Contrast[];

/** One classmate's habits are partly chance, so several lend theirs in turn. */
const LENDERS = 3;
/** A count that is nearer the median than this share is typical: any effect would be that of the lenders' quirks. */
const NOTABLE_SHARE = 0.2;

export function differsNotably(value: number, typical: number): boolean {
  return Math.abs(value - typical) >= Math.max(1, NOTABLE_SHARE * Math.max(value, typical));
}

/** `opening` says the learner's value, and the course's is added. */
export function againstMedian(
  opening: string,
  {
    value,
    typical,
    unit,
    adverse,
  }: { value: number; typical: number; unit: string; adverse: 'low' | 'high' },
): Statement {
  return {
    text: `${opening}; the course median is ${Number.isInteger(typical) ? formatCount(typical) : formatNumber(typical)}`,
    value: formatNumber(value),
    courseValue: formatNumber(typical),
    unit,
    isAdverse: value < typical === (adverse === 'low'),
  };
}

/** The few of `candidates` whose measures lie nearest the typical ones. Of equals, the first. */
export function mostTypical<Member>(
  candidates: Member[],
  measures: { of: (member: Member) => number; typical: number }[],
): Member[] {
  const gaps = measures.map(({ of, typical }) => {
    const values = candidates.map(of);
    const { deviation } = scaleOf(values);
    return values.map((value) => Math.abs(value - typical) / deviation);
  });
  return candidates
    .map((member, index) => ({ member, distance: sum(gaps.map((gap) => gap[index])) }))
    .sort((a, b) => a.distance - b.distance)
    .slice(0, LENDERS)
    .map(({ member }) => member);
}
