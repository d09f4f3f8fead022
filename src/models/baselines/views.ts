// The graphs of the baselines: who is alike by their profiles as they are, with nothing learned.
import type { Metric } from '../../domain/similarity.ts';
import { forEachEdge, type Graph, nodeCountOf, normalizedWeights, sourcesOf } from '../../numeric/graph.ts';
import { sum } from '../../numeric/statistics.ts';
import type { GraphParts } from '../snapshot/graph-network.ts';
import type { LearnerGraph } from '../snapshot/learner-graph.ts';
import { Linker } from '../snapshot/linker.ts';
import type { LinkSettings } from '../snapshot/settings.ts';
import type { Preparation } from '../snapshot/stored-learners.ts';

/** What each edge of a view weighs, and each node's loop if it has one. */
export type Weighing = (view: Graph) => { edges: Float32Array; loops?: Float32Array };

export const counted: Weighing = ({ weights }) => ({ edges: weights.map(() => 1) });

export const averaged: Weighing = (view) => {
  const edges = new Float32Array(view.sources.length);
  forEachEdge(view, (node, _, edge) => (edges[edge] = 1 / sourcesOf(view, node).length));
  return { edges };
};

/** Returns what links learners in each view. A view is the metrics that it mixes equally. */
export function viewLinker(
  preparation: Preparation,
  settings: LinkSettings,
  views: Metric[][],
  weigh: Weighing,
): GraphParts['graphOf'] {
  const linkers = views.map(
    (metrics) =>
      new Linker(
        preparation,
        { isLearned: false, place: (points) => Promise.resolve({ points, metrics, fusion: null }) },
        settings,
      ),
  );
  return async (observations, session) => {
    const linked = await Promise.all(linkers.map((linker) => linker.link(observations, session, false)));
    return {
      ...linked[0],
      ...overlay(
        linked.map(({ graph }) => graph),
        weigh,
      ),
    };
  };
}

/**
 * One graph with the edges of all views, so that a neighborhood is sampled once. Its inputs have a column for each view.
 * An edge's are multiples of the weight that a neighborhood gives it, which is where sampling, padding and masks act.
 */
export function overlay(
  views: Graph[],
  weigh: Weighing,
): Pick<LearnerGraph, 'graph' | 'edgeInputs' | 'nodeInputs'> {
  const [nodeCount, width] = [nodeCountOf(views[0]), views.length];
  const room = sum(views.map(({ sources }) => sources.length));
  const [starts, sources, weights] = [
    new Int32Array(nodeCount + 1),
    new Int32Array(room),
    new Float32Array(room),
  ];
  const [edgeInputs, nodeInputs] = [new Float32Array(room * width), new Float32Array(nodeCount * width)];
  const weighed = views.map(weigh);

  const latestEdgeFrom = new Int32Array(nodeCount).fill(-1);
  let count = 0;
  for (let node = 0; node < nodeCount; node++) {
    for (const [column, view] of views.entries()) {
      nodeInputs[node * width + column] = weighed[column].loops?.[node] ?? 0;
      for (let own = view.starts[node]; own < view.starts[node + 1]; own++) {
        const source = view.sources[own];
        if (latestEdgeFrom[source] < starts[node]) latestEdgeFrom[source] = count++;
        const edge = latestEdgeFrom[source];
        sources[edge] = source;
        weights[edge] = Math.max(weights[edge], view.weights[own]);
        edgeInputs[edge * width + column] = weighed[column].edges[own];
      }
    }
    starts[node + 1] = count;
  }

  const graph = { starts, sources: sources.slice(0, count), weights: weights.slice(0, count) };
  const { edges } = normalizedWeights(graph);
  const multiples = edgeInputs
    .subarray(0, count * width)
    .map((weight, cell) => weight / edges[Math.floor(cell / width)]);
  return { graph, edgeInputs: { width, values: multiples }, nodeInputs: { width, values: nodeInputs } };
}
