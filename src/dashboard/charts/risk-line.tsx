import * as Plot from '@observablehq/plot';
import { chance, dayName, WEEK } from '../parts/wording.ts';
import { Chart, SHARE_AXIS, tipAlongX, wholeAxis } from './chart.tsx';
import { GRAY, ORANGE } from './colors.ts';

/** A null risk leaves a gap. */
export interface RiskAtDay {
  day: number;
  risk: number | null;
}

interface Props {
  label: string;
  risks: RiskAtDay[];
  /** Drawn dashed, to hold the risks against. */
  reference?: RiskAtDay[];
  /** The course's last day, so that a running course is seen to be under way. */
  end: number | null;
  /** The day to mark. */
  chosen?: number | null;
  small?: boolean;
}

const week = ({ day }: RiskAtDay) => day / WEEK;

/** Always from 0 to 100%, so that any two can be compared by eye. */
export function RiskLine({ label, risks, reference = [], end, chosen, small }: Props) {
  const known = risks.filter(({ risk }) => risk !== null);
  const text = ({ day, risk }: RiskAtDay) => `${dayName(day)}: ${risk === null ? 'withheld' : chance(risk)}`;
  const marked = known.filter(({ day }) => day === (chosen ?? known.at(-1)?.day));
  const days = [0, end ?? 0, ...[...risks, ...reference].map(({ day }) => day)];
  return (
    <Chart
      label={`${label}. ${[known[0], ...marked].filter(Boolean).map(text).join('. ')}`}
      height={small ? 104 : 190}
      options={{
        marginTop: 8,
        marginBottom: small ? 20 : 34,
        x: {
          ...wholeAxis(small ? null : 'Week'),
          domain: [Math.min(...days) / WEEK, Math.max(...days) / WEEK],
        },
        y: { ...SHARE_AXIS, ...(small && { ticks: [0, 0.5, 1] }) },
        marks: [
          Plot.areaY(risks, { x: week, y: 'risk', fill: ORANGE, fillOpacity: 0.1 }),
          Plot.lineY(reference, { x: week, y: 'risk', stroke: GRAY, strokeDasharray: '4 4' }),
          Plot.lineY(risks, { x: week, y: 'risk', stroke: ORANGE, strokeWidth: 2 }),
          (!small && Plot.ruleX(marked, { x: week, strokeOpacity: 0.4 })) || null,
          Plot.dot(marked, { x: week, y: 'risk', r: 4, fill: ORANGE, stroke: 'var(--mantine-color-body)' }),
          tipAlongX(known, week, ({ risk }) => risk, text),
        ],
      }}
    />
  );
}

/** Leaves out what has no day, as in a table. */
export function risksOverTime<Row extends { day: number | null }>(
  rows: Row[],
  riskOf: (row: Row) => number | null | undefined,
): RiskAtDay[] {
  return rows.flatMap((row) => (row.day === null ? [] : { day: row.day, risk: riskOf(row) ?? null }));
}
