// What the one trainer needs of a network. docs/architecture.md walks through adding one.
import type * as tf from '@tensorflow/tfjs';
import type { z } from 'zod';
import type { Observation, Question } from '../features/observation.ts';
import type { Random } from '../numeric/random.ts';
import type { Feed, Inputs, InputShapes } from '../tensor/inputs.ts';
import type { Scope } from '../tensor/scope.ts';
import type { Session } from '../tensor/session.ts';

export interface Architecture<Settings extends z.ZodObject = z.ZodObject, Preparation = unknown> {
  description: string;
  /** Each setting has a type, a default and a description. */
  settings: Settings;
  /** Loaded on demand, so that listing architectures does not load TensorFlow. */
  load(): Promise<Builder<z.output<Settings>, Preparation>>;
}

export interface Builder<Settings = Record<string, unknown>, Preparation = unknown> {
  /** Learns vocabularies and scaling from the training enrollments alone. The result is stored as JSON. */
  prepare(spans: Span[], settings: Settings, random: Random): Preparation;
  build(preparation: Preparation, settings: Settings, classCount: number): Network;
}

/** An enrollment that may be supervised at any day from `firstDay` to the day of its observation. */
export interface Span {
  observation: Observation;
  firstDay: number;
}

export interface Network {
  scope: Scope;
  /** The days of a span at which to supervise in one epoch. */
  supervisedDays(span: Span, random: Random): number[];
  /** The days of a question that it can answer. The others get no prediction, rather than a misleading one. */
  readableDays(question: Question): number[];
  /** Fixes shapes that take about `shardSize` enrollments like these, at any of their days. */
  plan(questions: Question[], shardSize: number): Plan;
  /** Called after each epoch's validation, for instance to rebuild a graph from the new weights. */
  afterEpoch?(epoch: number, session: Session): Promise<void>;
}

export interface Plan<Shapes extends InputShapes = InputShapes> {
  shapes: Shapes;
  /** The rows of each output. Those past a shard's answers are padding. */
  rows: number;
  shards(questions: Question[]): Iterable<Shard<Shapes>>;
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
