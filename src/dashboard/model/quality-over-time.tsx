import * as Plot from '@observablehq/plot';
import { AXIS, Chart, tipAlongX, wholeAxis } from '../charts/chart.tsx';
import { ACCENT, GRAY } from '../charts/colors.ts';
import { rangeText } from '../charts/interval.tsx';
import { Notice } from '../parts/notice.tsx';
import { Panel } from '../parts/panel.tsx';
import { dayName, decimal, WEEK } from '../parts/wording.ts';
import type { CardPart } from './query.ts';

const GUESSING = 0.5;

export function QualityOverTime({ query, model: { card } }: CardPart) {
  const unit = card.byStage.length > 0 ? 'Stage' : 'Week';
  const rows = [
    ...card.byStage.map(({ stage, scores }) => ({ at: stage, name: `Stage ${stage}`, scores })),
    ...card.byDay.map(({ day, scores }) => ({ at: day / WEEK, name: dayName(day), scores })),
  ].flatMap(({ scores: { listAuc }, ...row }) => (listAuc ? { ...row, ...listAuc } : []));
  const text = (row: (typeof rows)[number]) => `${row.name}: ${decimal(row.value)} (${rangeText(row) ?? ''})`;
  return (
    <Panel
      title={`Quality by ${unit.toLowerCase()}`}
      hint="List AUC among those still enrolled, with its 95% interval. The dashed line is guessing."
      query={query}
    >
      {() =>
        rows.length < 2 ? (
          <Notice title="It was tested at one time only">
            To see how early it can tell, train without a day on data that has dates.
          </Notice>
        ) : (
          <Chart
            label={`List AUC, from ${text(rows[0])} to ${text(rows[rows.length - 1])}`}
            height={310}
            options={{
              marginBottom: 34,
              marginTop: 8,
              x: wholeAxis(unit),
              y: {
                ...AXIS,
                label: null,
                grid: true,
                nice: true,
                ticks: 5,
                domain: [Math.min(GUESSING, ...rows.map(({ low }) => low)), 1],
              },
              marks: [
                Plot.areaY(rows, { x: 'at', y1: 'low', y2: 'high', fill: ACCENT, fillOpacity: 0.15 }),
                Plot.ruleY([GUESSING], { stroke: GRAY, strokeDasharray: '4 4' }),
                Plot.lineY(rows, { x: 'at', y: 'value', stroke: ACCENT, strokeWidth: 2 }),
                tipAlongX(
                  rows,
                  ({ at }) => at,
                  ({ value }) => value,
                  text,
                ),
              ],
            }}
          />
        )
      }
    </Panel>
  );
}
