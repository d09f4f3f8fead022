// When a learner was active. Their time is cut in two, so that no day is blamed twice: the silence that they are in, or
// else the last two weeks, and all that came before.
import { NO_DAY } from '../../domain/days.ts';
import { countOf } from '../../domain/wording.ts';
import { RECENT_DAYS } from '../../features/measures.ts';
import { median } from '../../numeric/statistics.ts';
import {
  againstMedian,
  type Contrast,
  differsNotably,
  type Factors,
  mostTypical,
  type Statement,
} from './factor.ts';
import { spliceLogs } from './made-up-logs.ts';
import { Rhythm } from './rhythm.ts';

/** A pause is a silence once it is this many days longer than the class's median. */
const SILENCE_DAYS = 3;

/** What is typical of a class between two days. */
interface Stretch {
  from: number;
  to: number;
  days: number;
  events: number;
  lenders: Rhythm[];
}

export const activityFactors: Factors = (classmates) => {
  const [{ day }] = classmates;
  if (day === NO_DAY) return () => [];
  const rhythms = classmates.map(({ log }) => new Rhythm(log));
  const usualIdle = median(rhythms.map((rhythm) => rhythm.idleAt(day)));
  // What stands in for the latest days must not end in a silence of its own.
  const current = rhythms.filter((rhythm) => rhythm.idleAt(day) <= Math.ceil(usualIdle));
  const stretches = new Map<string, Stretch>();
  const stretch = (from: number, to: number) => {
    const found =
      stretches.get(`${from} ${to}`) ?? stretchOf(rhythms, to === day ? current : rhythms, from, to);
    stretches.set(`${from} ${to}`, found);
    return found;
  };

  return ({ log }) => {
    const own = new Rhythm(log);
    const idle = own.idleAt(day);
    const isSilent = idle >= usualIdle + SILENCE_DAYS;
    const turn = isSilent ? (own.days.at(-1) ?? -Infinity) + 1 : day - RECENT_DAYS;
    const [earlier, latest] = [stretch(-Infinity, turn), stretch(turn, day)];
    const silence = `${own.days.length > 0 ? 'No activity' : 'Never active, so idle'} for ${countOf(idle, 'day')}`;
    return [
      {
        factor: isSilent ? 'silence' : 'recent activity',
        statements: isSilent
          ? [againstMedian(silence, { value: idle, typical: usualIdle, unit: 'days idle', adverse: 'high' })]
          : amountsOf(
              own,
              latest,
              `in the last ${RECENT_DAYS} days`,
              (days) => `${days} of the last ${RECENT_DAYS} days`,
            ),
        changes: () => latest.lenders.map((lender) => ({ log: spliceLogs(log, turn, lender.log) })),
      },
      {
        factor: 'earlier activity',
        statements: amountsOf(
          own,
          earlier,
          `before day ${turn}`,
          (days) => `${countOf(days, 'day')} before day ${turn}`,
        ),
        changes: () => earlier.lenders.map((lender) => ({ log: spliceLogs(lender.log, turn, log) })),
      },
    ] satisfies Contrast[];
  };
};

function stretchOf(everyone: Rhythm[], candidates: Rhythm[], from: number, to: number): Stretch {
  const amounts = everyone.map((rhythm) => rhythm.within(from, to));
  const [days, events] = [median(amounts.map((own) => own.days)), median(amounts.map((own) => own.events))];
  const lenders = mostTypical(candidates, [
    { of: (rhythm) => rhythm.within(from, to).days, typical: days },
    { of: (rhythm) => Math.log1p(rhythm.within(from, to).events), typical: Math.log1p(events) },
  ]);
  return { from, to, days, events, lenders };
}

function amountsOf(
  own: Rhythm,
  typical: Stretch,
  when: string,
  onDays: (days: number) => string,
): Statement[] {
  const { days, events } = own.within(typical.from, typical.to);
  return [
    { opening: `Active on ${onDays(days)}`, value: days, typical: typical.days, unit: 'active days' },
    {
      opening: `${countOf(events, 'event')} ${when}`,
      value: events,
      typical: typical.events,
      unit: 'events',
    },
  ]
    .filter((amount) => differsNotably(amount.value, amount.typical))
    .map(({ opening, ...amount }) => againstMedian(opening, { ...amount, adverse: 'low' }));
}
