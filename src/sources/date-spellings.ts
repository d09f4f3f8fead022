// The ways in which people and programs write a calendar date.

export const DATE_ORDERS = ['day-first', 'month-first'] as const;

export type DateOrder = (typeof DATE_ORDERS)[number];

/** What a text means in each order, as YYYY-MM-DD. Null where it is no date in that order. */
export type Readings = Record<DateOrder, string | null>;

/** Any two times between these are less than 2^31 seconds apart, as a log needs. */
export const YEARS = { first: 1995, last: 2059 };

const LANGUAGES = ['en', 'es', 'pt', 'fr', 'de', 'it', 'ca', 'nl'];
const NO_DATE = same(null);

let monthNames: string[][] | undefined;

export function readDate(written: string): Readings {
  const text = written.trim();
  const yearFirst =
    /^(\d{4})[-/.]\s*(\d\d?)[-/.]\s*(\d\d?)\.?$/.exec(text) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text);
  if (yearFirst) return same(dateOf(yearFirst[1], yearFirst[2], yearFirst[3]));
  const yearLast = /^(\d\d?)[-/.]\s*(\d\d?)[-/.]\s*(\d\d|\d{4})$/.exec(text);
  if (!yearLast) return withMonthName(text);
  const [, first, second, year] = yearLast;
  return { 'day-first': dateOf(year, second, first), 'month-first': dateOf(year, first, second) };
}

export function isDate(text: string): boolean {
  return Object.values(readDate(text)).some(Boolean);
}

/** As in `5 March 2026`, `Mar 5th, 2026`, `05-Mar-26` and `martes, 5 de marzo de 2026`. */
function withMonthName(text: string): Readings {
  const numbers = text.match(/\d+/g) ?? [];
  // A weekday comes first, and may look like a month: `mar` is Tuesday in Spanish.
  const month = (plain(text).match(/[a-z]{3,}/g) ?? []).map(monthNamed).findLast((each) => each !== null);
  if (numbers.length !== 2 || month === undefined) return NO_DATE;
  const [day, year] = numbers[0].length === 4 ? numbers.toReversed() : numbers;
  return year.length === 2 || year.length === 4 ? same(dateOf(year, String(month), day)) : NO_DATE;
}

/** From 1. Null too for a beginning that several months share, as `jui` in French. */
function monthNamed(word: string): number | null {
  monthNames ??= Array.from({ length: 12 }, (_, month) =>
    LANGUAGES.map((language) =>
      plain(new Date(Date.UTC(2000, month)).toLocaleString(language, { month: 'long', timeZone: 'UTC' })),
    ),
  );
  const months = monthNames.flatMap((names, index) =>
    names.some((name) => name.startsWith(word)) ? index + 1 : [],
  );
  return months.length === 1 ? months[0] : null;
}

function plain(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}

function dateOf(writtenYear: string, month: string, day: string): string | null {
  const short = Number(writtenYear);
  const year = writtenYear.length === 4 ? short : short + (short + 2000 > YEARS.last ? 1900 : 2000);
  const date = new Date(Date.UTC(year, Number(month) - 1, Number(day)));
  const exists = date.getUTCMonth() === Number(month) - 1 && date.getUTCDate() === Number(day);
  return exists && year >= YEARS.first && year <= YEARS.last ? date.toISOString().slice(0, 10) : null;
}

function same(date: string | null): Readings {
  return { 'day-first': date, 'month-first': date };
}
