import * as Plot from '@observablehq/plot';
import { AXIS, Chart, SHARE_AXIS } from '../charts/chart.tsx';
import { Legend } from '../charts/legend.tsx';
import { countOf, percent } from '../parts/wording.ts';
import type { Stage } from './tiers-query.ts';

const WITHHELD = { label: 'Withheld', color: 'var(--line)' };

export function TierShares({ stages, colorOf }: { stages: Stage[]; colorOf: (label: string) => string }) {
  const parts = stages.flatMap(({ number, day, shares }) => {
    const stage = `Stage ${number}\nday ${day}`;
    const known = shares.flatMap(({ label, learners, share }) =>
      share === null
        ? []
        : {
            stage,
            share,
            color: colorOf(label),
            text: `${label}: ${percent(share)}${learners === null ? '' : `, ${countOf(learners, 'learner')}`}`,
          },
    );
    const rest = 1 - known.reduce((total, { share }) => total + share, 0);
    return known.length < shares.length
      ? [...known, { stage, share: rest, color: WITHHELD.color, text: WITHHELD.label }]
      : known;
  });
  const swatches = stages[0].shares.map(({ label }) => ({ label, color: colorOf(label) }));
  return (
    <>
      <Chart
        label={`Shares of each tier. ${parts.map(({ stage, text }) => `${stage}, ${text}`).join('. ')}`}
        height={330}
        options={{
          marginTop: 8,
          marginBottom: 36,
          x: { ...AXIS, label: null, padding: 0.25, domain: parts.map(({ stage }) => stage) },
          y: SHARE_AXIS,
          color: { type: 'identity' },
          marks: [
            Plot.barY(parts, {
              x: 'stage',
              y: 'share',
              fill: 'color',
              title: 'text',
              reverse: true,
              stroke: 'var(--mantine-color-body)',
              tip: { fontSize: 12 },
            }),
          ],
        }}
      />
      <Legend
        items={parts.some(({ color }) => color === WITHHELD.color) ? [...swatches, WITHHELD] : swatches}
      />
    </>
  );
}
