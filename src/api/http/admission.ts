import type { RequestHandler, Response } from 'express';
import type { Caller } from '../../domain/access.ts';
import type { Context } from '../context.ts';

/** Finds who sends a request, and counts it against their rate. */
export type Admit = (authorization: unknown) => Promise<Caller>;

/** Comes before the body is read, so a stranger can make the server do next to nothing. */
export function admission(admit: Admit, createContext: (caller: Caller) => Context): RequestHandler {
  return async (request, response, next) => {
    response.set('Cache-Control', 'no-store');
    response.locals.context = createContext(await admit(request.headers.authorization));
    next();
  };
}

export function contextOf(response: Response): Context {
  return response.locals.context as Context;
}
