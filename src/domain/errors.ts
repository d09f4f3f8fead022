/** Stable codes, served as `extensions.code` in GraphQL and as `Job.errorCode`. */
export type ErrorCode =
  /** The call itself is wrong: an unknown option, a value out of range. */
  | 'BAD_USER_INPUT'
  | 'NOT_FOUND'
  /** A file cannot be read as what it should be. */
  | 'BAD_DATA'
  /** The data is sound, but cannot answer what was asked of it. */
  | 'UNSUITABLE_DATA'
  /** Something the machine must supply is missing, busy or unreachable. */
  | 'UNAVAILABLE'
  /** More was asked for than a stated limit allows. */
  | 'LIMIT_EXCEEDED'
  | 'CANCELLED'
  | 'INTERNAL_SERVER_ERROR';

/** A failure that the user can act on. Its message gives the cause and the remedy, and needs no stack trace. */
export class UserError extends Error {
  override readonly name = 'UserError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
