import { Group, Text } from '@mantine/core';
import { SankeyChart } from 'echarts/charts';
import { use as register } from 'echarts/core';
import { useMemo } from 'react';
import { EChart, useInk } from '../charts/echart.tsx';
import { Notice } from '../parts/notice.tsx';
import { countOf, WITHHELD_NOTE } from '../parts/wording.ts';
import type { Cell, Stage, Transition } from './tiers-query.ts';

register([SankeyChart]);

interface Props {
  stages: Stage[];
  transitions: Transition[];
  colorOf: (label: string) => string;
  onChoose?: (cell: Cell) => void;
}

interface Drawn {
  data: { text: string; tier: string };
}

const nodeName = (stage: number, tier: string) => `${stage} ${tier}`;

export function Flow({ stages, transitions, colorOf, onChoose }: Props) {
  const ink = useInk();
  const option = useMemo(() => {
    const links = transitions.flatMap(({ fromStage, toStage, cells }) =>
      cells.flatMap(({ from, to, learners }) =>
        learners
          ? {
              source: nodeName(fromStage, from),
              target: nodeName(toStage, to),
              value: learners,
              text: `${from} → ${to}: ${countOf(learners, 'learner')}`,
              cell: { fromStage, toStage, from, to },
            }
          : [],
      ),
    );
    const linked = new Set(links.flatMap(({ source, target }) => [source, target]));
    const nodes = stages.flatMap(({ number, shares }, depth) =>
      shares
        .filter(({ label, learners }) => Boolean(learners) || linked.has(nodeName(number, label)))
        .map(({ label, learners }) => ({
          name: nodeName(number, label),
          tier: label,
          // Else a tier would seem to shrink where its moves are withheld.
          value: learners ?? 0,
          text: `${label}: ${learners === null ? 'withheld' : countOf(learners, 'learner')}`,
          depth,
          itemStyle: { color: colorOf(label) },
          label: { position: depth === stages.length - 1 ? 'left' : 'right' },
        })),
    );
    const series = {
      type: 'sankey',
      data: nodes,
      links,
      top: 6,
      bottom: 8,
      left: 0,
      right: 0,
      nodeWidth: 14,
      nodeGap: 12,
      draggable: false,
      // Tiers stay in their order, best on top.
      layoutIterations: 0,
      emphasis: { focus: 'adjacency' },
      lineStyle: { color: 'gradient', opacity: 0.35 },
      label: { color: ink.text, textBorderWidth: 0, formatter: ({ data }: Drawn) => data.tier },
      tooltip: { formatter: ({ data }: Drawn) => data.text },
    };
    return links.length > 0 ? { series } : null;
  }, [stages, transitions, colorOf, ink]);

  if (!option) return <Notice title="Every move is withheld">{WITHHELD_NOTE}</Notice>;
  return (
    <>
      <EChart
        label="The flow of learners between tiers. The tables of transitions hold the same figures."
        height={330}
        option={option}
        onClick={({ dataType, data }) => dataType === 'edge' && onChoose?.((data as { cell: Cell }).cell)}
      />
      <Group justify="space-between">
        {stages.map(({ number }) => (
          <Text key={number} size="xs" c="dimmed">
            Stage {number}
          </Text>
        ))}
      </Group>
      {transitions.some(({ cells }) => cells.some(({ withheld }) => withheld)) && (
        <Text size="xs" c="dimmed" mt="xs">
          Withheld moves and tiers are not drawn, so a gap does not mean that nobody moved.
        </Text>
      )}
    </>
  );
}
