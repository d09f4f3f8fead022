import type { Verdict } from './model-card.ts';

export const TARGETS = ['AT_RISK', 'FAIL', 'DROPOUT', 'OUTCOME', 'TIER', 'INACTIVITY', 'ATTRIBUTE'] as const;
export type Target = (typeof TARGETS)[number];

export const DEVICES = ['AUTO', 'CPU', 'GPU'] as const;
export type Device = (typeof DEVICES)[number];

/** What a model's classes are, and what puts an enrollment in one. */
export interface Labeling {
  target: Target;
  /** From best to worst, where `ranked`. */
  classes: string[];
  ranked: boolean;
  /** How many of the last classes are adverse. Their probabilities add up to the risk. With none, there is no risk. */
  adverseCount: number;
  /** For `ATTRIBUTE`, its name. */
  attribute: string | null;
  /** For `TIER`, the least grade of each class but the last. For an attribute in bands, the least of each but the first. */
  cuts: number[] | null;
}

/** The predictions whose risk, or without one whose highest probability, lies in one tenth of the scale. */
export interface ReliabilityBin {
  count: number;
  /** Their mean probability, and the share for which it came true. */
  promised: number;
  observed: number;
}

/** What flagging every risk from `threshold` up would do. */
export interface RocPoint {
  threshold: number;
  falseAlarmRate: number;
  recall: number;
}

export interface Metrics {
  /** How many predictions were measured. */
  count: number;
  /** Of the risk, or without one the mean over the classes. Null where the measured learners are all of one class. */
  auc: number | null;
  accuracy: number;
  macroF1: number;
  weightedF1: number;
  /** The mean squared error of the risk, or without one half that of all the probabilities. */
  brier: number;
  /** The expected calibration error: the mean gap between `promised` and `observed` in `reliability`. */
  ece: number;
  /** Null where `auc` is. */
  averagePrecision: number | null;
  reliability: ReliabilityBin[];
  /** From flagging nobody to flagging all. Empty where `auc` is null or a mean over more than two classes. */
  roc: RocPoint[];
  /** Of the adverse classes taken as one, or without any the mean over the classes. */
  precision: number;
  recall: number;
  f1: number;
  /** Classes × classes: how many of each actual class got each label. */
  confusion: number[];
  classes: string[];
}

export interface Epoch {
  /** Set where each stage has weights of its own. */
  stage: number | null;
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
  metricsByStage: { stage: number; metrics: Metrics }[];
  /** Ascending. Empty unless the learners' other courses were read. */
  metricsByCourseCount: { leastCourses: number; metrics: Metrics }[];
}

export interface Model extends Labeling, Evaluation {
  id: string;
  dataset: string;
  /** The dataset's revision when the model was trained. */
  datasetRevision: number;
  architecture: string;
  /** The one day that it was trained for, if any. */
  day: number | null;
  /** Into how many stages it divides a course, if any. */
  stageCount: number | null;
  /** The median length of its courses, which places a day among the stages of a course that has no end. */
  courseLength: number | null;
  /** A label is the class whose probability, times its weight here, is highest. */
  decisionWeights: number[];
  verdict: Verdict;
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

/** A model before it is stored. */
export type NewModel = Omit<Model, 'createdAt' | 'scoringRevision'>;

/** Named tensors, laid end to end. */
export interface TensorValues {
  layout: { name: string; shape: number[] }[];
  values: Float32Array;
}

/** One set of a model's weights, with what it needs in order to score again. */
export interface Fit {
  /** Null if it serves every stage, or there are none. */
  stage: number | null;
  /** The learners that a fold never trained on, and answers for. Null for the fit that answers for everyone else. */
  heldOut: string[] | null;
  /** Vocabularies, scaling and whatever else its architecture learned before the first step. */
  preparation: unknown;
  weights: TensorValues;
  calibration: Calibration;
}

/** Probabilities are the softmax of `logits / temperature + biases`. */
export interface Calibration {
  temperature: number;
  biases: number[];
}
