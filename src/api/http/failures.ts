import type { ErrorRequestHandler } from 'express';
import { type ErrorCode, UserError } from '../../domain/errors.ts';
import { TooLarge } from '../../jobs/uploads/limits.ts';
import { INTERNAL_FAULT } from '../errors.ts';
import { RateError } from '../limits/rate.ts';

const STATUSES: Record<ErrorCode, number> = {
  BAD_USER_INPUT: 400,
  LIMIT_EXCEEDED: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  CANCELLED: 409,
  BAD_DATA: 422,
  UNSUITABLE_DATA: 422,
  RATE_LIMITED: 429,
  INTERNAL_SERVER_ERROR: 500,
  UNAVAILABLE: 503,
};

/** Answers as GraphQL would. Express's own handler would send a stack trace. */
export function explainFailure(onError: (error: unknown) => void): ErrorRequestHandler {
  return (error: Error & { status?: number }, _request, response, _next) => {
    const { status, code, message } = describe(error);
    response.locals.code = code;
    if (status === 500) onError(error);
    if (status === 401) response.set('WWW-Authenticate', 'Bearer');
    if (error instanceof RateError) response.set('Retry-After', String(error.retryAfterSeconds));
    if (response.headersSent) response.destroy();
    else response.status(status).json({ errors: [{ message, extensions: { code } }] });
  };
}

function describe(error: Error & { status?: number }): { status: number; code: string; message: string } {
  if (error instanceof UserError)
    return {
      status: error instanceof TooLarge ? 413 : STATUSES[error.code],
      code: error.code,
      message: error.message,
    };
  const { status = 500 } = error;
  if (status === 413) return { status, code: 'LIMIT_EXCEEDED', message: 'The request is larger than 2 MB.' };
  if (status < 500)
    return { status, code: 'BAD_REQUEST', message: `The request cannot be read: ${error.message}` };
  return { status: 500, code: 'INTERNAL_SERVER_ERROR', message: INTERNAL_FAULT };
}
