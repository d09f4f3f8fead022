import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import type { Caller } from '../../domain/access.ts';
import { UserError } from '../../domain/errors.ts';
import { countOf } from '../../domain/wording.ts';

export class RateError extends UserError {
  constructor(
    most: number,
    readonly retryAfterSeconds: number,
  ) {
    super(
      'RATE_LIMITED',
      `You may send ${countOf(most, 'request')} a minute. Try again in ${retryAfterSeconds} s.`,
    );
  }
}

/** Returns what counts one request of a caller, and throws once they have sent too many. */
export function rateLimiter(requestsAMinute: number): (caller: Caller) => Promise<unknown> {
  const limiter = new RateLimiterMemory({ points: requestsAMinute, duration: 60 });
  return ({ name }) =>
    limiter.consume(name).catch((refusal: unknown) => {
      throw refusal instanceof RateLimiterRes
        ? new RateError(requestsAMinute, Math.ceil(refusal.msBeforeNext / 1000))
        : refusal;
    });
}
