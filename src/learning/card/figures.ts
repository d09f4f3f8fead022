import type { Estimate } from '../../domain/model-card.ts';

export function formatScore(value: number | null): string {
  return value === null ? '-' : value.toFixed(3).replace(/^-(?=[0.]+$)/, '');
}

export function formatPercent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

/** `0.812 (0.801 to 0.823)`. */
export function withInterval(
  estimate: Estimate | null,
  format: (value: number) => string = formatScore,
): string {
  return estimate ? `${format(estimate.value)} (${format(estimate.low)} to ${format(estimate.high)})` : '-';
}

export function percentWithInterval(estimate: Estimate | null): string {
  return withInterval(estimate, formatPercent);
}

export function negated({ value, low, high }: Estimate): Estimate {
  return { value: -value, low: -high, high: -low };
}
