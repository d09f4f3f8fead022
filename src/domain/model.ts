export const TARGETS = ['AT_RISK', 'FAIL', 'DROPOUT'] as const;
export type Target = (typeof TARGETS)[number];

export const DEVICES = ['AUTO', 'CPU', 'GPU'] as const;
export type Device = (typeof DEVICES)[number];

export interface Metrics {
  /** How many predictions were measured. */
  count: number;
  /** Null where the measured learners are all of one class. */
  auc: number | null;
  accuracy: number;
  macroF1: number;
  weightedF1: number;
  brier: number;
  /** Precision, recall and F1 of the adverse class. */
  precision: number;
  recall: number;
  f1: number;
}

export interface Epoch {
  epoch: number;
  trainingLoss: number;
  validationLoss: number | null;
  validationAuc: number | null;
  seconds: number;
}

export interface Split {
  description: string;
  /** Enrollments in each part. */
  training: number;
  validation: number;
  test: number;
}

export interface Evaluation {
  metrics: Metrics;
  /** The same test, always answered with the training set's class shares. */
  majorityBaseline: Metrics;
  metricsByDay: { day: number; metrics: Metrics }[];
}

export interface Model extends Evaluation {
  id: string;
  dataset: string;
  /** The dataset's revision when the model was trained. */
  datasetRevision: number;
  architecture: string;
  target: Target;
  /** The adverse class comes last. */
  classes: string[];
  /** The one day that it was trained for, or null if it scores any day. */
  day: number | null;
  courses: string[];
  seed: number;
  settings: Record<string, unknown>;
  device: string;
  parameterCount: number;
  split: Split;
  history: Epoch[];
  bestEpoch: number;
  /** Whether it was trained again on every labelled enrollment after it was measured. */
  refitted: boolean;
  /** Why its metrics flatter it, if its protocol leaks. */
  leak: string | null;
  warnings: string[];
  createdAt: string;
  /** Rises whenever scorings are published. 0 until then. */
  scoringRevision: number;
}

/** Named tensors, laid end to end. */
export interface TensorValues {
  layout: { name: string; shape: number[] }[];
  values: Float32Array;
}

/** What a model needs in order to score again. */
export interface Fit {
  /** Vocabularies, scaling and whatever else its architecture learned before the first step, as JSON. */
  preparation: unknown;
  weights: TensorValues;
}
