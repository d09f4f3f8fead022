// Reads the times of one file. The order of day and month is decided from all of them together.
import { UserError } from '../domain/errors.ts';
import { DATE_ORDERS, type DateOrder, isDate, readDate, type Readings, YEARS } from './date-spellings.ts';
import { literal } from './sql.ts';
import type { Stage } from './stage.ts';

export interface Clock {
  /** The zone in which days begin. */
  home: string;
  /** That of the file's times that name none. */
  written: string;
  dateOrder?: DateOrder;
}

interface Spelling extends Readings {
  text: string;
  row: number;
}

export const EXPECTED_TIME = `a date from ${YEARS.first} to ${YEARS.last} with its year, such as 2026-03-25 or 25/03/26, 14:10`;

/** Hour, minute, second, half of the day, and zone. Both RE2 and JavaScript read it. */
const CLOCK = String.raw`[,T ]+(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? *(?:([AaPp])\.? ?[Mm]\.?)? *(Z|(?:UTC|GMT)?[+-]\d\d?(?::?\d\d)?|UTC|GMT)?$`;
/** Unix seconds in a cell that a spreadsheet has formatted as a number. */
const GROUPED = `1(?:[., \u00a0\u202f]\\d{3}){3}`;
const UNIX = String.raw`\d{9,10}(?:[.,]\d+)?|\d{12,13}|${GROUPED}`;
/** A spreadsheet's count of days, which shows where a cell has lost its format. */
const SERIAL = String.raw`[345]\d{4}(?:[.,]\d+)?`;

export function looksLikeTime(text: string): boolean {
  return (
    new RegExp(`^(${UNIX}|${SERIAL})$`).test(text) ||
    isDate(text.replace(/\s/g, ' ').replace(new RegExp(CLOCK), ''))
  );
}

/**
 * Makes the table `times`, of each `text` that can be read and its `moment` on the home clock. `cells` follows FROM,
 * and has `text` and `row`.
 */
export async function readTimes(stage: Stage, name: string, cells: string, clock: Clock): Promise<void> {
  await stage.run(`
    CREATE OR REPLACE TABLE written_times AS
    SELECT text, row, clock.*, left(spaced, length(spaced) - length(clock.whole)) AS date FROM (
      SELECT *, regexp_extract(spaced, ${literal(`(${CLOCK})`)}, ['whole', 'hours', 'minutes', 'seconds', 'half', 'zone']) AS clock
      FROM (SELECT text, min(row) AS row, replace(replace(text, chr(8239), ' '), chr(160), ' ') AS spaced
        FROM ${cells} WHERE text IS NOT NULL GROUP BY text))`);
  const dates = await stage.rows<{ text: string; row: number }>(`
    SELECT date AS text, min(row)::INTEGER AS row FROM written_times
    WHERE NOT regexp_full_match(date, '${UNIX}|${SERIAL}') GROUP BY date ORDER BY row, text`);
  const spellings = dates.map((date) => ({ ...date, ...readDate(date.text) }));
  const order = orderOf(name, spellings, clock.dateOrder);
  await stage.load(
    'read_dates',
    { date: 'VARCHAR', midnight: 'DATE' },
    spellings.map((spelling) => ({ date: spelling.text, midnight: spelling[order] })),
  );

  const number = `if(regexp_full_match(text, '${GROUPED}'), regexp_replace(text, '\\D', '', 'g'), replace(text, ',', '.'))::DOUBLE`;
  const atHome = (instant: string) => `timezone(${literal(clock.home)}, ${instant})`;
  const fromLocal = (time: string) =>
    clock.written === clock.home ? time : atHome(`timezone(${literal(clock.written)}, ${time})`);
  await stage.run(`
    CREATE OR REPLACE TABLE times AS FROM (
      SELECT text, CASE
        WHEN regexp_full_match(text, '${UNIX}')
          THEN ${atHome(`to_timestamp(floor(${number} / if(${number} > 1e11, 1000, 1)))`)}
        WHEN regexp_full_match(text, '${SERIAL}')
          THEN ${fromLocal(`TIMESTAMP '1899-12-30' + to_seconds(round(${number} * 86400))`)}
        WHEN hours = '' THEN midnight::TIMESTAMP
        WHEN zone = '' THEN ${fromLocal('shown')}
        ELSE ${atHome(`timezone('UTC', shown - to_minutes(${OFFSET_MINUTES}))`)} END AS moment
      FROM (SELECT *, midnight + ${TIME_OF_DAY} AS shown FROM written_times LEFT JOIN read_dates USING (date)))
    WHERE year(moment) BETWEEN ${YEARS.first} AND ${YEARS.last};
    DROP TABLE written_times; DROP TABLE read_dates`);
}

const HOUR = `CASE WHEN half = '' THEN try_cast(hours AS INTEGER)
  WHEN try_cast(hours AS INTEGER) <= 12 THEN try_cast(hours AS INTEGER) % 12 + if(lower(half) = 'p', 12, 0) END`;
const TIME_OF_DAY = `try_cast((${HOUR})::VARCHAR || ':' || minutes || ':' || if(seconds = '', '00', seconds) AS TIME)`;
const OFFSET_MINUTES = `if(contains(zone, '-'), -1, 1) * (${[60, 1]
  .map(
    (minutes, index) =>
      `${minutes} * coalesce(try_cast(regexp_extract(zone, '[+-](\\d\\d??)(?::?(\\d\\d))?$', ${index + 1}) AS INTEGER), 0)`,
  )
  .join(' + ')})`;

/** The rows' own proof comes before the user's word, which may have been meant for other files. */
function orderOf(name: string, spellings: Spelling[], stated: DateOrder | undefined): DateOrder {
  const [dayFirst, monthFirst] = DATE_ORDERS.map((order, index) =>
    spellings.find((spelling) => spelling[order] !== null && spelling[DATE_ORDERS[1 - index]] === null),
  );
  if (!dayFirst !== !monthFirst) return dayFirst ? 'day-first' : 'month-first';
  if (dayFirst && monthFirst) {
    throw new UserError(
      'BAD_DATA',
      `${name} has the day first in row ${dayFirst.row} ("${dayFirst.text}") and the month first in row ${monthFirst.row} ("${monthFirst.text}"). Write its dates all one way, or export it again.`,
    );
  }
  const unclear = spellings.find((spelling) => spelling['day-first'] !== spelling['month-first']);
  if (!unclear || stated) return stated ?? 'day-first';
  throw new UserError(
    'BAD_DATA',
    `In row ${unclear.row} of ${name}, "${unclear.text}" may be ${unclear['day-first']} or ${unclear['month-first']}, and no row shows which. Add --date-order day-first or --date-order month-first, or dateOrder to the mapping.`,
  );
}
