// Graph convolution (Kipf and Welling, 2017) over a neighborhood: H′ = ReLU(D^-½ (A + I) D^-½ H W + H R + b).
// Each layer computes only the rows that the layers above it read. Other graph layers differ only in how they gather.
import * as tf from '@tensorflow/tfjs';
import type { Extent } from '../numeric/neighborhoods.ts';
import { sum } from '../numeric/statistics.ts';
import { affine, sparseProduct } from './ops.ts';
import { dropout } from './layers.ts';
import { normal, type Scope, zeros } from './scope.ts';

/** A neighborhood, padded to an extent. Each hop's edges start where the extent's earlier hops end. */
export interface Adjacency {
  extent: Extent;
  /** Edges × 2: who receives, and who sends. */
  ends: tf.Tensor;
  /** Edges, or where there are relations, edges × relations. */
  weights: tf.Tensor;
  /** Nodes × 1. */
  loops: tf.Tensor;
}

/** The part of a neighborhood that one layer reads: the nodes that it answers for, and the edges into them. */
export interface Hop extends Omit<Adjacency, 'extent'> {
  /** Those nodes' rows of the layer's input. They are its first. */
  own: tf.Tensor;
}

/** How a layer sums over neighbors. */
export interface Gathering {
  /** How many sums it takes. Each gets its own W. */
  sums: number;
  /** Declares one layer's weights, and returns what makes its sums, each of them `own`'s shape. */
  layer: (scope: Scope, inputs: number) => (x: tf.Tensor, hop: Hop) => tf.Tensor[];
}

export interface ConvolutionSettings {
  layers: number;
  width: number;
  dropout: number;
  /** Whether a learned linear map of a layer's input, R, is added to its output. */
  residual: boolean;
}

/** A tenth of the usual variance. Few layers do not need more, and small tables are fitted with less noise. */
const INITIAL_GAIN = 0.2;

const BY_WEIGHT: Gathering = {
  sums: 1,
  layer:
    () =>
    (x, { ends, weights, loops, own }) => [sparseProduct(ends, weights, x, own.shape[0]).add(own.mul(loops))],
};

/** The relational convolution of Schlichtkrull et al., 2018: H′ = ReLU(Σᵣ Aᵣ H Wᵣ + H R + b). A node has no loop but R. */
export function byRelation(relations: number): Gathering {
  return {
    sums: relations,
    layer:
      () =>
      (x, { ends, weights, own }) =>
        tf.unstack(weights, 1).map((relation) => sparseProduct(ends, relation, x, own.shape[0])),
  };
}

/** Nodes × inputs to targets × width. */
export function graphConvolutions(
  scope: Scope,
  inputs: number,
  settings: ConvolutionSettings,
  gathering = BY_WEIGHT,
) {
  const { width, residual } = settings;
  const drop = dropout(scope, settings.dropout);
  const layers = Array.from({ length: settings.layers }, (_, layer) => {
    const [own, ownInputs] = [scope.child(String(layer)), layer === 0 ? inputs : width];
    // Each W, and below them R.
    const rows = ownInputs * (gathering.sums + Number(residual));
    return {
      gather: gathering.layer(own, ownInputs),
      kernel: own.weight('kernel', [rows, width], normal(Math.sqrt(INITIAL_GAIN / rows))),
      bias: own.weight('bias', [width], zeros),
    };
  });

  return (x: tf.Tensor, { extent, ends, weights, loops }: Adjacency): tf.Tensor =>
    layers.reduce((hidden, { gather, kernel, bias }, layer) => {
      const hop = layers.length - 1 - layer;
      const [rows, edges] = [extent.nodes[hop], sum(extent.edges.slice(0, hop + 1))];
      const own = firstRows(hidden, rows);
      const sums = gather(hidden, {
        own,
        ends: firstRows(ends, edges),
        weights: firstRows(weights, edges),
        loops: firstRows(loops, rows),
      });
      const parts = residual ? [...sums, own] : sums;
      return drop(affine(parts.length > 1 ? tf.concat(parts, 1) : parts[0], kernel(), bias(), 'relu'));
    }, x);
}

function firstRows(x: tf.Tensor, rows: number): tf.Tensor {
  return rows === x.shape[0] ? x : x.slice(0, rows);
}
