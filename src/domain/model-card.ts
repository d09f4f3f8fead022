import type { Calibration } from './model.ts';

/** A figure, and its 95% interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

export type Skill = 'BETTER_THAN_CHANCE' | 'NO_BETTER_THAN_CHANCE' | 'TOO_FEW_TO_TELL';

export interface Verdict {
  skill: Skill;
  text: string;
}

export interface Scores {
  predictions: number;
  learners: number;
  auc: Estimate | null;
  /** Of pairs within one course at one day, so that it owes nothing to base rates. */
  listAuc: Estimate | null;
  accuracy: Estimate;
  macroF1: Estimate;
  /** Of the adverse classes. Null without any, or with nobody to divide by. */
  precision: Estimate | null;
  recall: Estimate | null;
  brier: Estimate;
  ece: number;
}

export type BaselineName = 'MAJORITY' | 'IDLE' | 'LOGISTIC';

export interface Baseline {
  name: BaselineName;
  scores: Scores;
  /** By how much the model is better, on the same predictions. */
  listAucGain: Estimate | null;
  accuracyGain: Estimate;
  brierGain: Estimate;
}

export interface BaselineComparison {
  /** The days compared, where those are not all that were tested. */
  days: number[] | null;
  model: Scores;
  baselines: Baseline[];
}

/** The highest risks of each course at each day. */
export interface TopShare {
  share: number;
  precision: Estimate;
  /** Their mean risk. */
  promised: number;
  recall: Estimate | null;
}

export type ErrorRate = 'missed' | 'falseAlarms' | 'wrong';

/** Null is too few to tell. */
export interface GroupRates extends Record<ErrorRate, Estimate | null> {
  attribute: string;
  group: string;
  learners: number;
}

export interface Disparity {
  attribute: string;
  group: string;
  rate: ErrorRate;
  text: string;
}

export interface Fairness {
  summary: string;
  groups: GroupRates[];
  findings: Disparity[];
}

export const PARTS = ['training', 'validation', 'test'] as const;
export type ByPart<Value> = Record<(typeof PARTS)[number], Value>;

export interface ModelCard {
  /** Enrollments. */
  courses: ({ course: string | null } & ByPart<number>)[];
  /** Examples. */
  classes: ({ label: string } & ByPart<number>)[];
  calibrations: ({ stage: number | null } & Calibration)[];
  overall: Scores;
  byDay: { day: number; scores: Scores }[];
  byStage: { stage: number; scores: Scores }[];
  byCourse: { course: string; scores: Scores }[];
  comparison: BaselineComparison;
  top: TopShare[];
  fairness: Fairness;
}

/** Who was in each part of a model's split, and what the measured weights predicted for the test set. */
export interface TestRecord {
  split: ByPart<[course: string, learner: string][]>;
  /** For each prediction, its place in `split.test`, its day and its true class. */
  enrollments: Float32Array;
  days: Float32Array;
  labels: Float32Array;
  /** Predictions × classes. */
  probabilities: Float32Array;
}

/** What one measure of a course was, on average over its learners, among the courses that a model learned from. */
export interface UsualRange {
  measure: string;
  /** Null for an attribute, which holds at every day. */
  day: number | null;
  least: number;
  most: number;
  /** How much learners differ in it. */
  deviation: number;
}

export interface UsualCourses {
  kinds: string[];
  ranges: UsualRange[];
}

/** What is stored with a model, and read only when needed. */
export interface ModelDocuments {
  card: ModelCard;
  test: TestRecord;
  usualCourses: UsualCourses;
}

/** Whether a model is good enough to replace another. */
export interface Ruling {
  against: string;
  mayReplace: boolean;
  reason: string;
}

/** Where a model stands to the current one of its target. */
export interface Standing {
  /** Null while there is none. */
  current: string | null;
  currentBecause: string | null;
  /** Null until the two are compared. */
  ruling: Ruling | null;
  /** The courses that the current one has scored, and this one has not. */
  unscored: string[];
  isNewer: boolean | null;
}
