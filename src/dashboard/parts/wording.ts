import type { Enum } from '../api/graphql.ts';

export const WEEK = 7;
export const WITHHELD_NOTE =
  'A withheld figure counts fewer than 5 learners, or would give such a count away.';

const WHOLE = new Intl.NumberFormat('en', { maximumFractionDigits: 1 });
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });

export const count = (value: number) => WHOLE.format(value);
export const compact = (value: number) => COMPACT.format(value);
export const countOf = (value: number, noun: string) => `${count(value)} ${noun}${value === 1 ? '' : 's'}`;
export const decimal = (value: number) => value.toFixed(3).replace('-', '−');
export const signed = (value: number) => (value > 0 ? '+' : '') + decimal(value);

/** Rounding never turns "very likely" into "certain", or "rare" into "never". */
export function percent(share: number): string {
  if (share > 0 && share < 0.005) return '<1%';
  if (share < 1 && share >= 0.995) return '>99%';
  return `${Math.round(100 * share)}%`;
}

/** No model is certain, though a float may round its answer to 0 or 1. */
export const chance = (probability: number) => percent(Math.min(0.999, Math.max(0.001, probability)));

/** A difference of two shares. */
export function points(difference: number): string {
  const size = Math.round(100 * Math.abs(difference));
  return size === 0 ? '<1 pt' : `${difference > 0 ? '+' : '−'}${size} ${size === 1 ? 'pt' : 'pts'}`;
}

/** Day 28 sees the first four weeks. */
export const dayName = (day: number) => (day > 0 && day % WEEK === 0 ? `Week ${day / WEEK}` : `Day ${day}`);

/** What a change of risk is measured from. With stages, that is far more than a week ago. */
export const sinceText = (day: number) => `Since ${dayName(day).toLowerCase()}`;

/** A bare date is the same date in every time zone. */
export function dateText(iso: string): string {
  const timeZone = iso.includes('T') ? undefined : 'UTC';
  return new Date(iso).toLocaleDateString(undefined, { dateStyle: 'medium', timeZone });
}

export const timeText = (iso: string) =>
  new Date(iso).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const sentenceCase = (name: string) =>
  name.charAt(0).toUpperCase() + name.slice(1).toLowerCase().replaceAll('_', ' ');

export const nameOf = ({ key, name }: { key: string; name: string | null }) => name ?? key;

/** Leaves out the parts that do not apply. */
export const line = (...parts: (string | false | null | undefined)[]) => parts.filter(Boolean).join(' · ');

const NETWORKS: Partial<Record<Enum<'Architecture'>, string>> = {
  EARLY_WARNING: 'Early warning',
  LIE_DROPOUT: 'Lie dropout',
  LOGISTIC: 'Logistic regression',
  MULTI_VIEW: 'Multi-view GCN',
  SOCIAL_GCN: 'Social GCN',
};

export const networkName = (architecture: Enum<'Architecture'>) =>
  NETWORKS[architecture] ?? architecture.replace('_', '-');

export function targetName({
  target,
  attribute,
}: {
  target: Enum<'Target'>;
  attribute: string | null;
}): string {
  return attribute === null ? sentenceCase(target) : `Attribute “${attribute}”`;
}

export function modelName(
  model: Parameters<typeof targetName>[0] & { architecture: Enum<'Architecture'> },
): string {
  return `${targetName(model)} (${networkName(model.architecture)})`;
}

export const UNSCORED: Record<Enum<'UnscoredReason'>, string> = {
  DAY_NOT_SCORED: 'Not scored',
  IMPORTED_LATER: 'Imported after the scoring',
  LEFT: 'Had left',
  NOT_REGISTERED: 'Not yet registered',
  NO_MODEL: 'No model yet',
  UNKNOWN_ACTIVITY: 'Activity unknown to the model',
};

export function bytesText(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${count(bytes / 1000 ** power)} ${['bytes', 'kB', 'MB', 'GB', 'TB'][power]}`;
}
