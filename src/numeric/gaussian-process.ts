// Regression with a Matérn 5/2 kernel, for a few hundred points of the unit cube at most.
import { normal } from 'jstat';
import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { scaleOf, sum } from './statistics.ts';

export interface Belief {
  mean: number;
  deviation: number;
}

interface Shape {
  /** For each coordinate, the distance over which values stay alike. */
  lengths: number[];
  /** The variance of a measurement, as a share of the kernel's height. */
  noise: number;
}

const LENGTHS = [0.1, 0.2, 0.4, 0.8, 1.6, 4];
const NOISES = [1e-5, 1e-3, 0.01, 0.1, 0.5];
const USUAL_LENGTH = 0.5;

/** Returns what it believes of any point, having seen `values` at `points`. */
export function gaussianProcess(points: number[][], values: number[]): (point: number[]) => Belief {
  const scale = scaleOf(values);
  const scores = values.map((value) => (value - scale.mean) / scale.deviation);
  const { shape, cholesky, weights, variance } = likeliestFit(points, scores);
  const inverse = cholesky.solve(Matrix.eye(points.length)).to2DArray();
  return (point) => {
    const likeness = points.map((other) => kernel(point, other, shape));
    const explained = sum(inverse.map((row, index) => likeness[index] * dot(row, likeness)));
    return {
      mean: scale.mean + scale.deviation * dot(weights, likeness),
      deviation: scale.deviation * Math.sqrt(variance * Math.max(1e-12, 1 - explained)),
    };
  };
}

/** By how much a value is expected to exceed `best`, counting a lower one as 0. */
export function expectedImprovement({ mean, deviation }: Belief, best: number): number {
  const z = (mean - best) / deviation;
  return (mean - best) * normal.cdf(z, 0, 1) + deviation * normal.pdf(z, 0, 1);
}

/** Chooses the noise and then each length in turn, twice over. */
function likeliestFit(points: number[][], scores: number[]) {
  let best = fit(points, scores, { lengths: points[0].map(() => USUAL_LENGTH), noise: 0.01 });
  const consider = (change: Partial<Shape>) => {
    const other = fit(points, scores, { ...best.shape, ...change });
    if (other.evidence > best.evidence) best = other;
  };
  for (let pass = 0; pass < 2; pass++) {
    for (const noise of NOISES) consider({ noise });
    for (const axis of points[0].keys())
      for (const length of LENGTHS) consider({ lengths: best.shape.lengths.with(axis, length) });
  }
  return best;
}

function fit(points: number[][], scores: number[], shape: Shape) {
  const covariance = points.map((a, row) =>
    points.map((b, column) => kernel(a, b, shape) + (row === column ? shape.noise : 0)),
  );
  const cholesky = new CholeskyDecomposition(covariance);
  const weights = cholesky.solve(Matrix.columnVector(scores)).to1DArray();
  // The kernel's likeliest height has a closed form. Scores that are all alike would make it 0.
  const variance = Math.max(1e-6, dot(scores, weights) / scores.length);
  const likelihood =
    (-scores.length * Math.log(variance)) / 2 - sum(cholesky.lowerTriangularMatrix.diag().map(Math.log));
  // A few points cannot show that a coordinate does not matter, so extreme lengths need more evidence.
  const prior = -sum(shape.lengths.map((length) => Math.log(length / USUAL_LENGTH) ** 2)) / 2;
  return { shape, cholesky, weights, variance, evidence: likelihood + prior };
}

function kernel(a: number[], b: number[], { lengths }: Shape): number {
  const distance = Math.sqrt(5 * sum(lengths.map((length, axis) => ((a[axis] - b[axis]) / length) ** 2)));
  return (1 + distance + distance ** 2 / 3) * Math.exp(-distance);
}

function dot(a: number[], b: number[]): number {
  return a.reduce((total, value, index) => total + value * b[index], 0);
}
