/** The days from `first` to `last` on which a week of the course has just ended: 7, 14 and so on. */
export function weeklyDays(first: number, last: number): number[] {
  const firstWeek = Math.max(1, Math.ceil(first / 7));
  return Array.from({ length: Math.floor(last / 7) - firstWeek + 1 }, (_, week) => 7 * (firstWeek + week));
}
