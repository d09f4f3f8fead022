import * as Plot from '@observablehq/plot';
import { Chart, tipAlongX } from '../charts/chart.tsx';
import { ACCENT } from '../charts/colors.ts';
import { Panel } from '../parts/panel.tsx';
import { countOf, decimal, percent } from '../parts/wording.ts';
import type { CardPart } from './query.ts';
import { unitSquare } from './unit-square.ts';

export function Calibration({ query, model: { card } }: CardPart) {
  const bins = card.reliability ?? [];
  const channels = { x: 'promised', y: 'observed' };
  return (
    <Panel
      title="Calibration"
      hint={`On the diagonal, 30% comes true 3 times in 10.${card.overall ? ` The mean gap is ${decimal(card.overall.ece)}.` : ''}`}
      query={query}
    >
      {() => (
        <Chart
          label={`Predicted against observed: ${bins.map(({ promised, observed }) => `${percent(promised)} came true for ${percent(observed)}`).join(', ')}`}
          height={260}
          options={{
            r: { range: [2, 9] },
            ...unitSquare('Predicted', 'Came true', [
              Plot.line(bins, { ...channels, stroke: ACCENT, strokeWidth: 1.5 }),
              Plot.dot(bins, { ...channels, r: 'count', fill: ACCENT, stroke: 'var(--mantine-color-body)' }),
              tipAlongX(
                bins,
                ({ promised }) => promised,
                ({ observed }) => observed,
                ({ promised, observed, count }) =>
                  `Predicted ${percent(promised)}\nCame true for ${percent(observed)}\n${countOf(count, 'prediction')}`,
              ),
            ]),
          }}
        />
      )}
    </Panel>
  );
}
