import { useElementSize } from '@mantine/hooks';
import * as Plot from '@observablehq/plot';
import { useLayoutEffect, useRef } from 'react';

interface Props {
  /** What it shows, for those who cannot see it. */
  label: string;
  height: number;
  options: Plot.PlotOptions;
}

/** An Observable Plot, as wide as its place. */
export function Chart({ label, height, options }: Props) {
  const { ref, width } = useElementSize<HTMLDivElement>();
  const canvas = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (width > 0)
      canvas.current?.replaceChildren(
        Plot.plot({ width, height, marginTop: 22, marginRight: 12, ...options }),
      );
  }, [width, height, options]);
  return (
    <div ref={ref} className="chart" role="img" aria-label={label} aria-busy={width === 0}>
      <div ref={canvas} style={{ height }} aria-hidden />
    </div>
  );
}

export const AXIS = { tickSize: 0, tickPadding: 7, labelArrow: 'none' } as const;

export const SHARE_AXIS = {
  ...AXIS,
  domain: [0, 1],
  ticks: [0, 0.25, 0.5, 0.75, 1],
  tickFormat: '.0%',
  grid: true,
  label: null,
};

/** For weeks, epochs and stages, which have no fractions. */
export function wholeAxis(label: string | null): Plot.ScaleOptions {
  return {
    ...AXIS,
    label,
    tickSpacing: 60,
    tickFormat: (value: number) => (Number.isInteger(value) ? String(value) : ''),
  };
}

/** Shows `text` for the point nearest to the pointer. */
export function tipAlongX<Row>(
  rows: Row[],
  x: (row: Row) => number,
  y: (row: Row) => number | null,
  text: (row: Row) => string,
): Plot.Markish {
  return Plot.tip(
    rows,
    Plot.pointerX({ x, y, title: text, fontSize: 12, stroke: 'var(--mantine-color-default-border)' }),
  );
}
