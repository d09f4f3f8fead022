// The log of a server or a worker. It travels to other systems, so a line holds only our own words, names from the schema,
// ids, numbers and the caller's name: nothing that a client sent or a file held.
import { type DestinationStream, pino } from 'pino';
import { logSettings } from './operation-settings.ts';

let sink: DestinationStream | undefined;

/** Silent until `startLog`, which other commands never call. */
export const log = pino(
  {
    level: 'silent',
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (label) => ({ level: label }) },
  },
  { write: (line) => sink?.write(line) },
);

export async function startLog(stream: NodeJS.WritableStream & { isTTY?: boolean } = process.stderr) {
  const isTerminal = stream.isTTY ?? false;
  const { level, format } = logSettings(isTerminal);
  sink = format === 'json' ? stream : await readable(stream, isTerminal);
  log.level = level;
}

export function isLogging(): boolean {
  return sink !== undefined;
}

async function readable(stream: NodeJS.WritableStream, colorize: boolean): Promise<DestinationStream> {
  const { prettyFactory } = (await import('pino-pretty')).default;
  const prettify = prettyFactory({
    colorize,
    singleLine: true,
    ignore: 'pid,hostname',
    translateTime: 'SYS:HH:MM:ss',
  });
  return { write: (line) => void stream.write(prettify(line)) };
}
