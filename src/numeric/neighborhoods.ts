import { type Graph, nodeCountOf, normalizedWeights } from './graph.ts';
import type { Random } from './random.ts';

/** How many nodes lie within each number of hops, from 0, and how many edges each hop follows. */
export interface Extent {
  nodes: number[];
  edges: number[];
}

/** What a GCN needs in order to answer for some nodes. Nearer nodes, and the edges into them, come first. */
export interface Neighborhood {
  extent: Extent;
  /** Nodes of the graph. */
  nodes: Int32Array;
  /** Edges × 2: the positions in `nodes` of the one that receives, and of the one that sends. */
  ends: Int32Array;
  /** Edges of the graph. */
  edges: Int32Array;
  /** The entries of D^-½ (A + I) D^-½, with the whole graph's degrees: for each edge, and each node's loop. */
  weights: Float32Array;
  loops: Float32Array;
}

export interface Sampling {
  /** The most edges followed into a node, at each hop. */
  fanouts: number[];
  random: Random;
}

const GOLDEN_STEP = (Math.sqrt(5) - 1) / 2;

export class NeighborhoodFinder {
  private readonly edgeWeights: Float32Array;
  private readonly loopWeights: Float32Array;
  private readonly positions: Int32Array;
  private readonly found: Omit<Neighborhood, 'extent'>;
  private nodeCount = 0;
  private edgeCount = 0;

  constructor(
    private readonly graph: Graph,
    private readonly hops: number,
  ) {
    const [nodeCount, edgeCount] = [nodeCountOf(graph), graph.sources.length];
    ({ edges: this.edgeWeights, loops: this.loopWeights } = normalizedWeights(graph));
    this.positions = new Int32Array(nodeCount).fill(-1);
    this.found = {
      nodes: new Int32Array(nodeCount),
      loops: new Float32Array(nodeCount),
      ends: new Int32Array(2 * edgeCount),
      edges: new Int32Array(edgeCount),
      weights: new Float32Array(edgeCount),
    };
  }

  /**
   * `targets` must differ from one another, and the result lasts until the next call. A sampled edge is weighted up
   * to stand for those that were passed over. Edges that would exceed `limits` are left out.
   */
  around(targets: ArrayLike<number>, sampling?: Sampling, limits?: Extent): Neighborhood {
    const { positions, loopWeights } = this;
    const { nodes, loops, ends, edges, weights } = this.found;
    nodes.set(targets);
    for (let position = 0; position < targets.length; position++) positions[nodes[position]] = position;
    [this.nodeCount, this.edgeCount] = [targets.length, 0];

    const extent: Extent = { nodes: [targets.length], edges: [] };
    for (let hop = 0; hop < this.hops; hop++) {
      const before = this.edgeCount;
      const room = {
        nodes: limits?.nodes[hop + 1] ?? nodes.length,
        edges: before + (limits?.edges[hop] ?? edges.length),
      };
      this.follow(
        hop === 0 ? 0 : extent.nodes[hop - 1],
        sampling?.fanouts[hop] ?? edges.length,
        sampling?.random,
        room,
      );
      extent.nodes.push(this.nodeCount);
      extent.edges.push(this.edgeCount - before);
    }

    const { nodeCount, edgeCount } = this;
    for (let position = 0; position < nodeCount; position++) {
      loops[position] = loopWeights[nodes[position]];
      positions[nodes[position]] = -1;
    }
    return {
      extent,
      nodes: nodes.subarray(0, nodeCount),
      loops: loops.subarray(0, nodeCount),
      ends: ends.subarray(0, 2 * edgeCount),
      edges: edges.subarray(0, edgeCount),
      weights: weights.subarray(0, edgeCount),
    };
  }

  /** Follows the edges into the nodes from position `first` on. */
  private follow(
    first: number,
    fanout: number,
    random: Random | undefined,
    room: Record<keyof Extent, number>,
  ): void {
    const { positions, edgeWeights } = this;
    const { starts, sources } = this.graph;
    const { nodes, ends, edges, weights } = this.found;
    const { nodes: nodeLimit, edges: edgeLimit } = room;
    let { nodeCount, edgeCount } = this;
    // A sample takes even steps through a node's edges, so every edge is equally likely. The starts of successive
    // nodes lie a golden ratio apart, which spreads them evenly from one random draw.
    let offset = random?.uniform() ?? 0;
    for (let position = first, reached = nodeCount; position < reached; position++) {
      const start = starts[nodes[position]];
      const degree = starts[nodes[position] + 1] - start;
      const stride = degree > fanout ? degree / fanout : 1;
      offset += offset < 1 - GOLDEN_STEP ? GOLDEN_STEP : GOLDEN_STEP - 1;
      for (let at = offset * stride; at < degree && edgeCount < edgeLimit; at += stride) {
        const edge = start + (at | 0);
        const source = sources[edge];
        if (positions[source] < 0) {
          if (nodeCount === nodeLimit) continue;
          nodes[nodeCount] = source;
          positions[source] = nodeCount++;
        }
        ends[2 * edgeCount] = position;
        ends[2 * edgeCount + 1] = positions[source];
        weights[edgeCount] = stride * edgeWeights[edge];
        edges[edgeCount++] = edge;
      }
    }
    [this.nodeCount, this.edgeCount] = [nodeCount, edgeCount];
  }
}
