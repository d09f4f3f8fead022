import * as Plot from '@observablehq/plot';
import { AXIS, Chart } from '../charts/chart.tsx';
import { unorderedColor } from '../charts/colors.ts';
import { Legend } from '../charts/legend.tsx';
import type { Experiment } from './query.ts';

export function Curve({ axis, rows }: { axis: string; rows: Experiment['rows'] }) {
  const lines = [...new Set(rows.map(({ variant }) => variant.series))].map((label, position) => ({
    label,
    color: unorderedColor(position),
  }));
  const points = rows.flatMap(({ variant: { series, at }, score }) =>
    score ? { series, at, ...score } : [],
  );
  return (
    <>
      <Chart
        label={`The score by ${axis}. The table below has the same figures.`}
        height={280}
        options={{
          marginBottom: 36,
          x: { ...AXIS, label: axis },
          y: { ...AXIS, label: null, grid: true, nice: true },
          color: { domain: lines.map(({ label }) => label), range: lines.map(({ color }) => color) },
          marks: [
            Plot.areaY(points, {
              x: 'at',
              y1: 'low',
              y2: 'high',
              fill: 'series',
              fillOpacity: 0.15,
              sort: 'at',
            }),
            Plot.lineY(points, {
              x: 'at',
              y: 'value',
              stroke: 'series',
              strokeWidth: 2,
              marker: 'circle',
              sort: 'at',
            }),
          ],
        }}
      />
      <Legend items={lines} />
    </>
  );
}
