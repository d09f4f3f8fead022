import { count, countOf, dayName } from '../parts/wording.ts';

interface Coverage {
  totalCount: number;
  days: number[];
  stage: number | null;
  laggingCourseCount: number;
  unscoredCourseCount: number;
}

/** Who is on the map, as of when, and who is not. */
export function coverageText(
  { totalCount, days, stage, laggingCourseCount: lagging, unscoredCourseCount: unscored }: Coverage,
  drawn: number,
): string {
  const who = `${drawn < totalCount ? `A random ${count(drawn)} of ` : ''}${countOf(totalCount, 'enrollment')}`;
  const day =
    days.length > 1
      ? `days ${days[0]} to ${days[days.length - 1]}, by course`
      : days.map(dayName).join().toLowerCase();
  const when = stage === null ? day : `stage ${stage} (${day})`;
  return [
    when ? `${who} at ${when}. Those who had left by then are not on it.` : `${who}.`,
    lagging > 0 &&
      `Left out, for not having reached that stage: ${countOf(lagging, 'course')}. Choose one to see it alone.`,
    unscored > 0 && `Left out, for not being scored: ${countOf(unscored, 'course')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
