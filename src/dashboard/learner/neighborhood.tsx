import { Text } from '@mantine/core';
import { GraphChart } from 'echarts/charts';
import { use as register } from 'echarts/core';
import { Fragment, useMemo } from 'react';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { GRAY, RISK_BANDS, riskBand } from '../charts/colors.ts';
import { EChart, useInk } from '../charts/echart.tsx';
import { Legend } from '../charts/legend.tsx';
import { LearnerLink } from '../parts/learner-link.tsx';
import { Notice } from '../parts/notice.tsx';
import { Panel } from '../parts/panel.tsx';
import { chance, nameOf, networkName, points } from '../parts/wording.ts';
import { type ModelSummary, offers, useDataset } from '../session/session.ts';
import { useAddress } from '../shell/address.ts';
import { graphOf, influentialPeers } from './neighborhood-graph.ts';
import { type Center, type Neighbor, NEIGHBORHOOD } from './neighborhood-query.ts';
import type { Subject } from './query.ts';

register([GraphChart]);

interface Props {
  subject: Subject;
  /** A current model that has a graph of learners to explain. */
  explainer: ModelSummary | null;
  isScored: boolean;
}

export default function Neighborhood({ subject, explainer, isScored }: Props) {
  const { currentModel } = useDataset();
  const query = usePanelQuery(NEIGHBORHOOD, {
    ...subject,
    explainer: explainer?.id,
    withExplanation: isScored && explainer !== null,
    withSimilar: isScored && offers(currentModel, 'EMBEDDINGS'),
  });
  return (
    <Panel
      title="Neighborhood"
      hint="Their strongest ties and closest look-alikes, colored by risk. Choose one to open it."
      query={query}
      height={400}
    >
      {({ dataset }) => {
        const center = dataset?.course?.enrollment;
        if (!center || (center.peers.length === 0 && !center.similar?.length))
          return (
            <Notice title="No neighbors">
              They have no ties to classmates. Ties come from forum logs, or a table of who works with whom.
            </Notice>
          );
        return (
          <>
            <Graph center={center} day={subject.day} />
            <Explanation center={center} explainer={explainer} />
          </>
        );
      }}
    </Panel>
  );
}

interface Drawn {
  data: { neighbor?: Neighbor };
}

function Graph({ center, day }: { center: Center; day: Subject['day'] }) {
  const ink = useInk();
  const { linkTo, goTo } = useAddress();
  const { nodes, links } = useMemo(() => graphOf(center), [center]);
  const lines = useMemo(
    () => ({
      influential: { label: 'The model leans on this tie', color: ink.highlight, stroke: 'solid' as const },
      tied: { label: 'Tie', color: GRAY, stroke: 'solid' as const },
      alike: { label: 'Look-alike', color: ink.faint, stroke: 'dashed' as const },
    }),
    [ink],
  );
  const option = useMemo(() => {
    const series = {
      type: 'graph',
      layout: 'force',
      force: {
        initLayout: 'circular',
        layoutAnimation: false,
        repulsion: 260,
        edgeLength: [70, 120],
        gravity: 0.18,
      },
      emphasis: { focus: 'adjacency' },
      label: {
        show: true,
        position: 'bottom',
        fontSize: 10,
        color: ink.text,
        width: 84,
        overflow: 'truncate',
        formatter: ({ data: { neighbor } }: Drawn) => (neighbor ? nameOf(neighbor.learner) : ''),
      },
      tooltip: { formatter: ({ data: { neighbor } }: Drawn) => (neighbor ? describe(neighbor) : '') },
      data: nodes.map((neighbor) => {
        const [risk, isCenter] = [neighbor.prediction?.risk, neighbor.id === center.id];
        return {
          name: neighbor.id,
          neighbor,
          symbolSize: isCenter ? 30 : 16,
          label: { fontWeight: isCenter ? 700 : 400 },
          itemStyle: {
            color: risk == null ? GRAY : riskBand(risk).color,
            borderColor: isCenter ? ink.text : ink.paper,
            borderWidth: 2,
          },
        };
      }),
      links: links.map(({ source, target, kind, strength }) => ({
        source,
        target,
        lineStyle: {
          color: lines[kind].color,
          type: lines[kind].stroke,
          width: 1 + 2.5 * strength,
          opacity: 0.9,
        },
      })),
    };
    return { series };
  }, [center.id, nodes, links, lines, ink]);

  return (
    <>
      <EChart
        label={`A graph of ${nodes.map(describe).join('; ')}`}
        height={360}
        option={option}
        onClick={(event) => {
          const { neighbor } = (event as Drawn).data;
          if (neighbor)
            goTo(linkTo('/learner', { course: neighbor.course.key, learner: neighbor.learner.key, day }));
        }}
      />
      <Legend
        items={[
          ...RISK_BANDS,
          ...(nodes.some(({ prediction }) => prediction?.risk == null)
            ? [{ label: 'No risk given', color: GRAY }]
            : []),
        ]}
      />
      <Legend
        items={Object.entries(lines).flatMap(([kind, line]) =>
          links.some((link) => link.kind === kind) ? line : [],
        )}
      />
    </>
  );
}

function describe({ learner, course, prediction }: Neighbor): string {
  return `${nameOf(learner)} in ${course.key}${prediction?.risk == null ? '' : `, risk ${chance(prediction.risk)}`}`;
}

function Explanation({ center, explainer }: { center: Center; explainer: ModelSummary | null }) {
  const { explanation } = center;
  const peers = influentialPeers(center);
  if (!explainer)
    return (
      <Text size="xs" c="dimmed" mt="xs">
        No tie is highlighted: that takes a current model on a graph of learners, such as the Social GCN or
        A-MTGCN.
      </Text>
    );
  if (!explanation) return null;
  return (
    <Text size="xs" c="dimmed" mt="xs">
      For “{explanation.label}”, the {networkName(explainer.architecture)} model leans on{' '}
      {peers.length === 0 && 'no tie in particular'}
      {peers.map(({ id, learner, course }, position) => (
        <Fragment key={id}>
          {position > 0 && ', '}
          <u>
            <LearnerLink learner={learner} course={course.key} />
          </u>
        </Fragment>
      ))}
      . Without the ties and features that the explainer names, its probability changes by{' '}
      {points(-explanation.fidelity)}; without as many random ones, by {points(-explanation.randomFidelity)}.
    </Text>
  );
}
