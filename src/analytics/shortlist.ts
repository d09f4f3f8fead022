// Where to cut a ranking, and what to expect of those above the cut. It takes each risk at its word, as the chance of
// an adverse outcome, and learners as independent of each other.
import { UserError } from '../domain/errors.ts';
import { firstWhere } from '../domain/first-where.ts';
import { sum } from '../numeric/statistics.ts';

/** Exactly one is given. */
export interface ShortlistRule {
  top?: number | null;
  threshold?: number | null;
  precision?: number | null;
  recall?: number | null;
}

export interface Shortlist {
  /** How many are on it, and out of how many who have a risk. */
  size: number;
  scored: number;
  /** The lowest risk on it. */
  threshold: number | null;
  precision: { expected: number; low: number; high: number } | null;
  recall: number | null;
  /** Why it is empty, if it is. */
  whyEmpty: string | null;
}

/** Each side of a 95% interval, and the same in standard deviations. */
const [TAIL, DEVIATIONS] = [0.025, 1.959964];
/** Beyond this variance a count of outcomes is as good as normal, and its exact distribution is slow to find. */
const NORMAL_VARIANCE = 100;
const NEGLIGIBLE = 1e-15;
/** Sums of risks are rounded, and a rule that is met exactly must not fail by that. */
const SLACK = 1e-9;

export function requireShare(name: string, value: number): number {
  if (value >= 0 && value <= 1) return value;
  throw new UserError('BAD_USER_INPUT', `The ${name} must be from 0 to 1, such as 0.8, and is ${value}.`);
}

export function requireSoundRule({ top, threshold, precision, recall }: ShortlistRule): void {
  if ([top, threshold, precision, recall].filter((value) => value != null).length !== 1)
    throw new UserError(
      'BAD_USER_INPUT',
      'A shortlist takes exactly one of top, threshold, precision and recall.',
    );
  if (top != null && !(Number.isInteger(top) && top >= 1))
    throw new UserError('BAD_USER_INPUT', `The top must be a whole number from 1, and is ${top}.`);
  for (const [name, value] of Object.entries({ threshold, precision, recall }))
    if (value != null) requireShare(name, value);
}

/** `risks` are descending. The shortlist is the first `size` of them. */
export function shortlistOf(risks: number[], rule: ShortlistRule): Shortlist {
  const size = sizeOf(risks, rule);
  const listed = risks.slice(0, size);
  const [found, all] = [sum(listed), sum(risks)];
  const [low, high] = countInterval(listed);
  return {
    size,
    scored: risks.length,
    threshold: listed.at(-1) ?? null,
    precision: size > 0 ? { expected: found / size, low: low / size, high: high / size } : null,
    recall: all > 0 ? found / all : null,
    whyEmpty: size > 0 ? null : whyEmpty(risks, rule),
  };
}

function sizeOf(risks: number[], { top, threshold, precision, recall }: ShortlistRule): number {
  if (top != null) return Math.min(top, risks.length);
  if (threshold != null) return firstWhere(risks, (risk) => risk < threshold);
  const all = sum(risks);
  let [size, found] = [0, 0];
  for (const [index, risk] of risks.entries()) {
    found += risk;
    // No threshold can part those of equal risk.
    if (risk === risks[index + 1]) continue;
    if (precision != null && found / (index + 1) < precision - SLACK) break;
    size = index + 1;
    if (recall != null && found >= (recall - SLACK) * all) break;
  }
  return size;
}

function whyEmpty(risks: number[], { threshold, precision }: ShortlistRule): string {
  if (risks.length === 0) return 'Nobody who has been scored passes the filters.';
  // Rounded down, so that it does not seem to reach what was asked.
  const highest = Math.floor(1000 * risks[0]) / 1000;
  return precision == null
    ? `Nobody has a risk of ${threshold} or more. The highest is ${highest}.`
    : `No list can be expected to reach a precision of ${precision}: the highest risk is ${highest}. Ask for that or less.`;
}

/** Between which counts the number of adverse outcomes lies, at least 19 times in 20. */
function countInterval(risks: number[]): [number, number] {
  const variance = sum(risks.map((risk) => risk * (1 - risk)));
  if (variance > NORMAL_VARIANCE) {
    const [center, reach] = [sum(risks), DEVIATIONS * Math.sqrt(variance)];
    return [Math.round(center - reach), Math.round(center + reach)];
  }
  // The Poisson binomial distribution, a learner at a time. Only the counts from `least` to `most` have any chance.
  const chances = new Float64Array(risks.length + 1);
  chances[0] = 1;
  let [least, most] = [0, 0];
  for (const risk of risks) {
    chances[++most] = 0;
    for (let count = most; count > least; count--)
      chances[count] = chances[count] * (1 - risk) + chances[count - 1] * risk;
    chances[least] *= 1 - risk;
    while (chances[least] < NEGLIGIBLE) least++;
    while (chances[most] < NEGLIGIBLE) most--;
  }
  for (let below = chances[least]; below <= TAIL;) below += chances[++least];
  for (let above = chances[most]; above <= TAIL;) above += chances[--most];
  return [least, most];
}
