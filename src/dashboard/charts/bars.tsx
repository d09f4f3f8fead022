import * as Plot from '@observablehq/plot';
import { AXIS, Chart } from './chart.tsx';

interface Bar {
  name: string;
  value: number;
  color: string;
}

/** A ranking of a few named amounts, each with its figure. */
export function Bars({
  label,
  bars,
  format,
}: {
  label: string;
  bars: Bar[];
  format: (value: number) => string;
}) {
  return (
    <Chart
      label={`${label}: ${bars.map(({ name, value }) => `${name} ${format(value)}`).join(', ')}`}
      height={26 * bars.length + 4}
      options={{
        marginTop: 2,
        marginBottom: 2,
        marginLeft: 130,
        marginRight: 56,
        x: { axis: null },
        y: { domain: bars.map(({ name }) => name), padding: 0.35 },
        color: { type: 'identity' },
        marks: [
          Plot.axisY({ ...AXIS, label: null, lineWidth: 10, textOverflow: 'ellipsis', fontSize: 12 }),
          Plot.barX(bars, { x: 'value', y: 'name', fill: 'color', rx: 3 }),
          Plot.text(bars, {
            x: 'value',
            y: 'name',
            text: ({ value }: Bar) => format(value),
            dx: 6,
            textAnchor: 'start',
          }),
        ],
      }}
    />
  );
}
