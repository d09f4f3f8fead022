import { unwrapResolverError } from '@apollo/server/errors';
import { GraphQLError, type GraphQLFormattedError } from 'graphql';
import { UserError } from '../domain/errors.ts';

export const INTERNAL_FAULT =
  "Something went wrong inside learnergraph. The server's output has the details.";

/** Gives a user's mistake its code. Any other fault goes to `onError`, and the client learns only that there was one. */
export function errorFormatter(onError: (error: unknown) => void) {
  return (formatted: GraphQLFormattedError, error: unknown): GraphQLFormattedError => {
    const cause = unwrapResolverError(error);
    if (cause instanceof UserError) return { ...formatted, extensions: { code: cause.code } };
    if (cause instanceof GraphQLError) return formatted;
    onError(cause);
    return { ...formatted, message: INTERNAL_FAULT, extensions: { code: 'INTERNAL_SERVER_ERROR' } };
  };
}
