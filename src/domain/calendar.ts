// Dates, and the days of a course that they fall on. A date begins at midnight UTC.
import { z } from 'zod';
import type { Course } from './course.ts';
import { NO_DAY } from './days.ts';
import { UserError } from './errors.ts';

export const MILLISECONDS_A_DAY = 86_400_000;

/** As YYYY-MM-DD. Null without a start, or without time. */
export function dateOfDay({ start }: Pick<Course, 'start'>, day: number): string | null {
  if (start === null || day === NO_DAY) return null;
  return new Date(Date.parse(start) + day * MILLISECONDS_A_DAY).toISOString().slice(0, 10);
}

/** Null without a start. */
export function dayOfDate({ start }: Pick<Course, 'start'>, date: string): number | null {
  return start === null ? null : Math.round((Date.parse(date) - Date.parse(start)) / MILLISECONDS_A_DAY);
}

export function requireDate(text: string): string {
  if (z.iso.date().safeParse(text).success) return text;
  throw new UserError('BAD_USER_INPUT', `"${text.slice(0, 40)}" is not a date. Write it as YYYY-MM-DD.`);
}

/** Milliseconds since 1970, of a date or of a time with its zone. */
export function parseInstant(text: string): number {
  const forms = [
    z.iso.date(),
    z.iso.datetime({ offset: true }),
    z.iso.datetime({ offset: true, precision: -1 }),
  ];
  if (z.union(forms).safeParse(text).success) return Date.parse(text);
  throw new UserError(
    'BAD_USER_INPUT',
    `"${text.slice(0, 40)}" is not a date or a time. Write it as 2026-03-09, or with its zone as 2026-03-09T14:30+01:00.`,
  );
}
