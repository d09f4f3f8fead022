/** The day of data that has no time, such as a table: whatever is known lies before it. It is stored and served as null. */
export const NO_DAY = Infinity;

export function dayOrNull(day: number): number | null {
  return day === NO_DAY ? null : day;
}

export const DAYS_A_WEEK = 7;
