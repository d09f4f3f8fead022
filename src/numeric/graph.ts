/** The edges into node `n` are those from `starts[n]` up to `starts[n + 1]`. */
export interface Graph {
  starts: Int32Array;
  sources: Int32Array;
  weights: Float32Array;
}

/** Parallel lists. */
export interface Edges {
  from: ArrayLike<number>;
  to: ArrayLike<number>;
  weights?: ArrayLike<number>;
}

export function nodeCountOf({ starts }: Graph): number {
  return starts.length - 1;
}

export function sourcesOf({ starts, sources }: Graph, node: number): Int32Array {
  return sources.subarray(starts[node], starts[node + 1]);
}

/** Each edge goes both ways, and the weights of those between the same two nodes add up. Loops are dropped. */
export function undirectedGraph(nodeCount: number, { from, to, weights: given }: Edges): Graph {
  const starts = new Int32Array(nodeCount + 1);
  for (let edge = 0; edge < from.length; edge++) {
    starts[from[edge] + 1] += 1;
    starts[to[edge] + 1] += 1;
  }
  for (let node = 0; node < nodeCount; node++) starts[node + 1] += starts[node];
  const [sources, weights, next] = [
    new Int32Array(2 * from.length),
    new Float32Array(2 * from.length),
    starts.slice(),
  ];
  for (let edge = 0; edge < from.length; edge++) {
    const forward = next[to[edge]]++;
    const backward = next[from[edge]]++;
    sources[forward] = from[edge];
    sources[backward] = to[edge];
    weights[forward] = weights[backward] = given?.[edge] ?? 1;
  }

  const placeOf = new Int32Array(nodeCount).fill(-1);
  let kept = 0;
  for (let node = 0; node < nodeCount; node++) {
    const first = starts[node];
    starts[node] = kept;
    for (let edge = first; edge < next[node]; edge++) {
      const source = sources[edge];
      if (source === node) continue;
      if (placeOf[source] >= starts[node]) {
        weights[placeOf[source]] += weights[edge];
      } else {
        sources[kept] = source;
        weights[kept] = weights[edge];
        placeOf[source] = kept++;
      }
    }
  }
  starts[nodeCount] = kept;
  return { starts, sources: sources.slice(0, kept), weights: weights.slice(0, kept) };
}

export function forEachEdge(graph: Graph, visit: (node: number, source: number, edge: number) => void): void {
  const { starts, sources } = graph;
  for (let node = 0; node + 1 < starts.length; node++) {
    for (let edge = starts[node]; edge < starts[node + 1]; edge++) visit(node, sources[edge], edge);
  }
}

/** The sum of undirected graphs over the same nodes, each times its factor. An edge that weighs nothing is dropped. */
export function mixGraphs(nodeCount: number, parts: { graph: Graph; factor: number }[]): Graph {
  const edges: Record<keyof Edges, number[]> = { from: [], to: [], weights: [] };
  for (const { graph, factor } of parts) {
    forEachEdge(graph, (node, source, edge) => {
      const weight = factor * graph.weights[edge];
      if (source > node || !(weight > 0)) return;
      edges.from.push(source);
      edges.to.push(node);
      edges.weights.push(weight);
    });
  }
  return undirectedGraph(nodeCount, edges);
}

/** One graph's nodes after another's. Sources move with them, unless they all name nodes of the first graph. */
export function joinGraphs(graphs: Graph[], sourcesAre: 'own' | 'first'): Graph {
  if (graphs.length === 1) return graphs[0];
  const edgeCount = graphs.reduce((count, { sources }) => count + sources.length, 0);
  const starts = new Int32Array(graphs.reduce((count, graph) => count + nodeCountOf(graph), 1));
  const [sources, weights] = [new Int32Array(edgeCount), new Float32Array(edgeCount)];
  let [nodes, edges] = [0, 0];
  for (const graph of graphs) {
    starts.set(
      graph.starts.map((start) => start + edges),
      nodes,
    );
    sources.set(sourcesAre === 'own' ? graph.sources.map((source) => source + nodes) : graph.sources, edges);
    weights.set(graph.weights, edges);
    nodes += nodeCountOf(graph);
    edges += graph.sources.length;
  }
  return { starts, sources, weights };
}

/** A node for each of `nodes`, with the same edges. Their sources are still nodes of `graph`. */
export function edgesInto(graph: Graph, nodes: number[]): Graph {
  const starts = new Int32Array(nodes.length + 1);
  nodes.forEach((node, index) => (starts[index + 1] = starts[index] + sourcesOf(graph, node).length));
  const [sources, weights] = [new Int32Array(starts[nodes.length]), new Float32Array(starts[nodes.length])];
  nodes.forEach((node, index) => {
    sources.set(sourcesOf(graph, node), starts[index]);
    weights.set(graph.weights.subarray(graph.starts[node], graph.starts[node + 1]), starts[index]);
  });
  return { starts, sources, weights };
}

/** Nodes in breadth-first order from one end of each component, so that a run of them keeps to one region. */
export function regionOrder(graph: Graph): Int32Array {
  const { starts, sources } = graph;
  const traverse = (roots: Int32Array) => {
    const [order, isSeen] = [new Int32Array(roots.length), new Uint8Array(roots.length)];
    let [next, end] = [0, 0];
    for (const root of roots) {
      if (isSeen[root]) continue;
      isSeen[(order[end++] = root)] = 1;
      for (; next < end; next++) {
        for (let edge = starts[order[next]]; edge < starts[order[next] + 1]; edge++) {
          if (!isSeen[sources[edge]]) isSeen[(order[end++] = sources[edge])] = 1;
        }
      }
    }
    return order;
  };
  // What one traversal reaches last lies at an end.
  return traverse(traverse(new Int32Array(nodeCountOf(graph)).map((_, node) => node)).reverse());
}

/** The entries of D^-½ (A + I) D^-½: for each edge, and for each node's loop. */
export function normalizedWeights(graph: Graph): { edges: Float32Array; loops: Float32Array } {
  const scales = degreesOf(graph).map((degree) => 1 / Math.sqrt(degree));
  const edges = new Float32Array(graph.sources.length);
  forEachEdge(
    graph,
    (node, source, edge) => (edges[edge] = graph.weights[edge] * scales[node] * scales[source]),
  );
  return { edges, loops: scales.map((scale) => scale * scale) };
}

/** With a self-loop of weight 1, as in Â = A + I. */
function degreesOf(graph: Graph): Float32Array {
  const degrees = new Float64Array(nodeCountOf(graph)).fill(1);
  forEachEdge(graph, (node, _, edge) => (degrees[node] += graph.weights[edge]));
  return new Float32Array(degrees);
}
