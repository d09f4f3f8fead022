import { ActionIcon, Box, Group, SegmentedControl, Tooltip } from '@mantine/core';
import { polygonContains } from 'd3-polygon';
import { ScatterChart } from 'echarts/charts';
import { BrushComponent, DataZoomInsideComponent, GridSimpleComponent } from 'echarts/components';
import { type EChartsType, use as register } from 'echarts/core';
import { Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import { useEffect, useEffectEvent, useMemo, useState } from 'react';
import { GRAY } from '../charts/colors.ts';
import { EChart } from '../charts/echart.tsx';
import { chance, countOf, line } from '../parts/wording.ts';
import type { Columns, PointGroup } from './groups.ts';

register([ScatterChart, GridSimpleComponent, DataZoomInsideComponent, BrushComponent]);

interface Props {
  columns: Columns;
  groups: PointGroup[];
  selected: number[] | null;
  onSelect: (members: number[] | null) => void;
}

/** In percent of each axis. */
interface Window {
  start: number;
  end: number;
}

const ZOOMS = [
  { label: 'Zoom in', Icon: ZoomIn, factor: 0.6 },
  { label: 'Zoom out', Icon: ZoomOut, factor: 1 / 0.6 },
  { label: 'Show everything', Icon: Maximize, factor: Infinity },
];

/** From here on, points are small squares, which a canvas fills many times faster than circles. */
const CROWD = 4000;

export function Scatter({ columns, groups, selected, onSelect }: Props) {
  const [chart, setChart] = useState<EChartsType | null>(null);
  const [tool, setTool] = useState('select');
  const layers = useMemo(() => layersOf(groups, selected), [groups, selected]);
  const option = useMemo(() => optionOf(columns, layers), [columns, layers]);

  const encircle = useEffectEvent((event: unknown) => {
    const outline = (event as { areas: { coordRange: [number, number][] }[] }).areas.at(0)?.coordRange ?? [];
    if (outline.length < 3) return;
    chart?.dispatchAction({ type: 'brush', areas: [] });
    onSelect(
      columns.x.flatMap((x, position) =>
        polygonContains(outline, [x, columns.y[position]]) ? position : [],
      ),
    );
  });
  useEffect(() => void chart?.on('brushEnd', (event) => encircle(event)), [chart]);
  useEffect(() => {
    chart?.dispatchAction({
      type: 'takeGlobalCursor',
      key: 'brush',
      brushOption: { brushType: tool === 'select' && 'polygon' },
    });
  }, [chart, tool, option]);
  useEffect(() => {
    if (chart) zoom(chart, Infinity);
  }, [chart, columns]);

  return (
    <Box pos="relative" className="course-card" p={0}>
      <EChart
        merge
        label={`A map of ${countOf(columns.x.length, 'enrollment')}. The buttons below it list each color's learners.`}
        height="clamp(420px, 100dvh - 400px, 62vw)"
        option={option}
        onReady={setChart}
        onClick={({ seriesIndex = 0, dataIndex }) => onSelect([layers[seriesIndex].members[dataIndex]])}
      />
      <Group pos="absolute" top={8} right={8} gap={6}>
        <SegmentedControl
          aria-label="What dragging does"
          size="xs"
          value={tool}
          onChange={setTool}
          data={[
            { value: 'select', label: 'Select' },
            { value: 'move', label: 'Move' },
          ]}
        />
        {ZOOMS.map(({ label, Icon, factor }) => (
          <Tooltip key={label} label={label}>
            <ActionIcon
              variant="default"
              size={30}
              aria-label={label}
              onClick={() => chart && zoom(chart, factor)}
            >
              <Icon size={15} />
            </ActionIcon>
          </Tooltip>
        ))}
      </Group>
    </Box>
  );
}

function zoom(chart: EChartsType, factor: number): void {
  const windows = (chart.getOption() as { dataZoom?: Window[] } | undefined)?.dataZoom ?? [];
  const batch = windows.map(({ start, end }, dataZoomIndex) => {
    const [middle, reach] = [(start + end) / 2, ((end - start) / 2) * factor];
    return { dataZoomIndex, start: Math.max(0, middle - reach), end: Math.min(100, middle + reach) };
  });
  if (batch.some(({ start, end }, axis) => start !== windows[axis].start || end !== windows[axis].end))
    chart.dispatchAction({ type: 'dataZoom', batch });
}

type Layer = PointGroup & { isFaded: boolean };

/** The faded first, and then the larger groups, so that nothing small is buried. */
function layersOf(groups: PointGroup[], selected: number[] | null): Layer[] {
  const chosen = selected && new Set(selected);
  const bySize = groups.toSorted((a, b) => b.members.length - a.members.length);
  return [true, false]
    .flatMap((isFaded) =>
      bySize.map((group) => ({
        ...group,
        isFaded,
        members: group.members.filter((position) => (chosen?.has(position) === false) === isFaded),
      })),
    )
    .filter(({ members }) => members.length > 0);
}

/** An end of an axis, with a little room beside the outermost point. */
const beyond =
  (side: 1 | -1) =>
  ({ min, max }: { min: number; max: number }) =>
    (side > 0 ? max : min) + side * 0.03 * (max - min || 1);

function optionOf({ x, y, learners, courses, risks }: Columns, layers: Layer[]) {
  const axis = { type: 'value', show: false, min: beyond(-1), max: beyond(1) };
  const isCrowd = x.length >= CROWD;
  return {
    grid: { top: 40, right: 8, bottom: 8, left: 8 },
    xAxis: axis,
    yAxis: axis,
    dataZoom: ['xAxisIndex', 'yAxisIndex'].map((index) => ({
      type: 'inside',
      [index]: 0,
      filterMode: 'none',
      minSpan: 0.5,
      throttle: 16,
    })),
    // It only draws the outline. Testing every point as it grows would make it lag.
    brush: {
      xAxisIndex: 0,
      yAxisIndex: 0,
      seriesIndex: [],
      transformable: false,
      brushStyle: { color: '#3d8bd422', borderColor: '#3d8bd4' },
    },
    series: layers.map(({ label, color, members, isFaded }) => ({
      type: 'scatter',
      data: Float32Array.from(members.flatMap((position) => [x[position], y[position]])),
      dimensions: ['x', 'y'],
      large: true,
      largeThreshold: 0,
      progressive: 0,
      symbolSize: isCrowd ? 3 : 7,
      itemStyle: isFaded ? { color: GRAY, opacity: 0.2 } : { color, opacity: 0.8 },
      tooltip: {
        formatter: ({ dataIndex }: { dataIndex: number }) => {
          const position = members[dataIndex];
          return line(
            learners[position],
            courses[position],
            label,
            risks[position] !== null && `risk ${chance(risks[position])}`,
          );
        },
      },
    })),
  };
}
