import type { Matrix } from '../../domain/matrix.ts';
import { METRICS, type Space } from '../../domain/similarity.ts';
import type { Graph } from '../../numeric/graph.ts';
import { Comparer } from '../../numeric/similarity.ts';
import { sum } from '../../numeric/statistics.ts';

export interface Links {
  graph: Graph;
  /** Each edge's similarities, as multiples of its weight. */
  parts: Matrix;
}

/**
 * Weighs the candidates of each row of `space` by their similarity, and keeps those that reach the threshold. Within one space
 * candidates must be mutual, and each pair is weighed once.
 */
export function keepAlike(
  space: Space,
  among: Space,
  candidates: ArrayLike<number>[],
  threshold: number,
): Links {
  const comparer = new Comparer(space, among);
  const mixed = space.metrics.map((metric) => METRICS.indexOf(metric));
  const width = mixed.length;
  const isMutual = space === among;

  // Each row has room for all of its candidates, and the rows are closed up at the end.
  const starts = new Int32Array(candidates.length + 1);
  candidates.forEach(({ length }, row) => (starts[row + 1] = starts[row] + length));
  const [next, room] = [starts.slice(), sum(candidates.map(({ length }) => length))];
  const [sources, weights, parts] = [
    new Int32Array(room),
    new Float32Array(room),
    new Float32Array(room * width),
  ];
  const add = (row: number, source: number, score: number) => {
    const edge = next[row]++;
    sources[edge] = source;
    weights[edge] = score;
    for (let part = 0; part < width; part++) parts[edge * width + part] = comparer.parts[mixed[part]] / score;
  };
  candidates.forEach((own, row) => {
    for (let at = 0; at < own.length; at++) {
      if (isMutual && own[at] < row) continue;
      const score = comparer.score(row, own[at], threshold);
      if (score < threshold) continue;
      add(row, own[at], score);
      if (isMutual) add(own[at], row, score);
    }
  });

  let edges = 0;
  for (let row = 0; row < candidates.length; row++) {
    sources.copyWithin(edges, starts[row], next[row]);
    weights.copyWithin(edges, starts[row], next[row]);
    parts.copyWithin(edges * width, starts[row] * width, next[row] * width);
    const count = next[row] - starts[row];
    starts[row] = edges;
    edges += count;
  }
  starts[candidates.length] = edges;
  return {
    graph: { starts, sources: sources.subarray(0, edges), weights: weights.subarray(0, edges) },
    parts: { width, values: parts.subarray(0, edges * width) },
  };
}
