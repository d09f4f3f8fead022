import { useComputedColorScheme } from '@mantine/core';
import { type EChartsCoreOption, type EChartsType, init, use as register } from 'echarts/core';
import { CanvasRenderer } from 'echarts/renderers';
import { TooltipComponent } from 'echarts/components';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { theme } from '../theme.ts';

register([CanvasRenderer, TooltipComponent]);

interface Props {
  label: string;
  height: number | string;
  /** Drawn anew whenever it is another object. */
  option: EChartsCoreOption;
  /** Keeps what the user has zoomed to when `option` changes. */
  merge?: boolean;
  onClick?: (event: { dataType?: string; data: unknown; seriesIndex?: number; dataIndex: number }) => void;
  onReady?: (chart: EChartsType) => void;
}

/** A canvas cannot read the page's CSS. */
export function useInk() {
  const isDark = useComputedColorScheme(undefined, { getInitialValueInEffect: false }) === 'dark';
  return isDark ? DARK_INK : LIGHT_INK;
}

const LIGHT_INK = { text: '#18212f', faint: '#b4bdca', paper: '#ffffff', highlight: '#7a3fc4' };
const DARK_INK = { text: '#e3e8f0', faint: '#566275', paper: '#181f2a', highlight: '#c9a2ff' };

/** Apache ECharts, for what Plot does not draw: flows, graphs, and tens of thousands of points. */
export function EChart({ label, height, option, merge = false, onClick, onReady }: Props) {
  const place = useRef<HTMLDivElement>(null);
  const [chart, setChart] = useState<EChartsType | null>(null);
  const ink = useInk();
  const click = useEffectEvent<NonNullable<Props['onClick']>>((event) => onClick?.(event));
  const ready = useEffectEvent((made: EChartsType) => onReady?.(made));

  useEffect(() => {
    const element = place.current as HTMLDivElement;
    const made = init(element);
    made.on('click', (event) => click(event));
    const observer = new ResizeObserver(() => {
      // ECharts cannot lay out a flow without any width.
      if (element.clientWidth === 0) return;
      if (element.clientWidth !== made.getWidth() || element.clientHeight !== made.getHeight()) made.resize();
    });
    observer.observe(element);
    setChart(made);
    ready(made);
    return () => {
      observer.disconnect();
      made.dispose();
    };
  }, []);

  useEffect(() => {
    // As rich text, a tooltip is drawn on the canvas. Otherwise a learner's key would be read as HTML.
    const tooltip = {
      renderMode: 'richText',
      confine: true,
      backgroundColor: ink.paper,
      textStyle: { color: ink.text, fontSize: 12 },
    };
    chart?.setOption(
      { animation: false, textStyle: { fontFamily: theme.fontFamily }, tooltip, ...option },
      merge ? { replaceMerge: 'series' } : { notMerge: true },
    );
  }, [chart, option, merge, ink]);

  return (
    <div
      ref={place}
      role="img"
      aria-label={label}
      aria-busy={!chart}
      style={{ height, overflow: 'hidden' }}
    />
  );
}
