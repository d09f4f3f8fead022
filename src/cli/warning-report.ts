import type { Shortlist } from '../analytics/shortlist.ts';
import type { Warning, WarningList } from '../api/warning/lookup.ts';
import { countOf, formatCount } from '../domain/wording.ts';
import { printable } from './printable.ts';
import { table } from './table.ts';

export interface CourseList extends WarningList {
  courses: string[];
}

/** With a decimal where a whole number would say never or always. */
export function percent(share: number | null): string {
  if (share === null) return '-';
  const isExtreme = share > 0 && share < 1 && Math.round(100 * share) % 100 === 0;
  return `${isExtreme ? Math.min(99.9, Math.max(0.1, 100 * share)).toFixed(1) : Math.round(100 * share)}%`;
}

/** In points, with its sign. */
export function points(change: number | null): string {
  if (change === null) return '-';
  const whole = Math.round(100 * change);
  return whole > 0 ? `+${whole}` : String(whole);
}

/** For a file. */
export function rounded(share: number | null): number | null {
  return share && Number(share.toFixed(4));
}

export function headlineOf({ courses, shortlist, nodes }: CourseList): string {
  const place = courses.length === 1 ? courses[0] : countOf(courses.length, 'course');
  const { day = null, date = null } = (courses.length === 1 && nodes.at(0)?.prediction) || {};
  const time = day === null ? '' : `, day ${day}${date === null ? '' : ` (${date})`}`;
  return printable(
    `${place}${time}: ${shortlist ? expectationOf(shortlist) : countOf(nodes.length, 'learner')}`,
  );
}

export function expectationOf({ size, scored, threshold, precision, recall, whyEmpty }: Shortlist): string {
  if (!precision) return whyEmpty ?? '';
  const found =
    size < scored
      ? `, and the list to hold ${percent(recall)} of those among the ${formatCount(scored)} who will`
      : '';
  return (
    `${size < scored ? `${formatCount(size)} of ` : ''}${countOf(scored, 'learner')}, with risks from ${percent(threshold)}.\n` +
    `Expect ${percent(precision.expected)} of them to end badly (${percent(precision.low)} to ${percent(precision.high)})${found}.`
  );
}

/** A learner takes a line for each reason. A column that is empty for all is left out. */
export function warningTable({ courses, nodes }: CourseList): string {
  const columns: [string, (warning: Warning) => string | null][] = [
    ['learner', ({ learner }) => learner.key],
    ['name', ({ learner }) => learner.name],
    ['course', ({ course }) => (courses.length > 1 ? course.key : null)],
    ['risk', ({ prediction }) => percent(prediction.risk)],
    ['change', ({ prediction }) => (prediction.change === null ? null : points(prediction.change))],
    ['contacted', ({ lastContactedAt }) => lastContactedAt?.slice(0, 10) ?? null],
    ['flag', ({ flaggedWrong }) => (flaggedWrong ? 'wrong' : null)],
  ];
  const shown = columns.filter(([, cellOf]) => nodes.some((warning) => cellOf(warning) !== null));
  const hasReasons = nodes.some(({ prediction }) => prediction.reasons?.length);
  const rows = nodes.flatMap((warning) => {
    const [first = '', ...more] = warning.prediction.reasons?.map(({ text }) => text) ?? [];
    return [
      [...shown.map(([, cellOf]) => cellOf(warning) ?? ''), ...(hasReasons ? [first] : [])],
      ...more.map((text) => [...shown.map(() => ''), text]),
    ];
  });
  return table([...shown.map(([name]) => name), ...(hasReasons ? ['reasons'] : [])], rows);
}

export function* warningRows(lists: CourseList[], reasonCount: number): Iterable<unknown[]> {
  const places = Array.from({ length: reasonCount }, (_, place) => place);
  yield [
    ...['learner', 'name', 'course', 'day', 'date', 'risk', 'change', 'last_contacted_at', 'flagged_wrong'],
    ...places.map((place) => `reason_${place + 1}`),
  ];
  for (const { learner, course, prediction, lastContactedAt, flaggedWrong } of lists.flatMap(
    ({ nodes }) => nodes,
  )) {
    const { day, date, risk, change, reasons } = prediction;
    yield [
      ...[
        learner.key,
        learner.name,
        course.key,
        day,
        date,
        rounded(risk),
        rounded(change),
        lastContactedAt,
        flaggedWrong,
      ],
      ...places.map((place) => reasons?.at(place)?.text ?? null),
    ];
  }
}
