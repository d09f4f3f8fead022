// The layers that decide who is alike. `Comparer` applies the same fusion to every candidate pair, outside TensorFlow.
import * as tf from '@tensorflow/tfjs';
import { type Matrix, rowCount } from '../../domain/matrix.ts';
import type { Space } from '../../domain/similarity.ts';
import { floats } from '../../tensor/inputs.ts';
import { dense, type Layer } from '../../tensor/layers.ts';
import { stopGradient } from '../../tensor/ops.ts';
import { normal, type Scope, zeros } from '../../tensor/scope.ts';
import type { Session } from '../../tensor/session.ts';
import { metricsOf, type Settings } from './settings.ts';

const FUSION_UNITS = 16;

export function likenessLayers(scope: Scope, inputs: number, settings: Settings) {
  const metrics = metricsOf(settings);
  const attend =
    settings.ablation === 'no-att' ? (x: tf.Tensor) => x : featureAttention(scope.child('attention'), inputs);
  const isFused = metrics.length > 1 && settings.ablation !== 'no-fusion';
  const fusion = isFused ? pairFusion(scope.child('fusion'), inputs, metrics.length) : null;
  const steps = new WeakMap<Session, Map<number, ReturnType<typeof compile>>>();

  const compile = (session: Session, rows: number) =>
    session.compile({ profiles: floats(rows, inputs) }, ({ profiles }): Record<string, tf.Tensor> => {
      const points = attend(profiles);
      return {
        points,
        ...(fusion && { terms: fusion.terms(points), kernel: fusion.kernel(), bias: fusion.bias() }),
      };
    });

  return {
    attend,
    fusion,
    isLearned: true,
    /** Where the session's weights put these profiles. */
    async place(profiles: Matrix, session: Session): Promise<Omit<Space, 'meanDistances'>> {
      const compiled = steps.get(session) ?? new Map<number, ReturnType<typeof compile>>();
      const step = compiled.get(rowCount(profiles)) ?? compile(session, rowCount(profiles));
      steps.set(session, compiled.set(rowCount(profiles), step));
      const { points, terms, kernel, bias } = await step({ profiles: profiles.values });
      return {
        points: { width: inputs, values: points },
        metrics,
        fusion: fusion && { terms: { width: 2 * FUSION_UNITS, values: terms }, kernel, bias },
      };
    },
  };
}

/** Eq. 1 and 2, scaled by the width so that equal attention changes nothing. */
function featureAttention(scope: Scope, width: number): Layer {
  const score = dense(scope, width, width, {
    activation: 'tanh',
    initialize: normal(0.1 / Math.sqrt(width)),
  });
  return (x) => x.mul(score(x).softmax()).mul(width);
}

function pairFusion(scope: Scope, inputs: number, metricCount: number) {
  // The first layer of Eq. 6 is a sum of one term from each learner, so it is computed by node and not by pair.
  const terms = dense(scope.child('terms'), inputs, 2 * FUSION_UNITS, {
    initialize: normal((2 * inputs) ** -0.5),
  });
  const kernel = scope.weight('kernel', [FUSION_UNITS, metricCount], normal(0.1));
  const bias = scope.weight('bias', [metricCount], zeros);

  /** Eq. 6 to 8, averaged over both directions: nodes × inputs, edges × 2 and edges × metrics, to edges. */
  const mix = (points: tf.Tensor, ends: tf.Tensor, similarities: tf.Tensor): tf.Tensor => {
    const [a, b] = tf.unstack(ends, 1);
    const own = terms(points);
    // The two directions lie side by side: first a with b, then b with a.
    const hidden = own
      .gather(a)
      .add(tf.concat(tf.split(own, 2, 1).reverse(), 1).gather(b))
      .relu();
    const bothKernels = tf.concat(
      [
        kernel().pad([
          [0, FUSION_UNITS],
          [0, 0],
        ]),
        kernel().pad([
          [FUSION_UNITS, 0],
          [0, 0],
        ]),
      ],
      1,
    );
    // From here on a row runs along the edges, since TensorFlow is slow on rows of three.
    const logits = tf.unstack(
      bothKernels.matMul(hidden, true, true).add(tf.concat([bias(), bias()]).expandDims(1)),
    );
    const parts = tf.unstack(similarities, 1);
    const [forward, backward] = [logits.slice(0, metricCount), logits.slice(metricCount)].map((each) => {
      const largest = each.map(stopGradient).reduce((x, y) => x.maximum(y));
      const powers = each.map((logit) => logit.sub(largest).exp());
      return tf.addN(powers.map((power, metric) => power.mul(parts[metric]))).div(tf.addN(powers));
    });
    return forward.add(backward).mul(0.5);
  };
  return { terms, kernel, bias, mix };
}
