import { CombinedGraphQLErrors, ServerError } from '@apollo/client';

export interface Failure {
  /** As in `extensions.code`. */
  code: unknown;
  message: string;
}

type Errors = readonly { message: string; extensions?: Record<string, unknown> }[];

/** The API's messages name a cause and a remedy, so they are shown as they are. */
export function failureOf(error: unknown): Failure {
  const first = errorsIn(error)?.at(0);
  if (first) return { code: first.extensions?.code, message: first.message };
  if (ServerError.is(error))
    return {
      code: error.statusCode === 401 ? 'UNAUTHENTICATED' : 'UNAVAILABLE',
      message: `The server answered with status ${error.statusCode}. Try again in a moment.`,
    };
  return {
    code: 'UNAVAILABLE',
    message:
      'The server did not answer. Check your connection and that learnergraph is running, then try again.',
  };
}

function errorsIn(error: unknown): Errors | undefined {
  if (CombinedGraphQLErrors.is(error)) return error.errors;
  // A proxy's own error page is not JSON.
  const isJson = ServerError.is(error) && error.response.headers.get('content-type')?.includes('json');
  return isJson ? (JSON.parse(error.bodyText) as { errors?: Errors }).errors : undefined;
}
