// A line in the log and a count in the metrics for each request. Paths, query strings, documents, operation names, aliases,
// variables and error messages may all hold a learner's key or a token, so none is read here.
import { setTimeout as sleep } from 'node:timers/promises';
import type { ApolloServerPlugin, GraphQLRequestListener } from '@apollo/server';
import type { RequestHandler } from 'express';
import type { GraphQLError, GraphQLFormattedError } from 'graphql';
import { type Caller, requirePermission } from '../../domain/access.ts';
import { UserError } from '../../domain/errors.ts';
import { log } from '../../runtime/log.ts';
import type { Database } from '../../store/database.ts';
import { tokenHash } from '../access/tokens.ts';
import type { Context } from '../context.ts';
import type { Admit } from '../http/admission.ts';
import { rootFieldsOf } from '../root-fields.ts';
import { Metrics } from './metrics.ts';

const PROBES = ['/healthz', '/readyz', '/metrics'];
const ROUTES = ['/graphql', '/uploads', '/export', '/playground', ...PROBES];
/** As nginx logs a client that left before its answer. */
const ABANDONED = 499;
const POLL_MS = 20;

interface Outcome {
  /** Root fields that have passed validation, with spaces between them. */
  fields: string;
  code: string;
}

interface Exchange extends Partial<Outcome> {
  route: string;
  caller: Caller | undefined;
  status?: number;
  /** By `performance.now`. */
  startedAt: number;
}

function codeOf(errors: readonly Pick<GraphQLFormattedError, 'extensions'>[] | undefined): string {
  const codes = (errors ?? []).map(({ extensions }) => extensions?.code ?? 'BAD_REQUEST') as string[];
  return codes.find((code) => code === 'INTERNAL_SERVER_ERROR') ?? codes.at(0) ?? 'OK';
}

export class Monitor {
  private readonly metrics: Metrics;
  /** Apollo copies a request's context, but its trail stays the same. */
  private readonly outcomes = new WeakMap<Context['trail'], Outcome>();
  private inFlight = 0;

  constructor(database: Database) {
    this.metrics = new Metrics(database);
  }

  /** Comes first, so that it sees refusals too. */
  readonly middleware: RequestHandler = (request, response, next) => {
    const startedAt = performance.now();
    const first = `/${request.path.split('/', 2)[1]}`.toLowerCase();
    const route = ROUTES.find((known) => known === first) ?? 'other';
    this.metrics.inFlight.set(++this.inFlight);
    response.once('close', () => {
      this.metrics.inFlight.set(--this.inFlight);
      const { context, code } = response.locals as { context?: Context; code?: string };
      const status = response.writableFinished ? response.statusCode : ABANDONED;
      this.metrics.responses.inc({ route, status });
      const outcome = context && this.outcomes.get(context.trail);
      this.observe({ route, caller: context?.caller, status, startedAt, code, ...outcome });
    });
    next();
  };

  get plugin(): ApolloServerPlugin<Context> {
    const listener: GraphQLRequestListener<Context> = {
      willSendResponse: ({ contextValue, operation, response: { body } }) => {
        const { errors } = body.kind === 'single' ? body.singleResult : body.initialResult;
        this.outcomes.set(contextValue.trail, { fields: rootFieldsOf(operation), code: codeOf(errors) });
        return Promise.resolve();
      },
    };
    return { requestDidStart: () => Promise.resolve(listener) };
  }

  /** For a scraper's own token, which gives nothing else and works without Neo4j, or for an admin's. */
  scraping(admit: Admit, token: string | null): RequestHandler {
    return async ({ headers: { authorization = '' } }, response) => {
      const isScraper = token && tokenHash(authorization.replace(/^Bearer +/i, '')) === tokenHash(token);
      if (!isScraper) requirePermission(await admit(authorization), 'TOKENS', 'Reading the metrics');
      const text = await this.metrics.scrape();
      response.set({ 'Content-Type': this.metrics.contentType, 'Cache-Control': 'no-store' }).end(text);
    };
  }

  /** An operation over WebSocket. A subscription counts once, as it begins. */
  observeOnSocket({
    errors,
    ...exchange
  }: Pick<Exchange, 'caller' | 'startedAt' | 'fields'> & { errors?: readonly GraphQLError[] }): void {
    const coded = errors?.map(({ originalError: cause, extensions }) => {
      if (cause instanceof UserError) return { extensions: { code: cause.code } };
      return { extensions: cause ? { code: 'INTERNAL_SERVER_ERROR' } : extensions };
    });
    this.observe({ ...exchange, route: '/graphql', code: codeOf(coded) });
  }

  private observe({ route, caller, status, startedAt, fields, code }: Exchange): void {
    const milliseconds = performance.now() - startedAt;
    if (route === '/graphql' && code !== undefined) {
      for (const field of (fields || 'none').split(' ')) {
        this.metrics.operations.inc({ field, code });
        this.metrics.durations.observe({ field }, milliseconds / 1000);
      }
    }
    const line = { route, caller: caller?.name, role: caller?.role, fields, status, code };
    const isRoutine = !caller && (PROBES.includes(route) || status === 200 || status === 304);
    const level = isRoutine && status !== 401 && status !== 403 ? 'debug' : 'info';
    log[level]({ ...line, ms: Math.round(10 * milliseconds) / 10 }, 'request');
  }

  /** Resolves once no HTTP request is being answered, or after `milliseconds`. */
  async quiet(milliseconds: number): Promise<void> {
    const deadline = performance.now() + milliseconds;
    while (this.inFlight > 0 && performance.now() < deadline) await sleep(POLL_MS);
  }
}
