import type { Labeling, Model } from './model.ts';
import type { Embeddings } from './similarity.ts';

/** What gives probabilities their meaning. */
export type Classes = Pick<Labeling, 'classes' | 'adverseCount'> & Partial<Pick<Model, 'decisionWeights'>>;

/** One model, applied to one course at one day. */
export interface ScoringSubject {
  model: string;
  dataset: string;
  /** The dataset's revision at the time. */
  datasetRevision: number;
  /** `EVERYONE` for an attribute. */
  course: string;
  /** `NO_DAY` for data without time. */
  day: number;
}

export interface ScoringHeader extends ScoringSubject {
  id: string;
  job: string;
  learnerCount: number;
  /** The model's scoring revision that published it, and the one that replaced it. */
  revision: number;
  supersededIn: number | null;
  /** Whether it is the model's latest of the course, which alone stores embeddings. */
  latest: boolean;
  /** Whether an import has since changed what came before its day. */
  stale: boolean;
}

/** Predictions in descending order of risk, ties by key. */
export interface Predictions {
  learners: string[];
  /** Learners × classes. */
  probabilities: Float32Array;
  /** Learners who were enrolled, but whom the model could not read. */
  unreadable: string[];
}

export interface ScoredDay extends Predictions {
  course: string;
  day: number;
  embeddings: Embeddings | null;
}

export interface Prediction {
  label: string;
  risk: number | null;
  probabilities: { label: string; probability: number }[];
}

export interface InferredAttribute {
  name: string;
  value: string;
  /** The probability that the model gives `value`. */
  confidence: number;
  model: string;
}

/** Why an enrollment is not counted at a day. */
export type Absence = 'LEFT' | 'NOT_REGISTERED';

export function predictionAt(probabilities: Float32Array, row: number, model: Classes): Prediction {
  const { classes } = model;
  const own = probabilities.subarray(row * classes.length, (row + 1) * classes.length);
  return {
    label: classes[likeliest(own, model.decisionWeights)],
    risk: riskAt(probabilities, row, model),
    probabilities: classes.map((label, index) => ({ label, probability: own[index] })),
  };
}

/** With a model's decision weights, the class that is served as the label and that the metrics judge. Of equals, the first. */
export function likeliest(probabilities: ArrayLike<number>, weights?: number[]): number {
  const weighted = (index: number) => probabilities[index] * (weights?.[index] ?? 1);
  let best = 0;
  for (let index = 1; index < probabilities.length; index++) {
    if (weighted(index) > weighted(best)) best = index;
  }
  return best;
}

/** The probability of the adverse classes, which come last. Null where none is adverse. */
export function riskAt(
  probabilities: ArrayLike<number>,
  row: number,
  { classes, adverseCount }: Classes,
): number | null {
  if (adverseCount === 0) return null;
  let risk = 0;
  for (let back = 1; back <= adverseCount; back++) risk += probabilities[(row + 1) * classes.length - back];
  return Math.min(1, risk);
}
