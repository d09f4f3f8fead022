import type * as tf from '@tensorflow/tfjs';
import type { Inputs } from '../../tensor/inputs.ts';
import { batchNorm, dense, dropout } from '../../tensor/layers.ts';
import { addAll } from '../../tensor/ops.ts';
import { normal, type Scope } from '../../tensor/scope.ts';
import type { Outputs } from '../architecture.ts';
import type { Preparation } from './preparation.ts';
import type { WindowShapes } from './reading.ts';
import { contextWidthOf } from './windows.ts';

interface HeadSettings {
  /** What a network makes of a window is (steps × rows) × width. */
  steps: number;
  width: number;
  embeddingWidth: number;
  dropout: number;
  /** Whether the window's context is read. */
  context: boolean;
}

/** Joins what a network made of the window to its context and its course, in one hidden layer, and classifies. */
export function windowHead(
  scope: Scope,
  preparation: Preparation,
  settings: HeadSettings,
  classCount: number,
) {
  const { steps, width, embeddingWidth } = settings;
  const [contextWidth, courseCount] = [contextWidthOf(preparation), preparation.courses.length];
  const drop = dropout(scope, settings.dropout);
  const normalizeContext = settings.context && batchNorm(scope.child('context'), contextWidth);
  const fromDays = scope.weight(
    'head/days',
    [steps * width, embeddingWidth],
    normal((steps * width) ** -0.5),
  );
  const fromContext = settings.context && dense(scope.child('head/context'), contextWidth, embeddingWidth);
  const courseVectors =
    courseCount > 0 && scope.weight('courses', [1 + courseCount, embeddingWidth], normal(0.02));
  const normalizeHead = batchNorm(scope.child('head'), embeddingWidth);
  const classify = dense(scope.child('classifier'), embeddingWidth, classCount);

  return (features: tf.Tensor, { context, course, mask }: Inputs<WindowShapes>): Outputs => {
    const [rows] = mask.shape;
    const flat = features.reshape([steps, rows, width]).transpose([1, 0, 2]).reshape([rows, -1]);
    // A mean over the steps, not a sum: their thousand inputs would drown the context, and be learned by heart.
    const parts = [drop(flat).matMul(fromDays()).div(steps)];
    if (normalizeContext && fromContext) parts.push(fromContext(normalizeContext(context, mask)));
    if (courseVectors) parts.push(courseVectors().gather(course));
    const embeddings = normalizeHead(addAll(parts).relu(), mask);
    return { logits: classify(drop(embeddings)), embeddings };
  };
}
