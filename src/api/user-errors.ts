import type { ErrorRequestHandler } from 'express';
import { type ErrorCode, UserError } from '../domain/errors.ts';

const STATUSES: Partial<Record<ErrorCode, number>> = {
  NOT_FOUND: 404,
  BAD_DATA: 422,
  UNSUITABLE_DATA: 422,
  UNAVAILABLE: 503,
  INTERNAL_SERVER_ERROR: 500,
};

/** For a route beside GraphQL: answers a user's mistake in the shape of GraphQL's errors, and passes any other fault on. */
export const answerUserErrors: ErrorRequestHandler = (error: unknown, _request, response, next) => {
  if (!(error instanceof UserError)) {
    next(error);
    return;
  }
  const status = 'status' in error ? Number(error.status) : (STATUSES[error.code] ?? 400);
  response.status(status).json({ errors: [{ message: error.message, extensions: { code: error.code } }] });
};
