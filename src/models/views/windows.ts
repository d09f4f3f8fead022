import type { Preparation } from '../windowed/preparation.ts';
import { MEMORIES, stepCountOf, type WindowShape } from '../windowed/windows.ts';
import { fedRow, rowViewer } from './rows.ts';
import { named, type Viewer } from './viewer.ts';

const CLOCK = [
  'day',
  'resources used',
  'days idle',
  'days since the first event',
  'days from first to last event',
];

const upTo = (length: number) => Array.from({ length }, (_, index) => index);

/** The dropout network also reads a covariance of so many `entries` for each of so many `weeks`. */
export function windowViewer(
  preparation: Preparation,
  shape: Omit<WindowShape, 'omit'> & { context: boolean },
  [weeks, entries] = [0, 0],
): Viewer {
  const steps = stepCountOf({ ...shape, omit: [] });
  const channels = [
    ...preparation.channels,
    'other',
    ...(preparation.hasActiveTime ? ['active minutes'] : []),
  ];
  const names = [
    ...upTo(steps).flatMap((step) => channels.map((channel) => `${channel} [step -${steps - step}]`)),
    ...(shape.context ? contextNames([...channels, 'all events']) : []),
    ...upTo(weeks).flatMap((week) => upTo(entries).map((entry) => `covariance ${entry} [week -${week + 1}]`)),
  ];
  return rowViewer(named(names), (feed, row, rows) => {
    const course = feed.course[row] > 0 ? preparation.courses[feed.course[row] - 1] : null;
    return {
      parts: [
        ...upTo(steps).map((step) => fedRow(feed.days, step * rows + row, steps * rows)),
        ...(shape.context ? [fedRow(feed.context, row, rows)] : []),
        ...upTo(weeks).map((week) => fedRow(feed.weeks, week * rows + row, weeks * rows)),
      ],
      group: course === null ? undefined : { type: 'course', key: course, course },
    };
  });
}

/** In the order of `Window.context`. */
function contextNames(channels: string[]): string[] {
  const spans = MEMORIES.map((days) => (days === Infinity ? 'so far' : `fading over ${days} days`));
  return [
    ...spans.flatMap((span) =>
      channels.flatMap((name) => [`${name} [${span}]`, `days with ${name} [${span}]`]),
    ),
    ...CLOCK,
    ...channels.map((name) => `ever used ${name}`),
    'days idle in the window',
    'days since the first event in the window',
  ];
}
