import { once } from 'node:events';
import { type Request, type Response, Router } from 'express';
import { UserError } from '../../domain/errors.ts';
import { exportInWorker } from '../../jobs/exports/in-worker.ts';
import type { ExportFormat } from '../../jobs/exports/kinds.ts';
import { type ExportInput, type WantedExport, wantedExport } from '../../jobs/exports/request.ts';
import type { Services } from '../../jobs/services.ts';
import { permitExport, requireOwnDataset } from '../access/routes.ts';
import { contextOf } from '../http/admission.ts';

/** Each has a process of its own. */
const MOST_AT_ONCE = 4;
/** A client that reads nothing for this long has left. */
const STALLED_MS = 5 * 60_000;
const PARAMETERS = ['model', 'dataset', 'courses', 'day', 'stage'];

const MEDIA_TYPES: Record<ExportFormat, string> = {
  csv: 'text/csv; charset=utf-8',
  parquet: 'application/vnd.apache.parquet',
};

/** Serves `GET KIND.csv` and `GET KIND.parquet`. */
export function exportRouter({ database, auditLog, onError }: Services): Router {
  let running = 0;
  return Router().get('/:file', async (request, response) => {
    const left = new AbortController();
    response.on('close', () => left.abort());
    const context = contextOf(response);
    requireOwnDataset(context, request.query.dataset);
    const wanted = await wantedExport(database, inputOf(request.params.file, request.query));
    const access = await permitExport(context, wanted);
    if (running >= MOST_AT_ONCE)
      throw new UserError(
        'UNAVAILABLE',
        `${MOST_AT_ONCE} exports are running, which is the limit. Try again when one has ended.`,
      );

    running += 1;
    try {
      for await (const bytes of exportInWorker(database, { ...wanted, ...access }, left.signal)) {
        if (!response.headersSent) begin(response, wanted, auditLog.hashOf(wanted.datasetState));
        if (request.method === 'HEAD') break;
        if (!response.write(bytes)) await drained(response, left.signal);
      }
      response.end();
    } catch (error) {
      if (left.signal.aborted) return;
      if (!response.headersSent) throw error;
      onError(error);
      breakOff(response);
    } finally {
      running -= 1;
    }
  });
}

async function drained(response: Response, signal: AbortSignal): Promise<void> {
  const stalled = setTimeout(() => breakOff(response), STALLED_MS);
  await once(response, 'drain', { signal }).finally(() => clearTimeout(stalled));
}

/** With a reset, since over HTTP/1.0, which proxies speak, an orderly close is how a whole body ends. */
function breakOff({ socket }: Response): void {
  socket?.resetAndDestroy();
}

function inputOf(file: string, query: Request['query']): ExportInput {
  const unknown = Object.keys(query).find((name) => !PARAMETERS.includes(name));
  if (unknown !== undefined)
    throw new UserError(
      'BAD_USER_INPUT',
      `There is no parameter "${unknown.slice(0, 40)}". Use: ${PARAMETERS.join(', ')}.`,
    );
  const [kind, ...ending] = file.split('.');
  const whole = (text: unknown) => (typeof text === 'string' && /^-?\d+$/.test(text) ? Number(text) : text);
  const { day, stage, ...rest } = query;
  const days = day === undefined ? null : [day].flat().map(whole);
  return { ...rest, kind, format: ending.join('.'), days, stage: whole(stage) } as ExportInput;
}

/** The dataset's state is made of counts, so it goes out as a keyed hash. */
function begin(response: Response, { kind, format, model }: WantedExport, datasetState: string): void {
  response.writeHead(200, {
    'Content-Type': MEDIA_TYPES[format],
    'Content-Disposition': `attachment; filename="${kind}.${format}"`,
    'Learnergraph-Model': model,
    'Learnergraph-Dataset-State': datasetState,
  });
}
