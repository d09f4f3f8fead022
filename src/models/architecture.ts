// What the one trainer needs of a network. docs/adding-an-architecture.md walks through adding one.
import type * as tf from '@tensorflow/tfjs';
import type { z } from 'zod';
import type { GraphMember, Neighbor } from '../domain/explanation.ts';
import type { Calibration } from '../domain/model.ts';
import type { CatalogEmbeddings, Space } from '../domain/similarity.ts';
import type { CourseOutline, Observation, Question } from '../features/observation.ts';
import type { Random } from '../numeric/random.ts';
import type { Feed, Inputs, InputShapes } from '../tensor/inputs.ts';
import type { Scope } from '../tensor/scope.ts';
import type { Session } from '../tensor/session.ts';
import type { Viewer } from './views/viewer.ts';

export interface Architecture<Settings extends z.ZodObject = z.ZodObject, Preparation = unknown> {
  description: string;
  /** A sequence answers any days up to its observation's. A snapshot answers that day alone, so it learns each stage anew. */
  reads: 'sequence' | 'snapshot';
  /** Whether its network has `explanationOf`. */
  explainable?: boolean;
  /** Whether it reads `Observation.elsewhere`. */
  readsOtherCourses?: boolean;
  /** Whether it reads `Observation.history`. */
  readsHistory?: boolean;
  /** Whether its network has `attentionOf` and `catalogEmbeddingsOf`. */
  heterogeneous?: boolean;
  /** Whether class weights only steer its training. Otherwise they also favor rare classes in its labels. */
  balancesOnlyTraining?: boolean;
  /** Whether, with a chosen test set, it is trained again with the validation people before it is tested. */
  refitsOutsideTest?: boolean;
  /** What the trainer aims at where `epochs` and `batchSize` are left to it. */
  pace?: Pace;
  /** Each setting has a type, a default and a description. */
  settings: Settings;
  /** Loaded on demand, so that listing architectures does not load TensorFlow. */
  load(): Promise<Builder<z.output<Settings>, Preparation>>;
}

export interface Pace {
  steps: number;
  batchSize: number;
  fewestEpochs?: number;
  mostEpochs: number;
}

export interface Builder<Settings = Record<string, unknown>, Preparation = unknown> {
  /** Refuses data that does not suit the settings. It sees every example at its latest, and keeps nothing. */
  check?(observations: Observation[], settings: Settings): void;
  /** Learns vocabularies and scaling from the training enrollments alone. The result is stored: JSON and Float32Arrays. */
  prepare(spans: Span[], settings: Settings, random: Random): Preparation;
  /** Required where a preparation holds anything of single learners: the same, without theirs. Its weights must still fit. */
  forget?(preparation: Preparation, learners: ReadonlySet<string>): Preparation;
  build(preparation: Preparation, settings: Settings, classCount: number): Network;
}

/** An enrollment that may be supervised at any day from `firstDay` to the day of its observation. */
export interface Span {
  observation: Observation;
  firstDay: number;
}

export interface Network {
  scope: Scope;
  /** The days of a span at which to supervise in one epoch. By default, that of its observation. */
  supervisedDays?(span: Span, random: Random): number[];
  /** The days of a question that it can answer. The others get no prediction, rather than a misleading one. */
  readableDays(question: Question): number[];
  /** Follows "went unscored:". */
  whyUnreadable: string;
  /** Inputs that it was trained with, and that none of these learners has. */
  missingInputs?(observations: Observation[]): string[];
  /** Fixes shapes that take about `shardSize` enrollments like these, at any of their days. */
  plan(questions: Question[], shardSize: number, purpose: Purpose): Plan | Promise<Plan>;
  /** Set where plans depend on the weights, and must be made again after this many epochs. */
  replanEvery?: number;
  /** Where it has its own idea of how alike learners are. Otherwise their embeddings are compared. */
  spaceOf?(observations: Observation[], session: Session): Promise<Space>;
  explanationOf?(observation: Observation, session: Session): Promise<Maskable>;
  /** Every neighbor of the learner, with its share of the attention. */
  attentionOf?(observation: Observation, session: Session): Promise<Neighbor[]>;
  catalogEmbeddingsOf?(course: CourseOutline, session: Session): Promise<CatalogEmbeddings>;
  /** What lays out its inputs for an export. */
  viewer?(): Viewer;
  /** Whoever built the network from a fit adds the fit's. */
  calibration?: Calibration | null;
}

export interface Purpose {
  session: Session;
  /** Given for training, which may sample. */
  random?: Random;
  /** How many successive shards make one step of training. */
  shardsAStep?: number;
}

/** One learner's prediction, as a function of masks on the ties and features that reach it. */
export interface Maskable {
  /** Each with the learner's own value. */
  features: { name: string; value: string | null }[];
  tieCount: number;
  /** The ties that touch the learner. */
  peers: (GraphMember & { tie: number; strength: number })[];
  /** 1 × classes. A mask has a number from 0 to 1 for each tie, or feature. */
  logits(tieMask: tf.Tensor, featureMask: tf.Tensor): tf.Tensor;
}

export interface Plan<Shapes extends InputShapes = InputShapes> {
  shapes: Shapes;
  /** The rows of each output. Those past a shard's answers are padding. */
  rows: number;
  /** `questions` are those that it was planned for, in any order and at any of their days. */
  shards(questions: Question[], random?: Random): Iterable<Shard<Shapes>>;
  forward(inputs: Inputs<Shapes>): Outputs;
}

export interface Shard<Shapes extends InputShapes = InputShapes> {
  feed: Feed<Shapes>;
  /** Output row `r` answers `questions[question[r]]` at `day[r]`. */
  answers: { question: number[]; day: number[] };
}

export interface Outputs {
  /** Rows × classes. */
  logits: tf.Tensor;
  /** Rows × any width. */
  embeddings: tf.Tensor;
  /** Scalars that training adds to the cross-entropy. */
  penalties?: Record<string, tf.Tensor>;
}
