// The limits and timings of jobs. docs/jobs.md says what each does.
import { totalmem } from 'node:os';
import { z } from 'zod';
import { UserError } from '../domain/errors.ts';
import { formatCount } from '../domain/wording.ts';

const MACHINE_MEGABYTES = Math.min(totalmem(), process.constrainedMemory() || Infinity) / 2 ** 20;

/** Each is read from the variable of its name after `LEARNERGRAPH_`. */
const SETTINGS = {
  QUEUED_JOBS: { usual: 100, least: 1, most: 10_000 },
  JOB_REQUEST_MEGABYTES: { usual: 32, least: 0.001, most: 256 },
  EXPERIMENT_TRAININGS: { usual: 1000, least: 1, most: 10_000 },
  JOB_MEGABYTES: { usual: Math.floor(0.8 * MACHINE_MEGABYTES), least: 100, most: 100_000_000 },
  // A timer holds no more than 24 days.
  JOB_HOURS: { usual: 72, least: 0.0001, most: 500 },
  JOB_INTERRUPTIONS: { usual: 3, least: 1, most: 1000 },
  DISK_RESERVE_MEGABYTES: { usual: 200, least: 0, most: 100_000_000 },
  LEASE_SECONDS: { usual: 15, least: 1, most: 3600 },
  CHECKPOINT_SECONDS: { usual: 30, least: 0, most: 86_400 },
  DRAIN_SECONDS: { usual: 20, least: 0, most: 86_400 },
  SCORING_GROUP: { usual: 10_000, least: 1, most: 100_000_000 },
};

type Name = keyof typeof SETTINGS;

export function jobSetting(name: Name): number {
  const { usual, least, most } = SETTINGS[name];
  const text = process.env[`LEARNERGRAPH_${name}`]?.trim();
  if (!text) return usual;
  const { data } = z.coerce.number().min(least).max(most).safeParse(text);
  if (data !== undefined) return data;
  throw new UserError(
    'BAD_USER_INPUT',
    `LEARNERGRAPH_${name} is "${text}". Set it to a plain number from ${least} to ${formatCount(most)}.`,
  );
}

/** So that a wrong one stops a command as it starts, and no job hours later. */
export function checkJobSettings(): void {
  for (const name of Object.keys(SETTINGS)) jobSetting(name as Name);
}

export function limitExceeded(name: Name, problem: string, remedy: string): UserError {
  return new UserError('LIMIT_EXCEEDED', `${problem} ${remedy}, or raise LEARNERGRAPH_${name}.`);
}

export function redisUrl(): string | undefined {
  return process.env.REDIS_URL?.trim() || undefined;
}
