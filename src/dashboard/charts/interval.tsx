import { Text } from '@mantine/core';
import * as Plot from '@observablehq/plot';
import { graphql } from '../api/graphql.ts';
import { decimal } from '../parts/wording.ts';
import { AXIS, Chart } from './chart.tsx';
import { ACCENT } from './colors.ts';

export const ESTIMATE = graphql(`
  fragment Interval on Estimate {
    value
    low
    high
  }
`);

export interface Estimate {
  value: number;
  low: number | null;
  high: number | null;
}

export const rangeText = ({ low, high }: Estimate, format = decimal) =>
  low === null || high === null ? null : `${format(low)} to ${format(high)}`;

/** A figure with its 95% interval. */
export function Figure({
  estimate,
  format = decimal,
}: {
  estimate: Estimate | null;
  format?: (value: number) => string;
}) {
  if (!estimate)
    return (
      <Text span c="dimmed">
        –
      </Text>
    );
  return (
    <>
      <Text span fw={500}>
        {format(estimate.value)}
      </Text>{' '}
      <Text span size="xs" c="dimmed" style={{ whiteSpace: 'nowrap' }}>
        {rangeText(estimate, format)}
      </Text>
    </>
  );
}

interface Row {
  name: string;
  estimate: Estimate | null;
  /** What to say where there is no estimate. */
  lack: string;
}

interface Props {
  label: string;
  rows: Row[];
  format?: (value: number) => string;
  x?: Plot.ScaleOptions;
}

/** Named figures as dots, with their intervals as lines. */
export function IntervalChart({ label, rows, format = decimal, x }: Props) {
  const known = rows.flatMap(({ name, estimate }) => (estimate ? { name, ...estimate } : []));
  const textOf = ({ name, estimate, lack }: Row) =>
    `${name}: ${estimate ? [format(estimate.value), rangeText(estimate, format)].filter(Boolean).join(', ') : lack}`;
  const longest = Math.min(26, Math.max(...rows.map(({ name }) => name.length)));
  return (
    <Chart
      label={`${label}. ${rows.map(textOf).join('. ')}`}
      height={26 * rows.length + 28}
      options={{
        marginTop: 4,
        marginBottom: 24,
        marginLeft: 16 + 7 * longest,
        marginRight: 56,
        x: { ...AXIS, grid: true, nice: true, label: null, ...x },
        y: { type: 'point', domain: rows.map(({ name }) => name) },
        marks: [
          Plot.axisY({ ...AXIS, label: null, lineWidth: 15, textOverflow: 'ellipsis', fontSize: 12 }),
          Plot.ruleY(known, {
            y: 'name',
            x1: 'low',
            x2: 'high',
            stroke: ACCENT,
            strokeWidth: 2,
            strokeLinecap: 'round',
          }),
          Plot.dot(known, { y: 'name', x: 'value', fill: ACCENT, r: 4 }),
          Plot.text(known, {
            y: 'name',
            frameAnchor: 'right',
            dx: 50,
            text: ({ value }: Estimate) => format(value),
            fill: 'var(--mantine-color-text)',
          }),
          Plot.text(
            rows.filter(({ estimate }) => !estimate),
            { y: 'name', frameAnchor: 'left', dx: 6, text: 'lack', fontStyle: 'italic' },
          ),
        ],
      }}
    />
  );
}
