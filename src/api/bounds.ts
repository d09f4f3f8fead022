import { UserError } from '../domain/errors.ts';
import { formatCount } from '../domain/wording.ts';

export const DEFAULT_PAGE = 50;
export const LARGEST_PAGE = 10_000;

/** An argument's value, if it lies from 0 to `most`. */
export function atMost(most: number, name: string, value: number): number {
  if (value >= 0 && value <= most) return value;
  throw new UserError(
    value > most ? 'LIMIT_EXCEEDED' : 'BAD_USER_INPUT',
    `\`${name}\` must be from 0 to ${formatCount(most)}, and is ${value}.`,
  );
}
