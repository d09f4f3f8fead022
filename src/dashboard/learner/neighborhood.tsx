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

const LONGEST_LABEL = 16;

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
      hint="Around the learner: their strongest ties and closest look-alikes, colored by risk."
      query={query}
      height={400}
    >
      {({ dataset }) => {
        const center = dataset?.course?.enrollment;
        if (!center || graphOf(center).links.length === 0)
          return (
            <Notice title="No neighbors">
              They have no ties to classmates. Ties come from forum logs, or a table of who works with whom.
            </Notice>
          );
        return (
          <>
            <Graph center={center} day={subject.day} />
            {center.peers.length > 0 && (
              <Text size="xs" c="dimmed" mt="xs">
                Tied to <Names neighbors={center.peers.flatMap(({ enrollment }) => enrollment ?? [])} />.
              </Text>
            )}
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
      layout: 'none',
      top: 34,
      bottom: 34,
      left: 110,
      right: 110,
      preserveAspect: 'contain',

      emphasis: { focus: 'adjacency' },
      label: {
        show: true,
        fontSize: 11,
        color: ink.text,
        width: 96,
        overflow: 'truncate',
        formatter: ({ data: { neighbor } }: Drawn) =>
          neighbor && neighbor.id !== center.id ? shortName(neighbor.learner) : '',
      },
      tooltip: { formatter: ({ data: { neighbor } }: Drawn) => (neighbor ? describe(neighbor) : '') },
      data: nodes.map((neighbor, position) => {
        // A ring around the learner, on which no two labels collide.
        const angle = (2 * Math.PI * (position - 0.5)) / (nodes.length - 1);
        const [x, y] = position === 0 ? [0, 0] : [120 * Math.sin(angle), -100 * Math.cos(angle)];
        const [risk, isCenter] = [neighbor.prediction?.risk, neighbor.id === center.id];
        return {
          name: neighbor.id,
          neighbor,
          x,
          y,
          symbolSize: isCenter ? 30 : 16,
          label: { position: Math.abs(x) < 12 ? (y < 0 ? 'top' : 'bottom') : x > 0 ? 'right' : 'left' },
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
        height={400}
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

/** Long names often begin alike, and then a key tells more. */
function shortName(learner: Neighbor['learner']): string {
  const name = nameOf(learner);
  return name.length > LONGEST_LABEL && learner.key.length <= LONGEST_LABEL ? learner.key : name;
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
      <Names neighbors={peers} />. Without the ties and features that the explainer names, its probability
      changes by {points(-explanation.fidelity)}; without as many random ones, by{' '}
      {points(-explanation.randomFidelity)}.
    </Text>
  );
}

/** The graph is a canvas, so these are how a keyboard reaches its learners. */
function Names({ neighbors }: { neighbors: Neighbor[] }) {
  return neighbors.map(({ id, learner, course }, position) => (
    <Fragment key={id}>
      {position > 0 && ', '}
      <u>
        <LearnerLink learner={learner} course={course.key} />
      </u>
    </Fragment>
  ));
}
