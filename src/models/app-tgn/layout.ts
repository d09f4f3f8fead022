// A learner is idle in half of all windows, and uses half the nodes in the others, so a dense
// learners × windows × nodes × nodes batch would be six parts in seven padding. A shard is instead a series
// of steps, each with room for so many nodes and edges, and a learner's windows are dealt to the emptiest.
import { maximum, mean, sum } from '../../numeric/statistics.ts';
import { floats, indices } from '../../tensor/inputs.ts';
import type { WindowGraph } from './temporal-graph.ts';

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
    edgeEnds: indices(steps, edgesPerStep * 2),
    edgeOwner: indices(steps, edgesPerStep),
    /** The position of the edge itself, then of its reverse. */
    edgePairs: indices(steps, edgesPerStep * 2),
    /** Sums to 1 over a node's edges. 0 for padding. */
    edgeShare: floats(steps, edgesPerStep, 1),
    /** Where each node's memory at a row's day is found: its initial one, or one that a step made. */
    readout: indices(widths.nodeCount * rows),
    learner: floats(rows, widths.learner),
    clock: floats(rows, widths.clock),
  };
}

export type Shapes = ReturnType<typeof shapesOf>;

/** Sizes a shard for about `size` sequences like those in `sample`. Any one sequence within `limits` fits. */
export function layoutFor(
  sample: { graphs: WindowGraph[]; days: number[] }[],
  size: number,
  limits: { windows: number; days: number; nodeCount: number },
): Layout {
  const steps = Math.max(1, limits.windows);
  const perShard = (amount: (sequence: (typeof sample)[number]) => number) => size * mean(sample.map(amount));
  const nodes = perShard(({ graphs }) => sum(graphs.map((graph) => graph.nodes.length)));
  const edges = perShard(({ graphs }) => sum(graphs.map((graph) => graph.edgeCount)));
  const atLeast = (...amounts: number[]) => Math.ceil(maximum(amounts));
  return {
    sequences: atLeast(1.25 * size),
    steps,
    nodesPerStep: atLeast((1.1 * nodes) / steps, limits.nodeCount),
    edgesPerStep: atLeast((1.1 * edges) / steps, limits.nodeCount ** 2),
    rows: atLeast(1.03 * perShard(({ days }) => days.length), limits.days),
  };
}
