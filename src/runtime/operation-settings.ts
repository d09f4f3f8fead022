// Logs, metrics, schedules and retention. docs/operations.md says what each does.
import { Cron } from 'croner';
import { messageOf, UserError } from '../domain/errors.ts';
import { variable } from './settings.ts';

const LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;
const FORMATS = ['json', 'text'] as const;

export interface LogSettings {
  level: (typeof LEVELS)[number];
  format: (typeof FORMATS)[number];
}

/** How many days each is kept. Null is forever. */
export type Retention = Record<'scorings' | 'jobs' | 'audit', number | null>;

export interface UpkeepSettings {
  rescoring: string | null;
  pruning: string;
  retention: Retention;
}

/** In a terminal, a line for each request would scroll the links away. */
export function logSettings(isTerminal: boolean): LogSettings {
  return {
    level: oneOf('LEARNERGRAPH_LOG_LEVEL', LEVELS) ?? (isTerminal ? 'warn' : 'info'),
    format: oneOf('LEARNERGRAPH_LOG_FORMAT', FORMATS) ?? (isTerminal ? 'text' : 'json'),
  };
}

export function metricsToken(): string | null {
  return variable('LEARNERGRAPH_METRICS_TOKEN')?.trim() || null;
}

export function upkeepSettings(): UpkeepSettings {
  return {
    rescoring: cronIn('LEARNERGRAPH_RESCORE_CRON'),
    pruning: cronIn('LEARNERGRAPH_PRUNE_CRON') ?? '30 3 * * *',
    retention: {
      scorings: daysIn('LEARNERGRAPH_KEEP_SCORINGS_DAYS', 30),
      jobs: daysIn('LEARNERGRAPH_KEEP_JOBS_DAYS', 90),
      audit: daysIn('LEARNERGRAPH_KEEP_AUDIT_DAYS', null),
    },
  };
}

function oneOf<Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined {
  const text = variable(name);
  const choice = choices.find((each) => each === text?.trim().toLowerCase());
  if (text === undefined || choice) return choice;
  throw new UserError('BAD_USER_INPUT', `${name} is "${text}". Set it to one of: ${choices.join(', ')}.`);
}

/** 0 is refused, since some programs take it for "forever" and others for "at once". */
function daysIn(name: string, usual: number | null): number | null {
  const text = variable(name)?.trim();
  if (!text) return usual;
  if (text.toLowerCase() === 'forever') return null;
  if (/^[1-9]\d{0,4}$/.test(text)) return Number(text);
  throw new UserError(
    'BAD_USER_INPUT',
    `${name} is "${text}". Set it to a whole number of days from 1 to 99999, or to forever.`,
  );
}

function cronIn(name: string): string | null {
  // `docker run --env-file` passes quotes on.
  const text = variable(name)
    ?.trim()
    .replace(/^(["'])(.*)\1$/, '$2');
  if (!text) return null;
  try {
    if (new Cron(text).nextRun()) return text;
    throw new Error('that time never comes');
  } catch (error) {
    const cause = messageOf(error)
      .replace(/^CronPattern: /, '')
      .replace(/\.$/, '');
    throw new UserError(
      'BAD_USER_INPUT',
      `${name} is "${text}": ${cause}. Write minute, hour, day, month and weekday, as in "0 5 * * MON".`,
    );
  }
}
