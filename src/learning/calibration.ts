// Temperature scaling with a bias for each class, held near "no change" by a prior.
//
// With x the logarithms of a prediction's probabilities and c their mean over all predictions, the new logits are
// x + stretch · (x − c) + shifts. Stretching about c leaves the classes' shares nearly alone, so the prior on the
// one does not fight that on the others. The loss is convex, and Newton's method ends in a few steps.
import { Matrix, solve } from 'ml-matrix';
import type { Calibration } from '../domain/model.ts';
import { mean, sum } from '../numeric/statistics.ts';
import type { Judged } from './metrics.ts';

/** The prior's standard deviation, for the stretch and for each shift. It weighs as much as some 40 people. */
const PRIOR_DEVIATION = 0.3;
/** Above -1, so that calibration never reverses the order of two predictions. */
const LEAST_STRETCH = -0.95;
const [MOST_STEPS, MOST_HALVINGS] = [25, 12];
const NEGLIGIBLE_GAIN = 1e-4;
/** A float32 softmax can round to 0. */
const LEAST_PROBABILITY = 1e-30;

/** Takes the pull of class weights out of the probabilities, as theory has it. */
export function undoing(classWeights: number[]): Calibration {
  return { temperature: 1, biases: classWeights.map((weight) => -Math.log(weight)) };
}

/**
 * Improves on `start`, with which `judged` were predicted, unless the gain is no more than chance would give.
 * A person's predictions share one outcome, so all of `judged` weigh only as much as their number of `people`.
 */
export function calibrate(judged: Judged[], people: number, start: Calibration): Calibration {
  if (judged.length === 0) return start;
  const logs = judged.map(({ probabilities }) =>
    Array.from(probabilities, (probability) => Math.log(Math.max(probability, LEAST_PROBABILITY))),
  );
  const centers = start.biases.map((_, own) => mean(logs.map((row) => row[own])));
  const fitAt = (point: number[]) => fitOf(point, { judged, logs, centers, weight: people / judged.length });

  const unchanged = fitAt([...centers.map(() => 0), 0]);
  let best = unchanged;
  for (let step = 0; step < MOST_STEPS; step++) {
    const better = newtonStep(best, fitAt);
    if (!better) break;
    best = better;
  }
  // Fitted to noise, each free parameter gains half a unit of log-likelihood on average. Akaike's rule asks for one.
  if (!(unchanged.surprise - best.surprise > centers.length)) return start;
  const stretch = best.point[centers.length];
  return {
    temperature: start.temperature / (1 + stretch),
    biases: centers.map(
      (center, own) => (1 + stretch) * start.biases[own] - stretch * center + best.point[own],
    ),
  };
}

/**
 * Class weights exist to get rare classes predicted, and calibration would undo that. These weights cancel its biases,
 * so that the label is the one that the network itself prefers. Stages share the mean of theirs.
 */
export function decisionWeightsOf(calibrations: Calibration[]): number[] {
  const biases = calibrations[0].biases.map((_, own) => mean(calibrations.map((each) => each.biases[own])));
  return biases.map((bias) => Math.exp(Math.max(...biases) - bias));
}

type Fit = ReturnType<typeof fitOf>;

/** Null once nothing is left to gain. */
function newtonStep(from: Fit, fitAt: (point: number[]) => Fit): Fit | null {
  const direction = solve(new Matrix(from.hessian), Matrix.columnVector(from.gradient)).to1DArray();
  if (!(sum(direction.map((each, index) => each * from.gradient[index])) > NEGLIGIBLE_GAIN)) return null;
  for (let halvings = 0; halvings < MOST_HALVINGS; halvings++) {
    const point = from.point.map((value, index) => value - direction[index] / 2 ** halvings);
    const next = fitAt(point.with(-1, Math.max(LEAST_STRETCH, point[point.length - 1])));
    if (next.loss < from.loss) return next;
  }
  return null;
}

/** The loss and its derivatives. `point` holds each class's shift, and then the stretch. */
function fitOf(
  point: number[],
  {
    judged,
    logs,
    centers,
    weight,
  }: { judged: Judged[]; logs: number[][]; centers: number[]; weight: number },
) {
  const [last, precision] = [centers.length, PRIOR_DEVIATION ** -2];
  const gradient = point.map((value) => precision * value);
  const hessian = point.map((_, row) => point.map((__, column) => (row === column ? precision : 0)));
  const [spread, odds] = [new Float64Array(last), new Float64Array(last)];
  let surprise = 0;
  logs.forEach((row, index) => {
    const { label } = judged[index];
    let [total, meanSpread] = [0, 0];
    for (let own = 0; own < last; own++) {
      spread[own] = row[own] - centers[own];
      odds[own] = Math.exp(row[own] + point[last] * spread[own] + point[own]);
      total += odds[own];
      meanSpread += odds[own] * spread[own];
    }
    meanSpread /= total;
    surprise -= weight * Math.log(odds[label] / total);
    gradient[label] -= weight;
    gradient[last] += weight * (meanSpread - spread[label]);
    for (let own = 0; own < last; own++) {
      const [share, gap] = [(weight * odds[own]) / total, spread[own] - meanSpread];
      gradient[own] += share;
      hessian[own][own] += share;
      for (let other = 0; other < last; other++) hessian[own][other] -= (share * odds[other]) / total;
      hessian[last][own] = hessian[own][last] += share * gap;
      hessian[last][last] += share * gap ** 2;
    }
  });
  const loss = surprise + (precision / 2) * sum(point.map((value) => value ** 2));
  return { point, surprise, loss, gradient, hessian };
}
