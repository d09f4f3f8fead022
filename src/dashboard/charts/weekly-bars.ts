import * as Plot from '@observablehq/plot';
import { compact, countOf, WEEK } from '../parts/wording.ts';
import { AXIS, tipAlongX, wholeAxis } from './chart.tsx';
import { BLUE } from './colors.ts';

interface Period {
  day: number;
  days: number;
}

interface Options<Week> {
  end: number | null;
  valueOf: (week: Week) => number | null;
  textOf: (week: Week) => string;
  /** Further marks, in weeks. */
  above: Plot.Markish;
}

export const middleOf = ({ day }: Pick<Period, 'day'>) => day / WEEK + 0.5;

/** A last week that the data ends within is paler, so that it is not read as a decline. */
export function weeklyBars<Week extends Period>(
  weeks: Week[],
  { end, valueOf, textOf, above }: Options<Week>,
): Plot.PlotOptions {
  const title = (week: Week) =>
    `Week ${week.day / WEEK + 1}${week.days < WEEK ? ` (${countOf(week.days, 'day')})` : ''}: ${textOf(week)}`;
  return {
    marginTop: 8,
    marginBottom: 34,
    x: {
      ...wholeAxis('Week'),
      domain: [weeks[0].day / WEEK, Math.max((end ?? 0) / WEEK, weeks[weeks.length - 1].day / WEEK + 1)],
    },
    y: {
      ...AXIS,
      grid: true,
      nice: true,
      ticks: 4,
      label: null,
      tickFormat: (value: number) => (Number.isInteger(value) ? compact(value) : ''),
    },
    opacity: { type: 'identity' },
    marks: [
      Plot.rectY(weeks, {
        x1: (week: Week) => middleOf(week) - 0.4,
        x2: (week: Week) => middleOf(week) + 0.4,
        y: valueOf,
        fill: BLUE,
        fillOpacity: ({ days }: Week) => (days < WEEK ? 0.4 : 0.85),
        rx: 2,
      }),
      above,
      Plot.ruleY([0], { strokeOpacity: 0.3 }),
      tipAlongX(weeks, middleOf, (week) => valueOf(week) ?? 0, title),
    ],
  };
}
