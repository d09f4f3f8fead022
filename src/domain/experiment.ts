import type { Metrics, Target } from './model.ts';

export const EXPERIMENT_KINDS = [
  'COMPARE',
  'ABLATE',
  'OMIT',
  'SWEEP',
  'BY_WEEK',
  'BY_SIZE',
  'GRID_SEARCH',
  'BAYESIAN_SEARCH',
] as const;
export type ExperimentKind = (typeof EXPERIMENT_KINDS)[number];

export function isSearch(kind: ExperimentKind): boolean {
  return kind === 'GRID_SEARCH' || kind === 'BAYESIAN_SEARCH';
}

export const SPLITTINGS = ['FOLDS', 'RANDOM', 'TEST_SET'] as const;
export type Splitting = (typeof SPLITTINGS)[number];

/** A random split tests on one fold of this many. */
export const FOLDS_OF_A_RANDOM_SPLIT = 5;

/** What variants can be compared by. */
export const METRICS = {
  AUC: { field: 'auc', title: 'AUC' },
  ACCURACY: { field: 'accuracy', title: 'accuracy' },
  MACRO_F1: { field: 'macroF1', title: 'macro-F1' },
  WEIGHTED_F1: { field: 'weightedF1', title: 'weighted F1' },
  PRECISION: { field: 'precision', title: 'precision' },
  RECALL: { field: 'recall', title: 'recall' },
  F1: { field: 'f1', title: 'F1' },
  BRIER: { field: 'brier', title: 'Brier' },
  ECE: { field: 'ece', title: 'ECE' },
} as const satisfies Record<string, { field: keyof Metrics; title: string }>;
export type Metric = keyof typeof METRICS;
export const METRIC_NAMES = Object.keys(METRICS) as Metric[];

/** What an experiment keeps of a model's metrics. */
export type Scores = Pick<Metrics, 'count' | 'classes' | 'confusion' | (typeof METRICS)[Metric]['field']>;

/** One way of training that an experiment tries. */
export interface Variant {
  name: string;
  /** In a curve, the line that it lies on. Otherwise its name. */
  series: string;
  /** In a curve over numbers, its place on the axis. */
  at: number | null;
  architecture: string;
  day: number | null;
  /** Those that were asked for, without the defaults. */
  settings: Record<string, unknown>;
  /** The position of the variant that it is held against. */
  reference: number | null;
}

/** One test, beside what the training set's class shares alone would have scored on it. */
export interface Measured {
  metrics: Scores;
  majorityBaseline: Scores;
}

export interface VariantResult extends Variant {
  /** Why it could not be trained. It then has no splits. */
  problem: string | null;
  leak: string | null;
  splits: Measured[];
  /** These are means over the splits. */
  metricsByDay: { day: number; metrics: Scores }[];
  metricsByStage: { stage: number; metrics: Scores }[];
  parameterCount: number | null;
  seconds: number | null;
  epochSeconds: number | null;
  /** Only a search's winner is measured on the test set that was set aside. */
  test: Measured | null;
}

export interface Experiment {
  id: string;
  job: string;
  dataset: string;
  datasetRevision: number;
  kind: ExperimentKind;
  title: string;
  target: Target;
  attribute: string | null;
  /** Globs, as they were given. */
  courses: string | null;
  testCourses: string | null;
  hasTestLearners: boolean;
  seed: number;
  metric: Metric;
  splitting: Splitting;
  /** Into how many folds the people were dealt. Null with a fixed test set. */
  folds: number | null;
  repeats: number;
  /** How it was measured, in words. */
  protocol: string;
  /** What a curve's variants differ in: `week`, or a setting's name. */
  axis: string | null;
  trainings: number;
  warnings: string[];
  createdAt: string;
}
