import * as Plot from '@observablehq/plot';
import { SHARE_AXIS } from '../charts/chart.tsx';
import { GRAY } from '../charts/colors.ts';

/** Two shares against each other, over the diagonal. */
export function unitSquare(x: string, y: string, marks: Plot.Markish[]): Plot.PlotOptions {
  return {
    marginBottom: 36,
    marginRight: 18,
    x: { ...SHARE_AXIS, label: x },
    y: { ...SHARE_AXIS, label: y },
    marks: [
      Plot.line(
        [
          [0, 0],
          [1, 1],
        ],
        { stroke: GRAY, strokeDasharray: '4 4' },
      ),
      ...marks,
    ],
  };
}
