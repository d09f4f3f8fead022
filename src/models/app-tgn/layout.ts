// A learner is idle in half of all windows, and uses half the nodes in the others, so a dense
// learners × windows × nodes × nodes batch would be six parts in seven padding. A shard is instead a series
// of steps, each with room for so many nodes and edges, and a learner's windows are dealt to the emptiest.
import { maximum, mean, sum } from '../../numeric/statistics.ts';
import { floats, indices } from '../../tensor/inputs.ts';
import type { TemporalGraph } from './temporal-graph.ts';

/** What a shard has room for. */
export interface Layout {
  sequences: number;
  steps: number;
  nodesPerStep: number;
  edgesPerStep: number;
  /** Predictions. */
  rows: number;
}

export interface Widths {
  nodeCount: number;
  /** Of a node's features in one window. */
  event: number;
  /** Of the learner features that are compared with the dictionary. */
  learner: number;
  /** Of what says how stale each memory is, and what day it is. */
  clock: number;
}

export function shapesOf({ steps, nodesPerStep, edgesPerStep, rows }: Layout, widths: Widths) {
  return {
    events: floats(steps * nodesPerStep, widths.event),
    eventNode: indices(steps * nodesPerStep),
    /** Each active node's row in the table of memories. */
    memoryRow: indices(steps, nodesPerStep),
    /** An edge's own node and its neighbor, as positions among the step's active nodes. */
    edgeOwner: indices(steps, edgesPerStep),
    edgeNeighbor: indices(steps, edgesPerStep),
    /** The position of the edge that runs the other way. */
    edgeReverse: indices(steps, edgesPerStep),
    /** The days that its ends share. 0 for padding. */
    edgeWeight: floats(steps, edgesPerStep, 1),
    /** Where each node's memory at a row's day is found: 0 if it has none yet, else 1 more than its slot in `events`. */
    readout: indices(widths.nodeCount * rows),
    learner: floats(rows, widths.learner),
    clock: floats(rows, widths.clock),
  };
}

export type Shapes = ReturnType<typeof shapesOf>;

/** Sizes a shard for about `size` sequences like those in `sample`. Any one sequence within `limits` fits. */
export function layoutFor(
  sample: { graph: TemporalGraph; days: number[] }[],
  size: number,
  limits: { windows: number; days: number; nodeCount: number },
): Layout {
  const steps = Math.max(1, limits.windows);
  const perShard = (amount: (sequence: (typeof sample)[number]) => number) => size * mean(sample.map(amount));
  const nodes = perShard(({ graph }) => graph.nodes.length);
  const edges = perShard(({ graph }) => sum(graph.edgeCounts));
  const atLeast = (...amounts: number[]) => Math.ceil(maximum(amounts));
  return {
    sequences: atLeast(1.25 * size),
    steps,
    nodesPerStep: atLeast((1.09 * nodes) / steps, limits.nodeCount),
    edgesPerStep: atLeast((1.05 * edges) / steps, limits.nodeCount ** 2),
    rows: atLeast(1.04 * perShard(({ days }) => days.length), limits.days),
  };
}
