import type { ScoringSubject } from './scoring.ts';

export interface LearnerRequest extends ScoringSubject {
  learner: string;
}

export interface ExplanationRequest extends LearnerRequest {
  /** How many of each to name. */
  peers: number;
  features: number;
}

export interface GraphMember {
  learner: string;
  course: string;
  /** Whether the model stores them. If so they are of its own dataset, which need not be the one that is scored. */
  isStored: boolean;
}

/** What a prediction leans on. An influence is the mask that GNNExplainer fitted, from 0 to 1. */
export interface Explanation {
  label: string;
  probability: number;
  peers: (GraphMember & { influence: number; strength: number })[];
  features: { name: string; value: string | null; influence: number }[];
  /** How much the label's probability falls without the named peers and features. */
  fidelity: number;
  /** The same, on average, for as many chosen at random. */
  randomFidelity: number;
}

/** How a node of the heterogeneous graph is related to the learner. */
export const RELATIONS = ['THIS_COURSE', 'COURSE', 'RESOURCE', 'ATTRIBUTE'] as const;
export type Relation = (typeof RELATIONS)[number];

export interface Neighbor {
  relation: Relation;
  /** The key of a course or a resource, or the name of an attribute. */
  key: string;
  /** An attribute's value. */
  value: string | null;
  /** The mean over heads and layers. A learner's shares sum to 1. */
  share: number;
}

export interface ShapRequest extends ScoringSubject {
  /** Null for a sample of the course. */
  learner: string | null;
  /** How many of the course to sample. */
  sample: number;
}

/** SHAP values of one prediction. They add up to `probability` less `base`. */
export interface EventShap {
  /** The class that is explained. Null where it is the risk. */
  label: string | null;
  probability: number;
  /** With the activity of random classmates in place of the learner's own. */
  base: number;
  values: { kind: string; events: number; value: number }[];
}

/** One way in which a learner differs from their course, and what the model makes of it. */
export interface Reason {
  factor: string;
  text: string;
  /** Null for an attribute that the learner lacks. */
  value: string | null;
  /** The course's median, or its commonest value. */
  courseValue: string;
  /** What the two values count. Null for an attribute. */
  unit: string | null;
  /** The risk, less what it would be if the learner were typical in this alone. */
  effect: number;
  /** The same in log-odds, which still tell reasons apart where the risk is near 0 or 1. */
  logOdds: number;
}
