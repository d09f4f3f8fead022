import * as Plot from '@observablehq/plot';
import { Chart, tipAlongX } from '../charts/chart.tsx';
import { ACCENT } from '../charts/colors.ts';
import { Notice } from '../parts/notice.tsx';
import { Panel } from '../parts/panel.tsx';
import { decimal, percent } from '../parts/wording.ts';
import type { CardPart } from './query.ts';
import { unitSquare } from './unit-square.ts';

export function Roc({ query, model: { metrics } }: CardPart) {
  const roc = metrics?.roc ?? [];
  const channels = { x: 'falseAlarmRate', y: 'recall' };
  return (
    <Panel
      title="ROC curve"
      hint="Whom each threshold catches, and at what cost. The diagonal is guessing."
      query={query}
    >
      {() =>
        roc.length === 0 ? (
          <Notice title="No single curve">
            It takes a risk and both outcomes in the test. Read the confusion matrix instead.
          </Notice>
        ) : (
          <Chart
            label={`An ROC curve with an area of ${decimal(metrics?.auc ?? NaN)}`}
            height={260}
            options={unitSquare('False alarms', 'Caught', [
              Plot.areaY(roc, { ...channels, y1: 0, y2: 'recall', fill: ACCENT, fillOpacity: 0.08 }),
              Plot.line(roc, { ...channels, stroke: ACCENT, strokeWidth: 2 }),
              tipAlongX(
                roc.slice(1),
                ({ falseAlarmRate }) => falseAlarmRate,
                ({ recall }) => recall,
                ({ threshold, recall, falseAlarmRate }) =>
                  `From a risk of ${percent(threshold)}\n${percent(recall)} caught\n${percent(falseAlarmRate)} false alarms`,
              ),
            ])}
          />
        )
      }
    </Panel>
  );
}
