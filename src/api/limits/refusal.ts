import { UserError } from '../../domain/errors.ts';
import { formatCount } from '../../domain/wording.ts';

export function requireWithin(most: number, count: number, what: string, remedy: string): void {
  if (count > most)
    throw new UserError(
      'LIMIT_EXCEEDED',
      `The request has more than ${formatCount(most)} ${what}. ${remedy}`,
    );
}
