// APP-TGN's view: a node for each thing that a learner used in each window, read back from its shards.
import { dailyCounter } from '../../features/daily-activity.ts';
import type { Observation } from '../../features/observation.ts';
import type { Layout, Shapes } from '../app-tgn/layout.ts';
import { Planner } from '../app-tgn/planning.ts';
import { grainOf, type Preparation } from '../app-tgn/preparation.ts';
import type { Settings } from '../app-tgn/settings.ts';
import { temporalGraph } from '../app-tgn/temporal-graph.ts';
import type { Shard } from '../architecture.ts';
import { fedRow } from './rows.ts';
import {
  attributeFeatures,
  type Canvas,
  learnerNode,
  named,
  type NodeNumber,
  type Viewer,
} from './viewer.ts';

const SEQUENCES_A_SHARD = 128;

export function temporalViewer(preparation: Preparation, settings: Settings): Viewer {
  const { nodes: names } = preparation;
  const { window } = settings;
  const planner = new Planner(preparation, settings);
  const countDaily = dailyCounter(grainOf(settings), names, settings.omit);
  const channels = [...names, 'other'];
  const ofLearners = [
    ...attributeFeatures(preparation.attributeColumns),
    ...named([
      ...channels.map((name) => `${name} [so far]`),
      ...channels.map((name) => `${name} [staleness]`),
      'day',
    ]),
  ];
  const ofActivity = named([
    ...Array.from({ length: window }, (_, day) => `events [day -${window - day}]`),
    'staleness',
  ]);

  /** Each learner is asked about one day, so a shard's sequences are its rows. */
  const drawShard = ({ feed }: Shard<Shapes>, asked: Observation[], layout: Layout, canvas: Canvas) => {
    const { steps, nodesPerStep, edgesPerStep, rows } = layout;
    const learners = asked.map((observation, row) => ({
      owner: learnerNode(observation),
      node: canvas.node(learnerNode(observation), [
        ...Array.from(fedRow(feed.learner, row, rows)),
        ...Array.from(fedRow(feed.clock, row, rows)),
      ]),
      ends: temporalGraph(countDaily(observation), names.length, window, observation.day).ends,
      windows: 0,
      lastStep: -1,
      newest: new Map<number, NodeNumber>(),
    }));
    for (let step = 0; step < steps; step++) {
      const drawn: NodeNumber[] = [];
      for (let slot = step * nodesPerStep; slot < (step + 1) * nodesPerStep; slot++) {
        const learner = learners.at(Math.floor(feed.memoryRow[slot] / names.length));
        // The rest of the step is padding.
        if (!learner) break;
        if (learner.lastStep < step) learner.windows += 1;
        learner.lastStep = step;
        const kind = feed.eventNode[slot];
        const node = canvas.node(
          { ...learner.owner, type: 'activity', key: names[kind], day: learner.ends[learner.windows - 1] },
          fedRow(feed.events, slot, steps * nodesPerStep),
          ofLearners.length,
        );
        canvas.edge(learner.newest.get(kind) ?? null, node, 'REMEMBERED_BY');
        learner.newest.set(kind, node);
        drawn.push(node);
      }
      for (
        let edge = step * edgesPerStep;
        edge < (step + 1) * edgesPerStep && feed.edgeWeight[edge] > 0;
        edge++
      )
        canvas.edge(
          drawn[feed.edgeNeighbor[edge]],
          drawn[feed.edgeOwner[edge]],
          'SAME_DAY',
          feed.edgeWeight[edge],
        );
    }
    for (const { node, newest } of learners)
      for (const last of newest.values()) canvas.edge(last, node, 'LATEST_OF');
  };

  return {
    features: [...ofLearners, ...ofActivity],
    draw(observations, canvas) {
      const questions = observations.map((observation) => ({ observation, days: [observation.day] }));
      const layout = planner.layout(questions, SEQUENCES_A_SHARD);
      for (const shard of planner.shards(questions, layout))
        drawShard(
          shard,
          shard.answers.question.map((question) => observations[question]),
          layout,
          canvas,
        );
    },
  };
}
