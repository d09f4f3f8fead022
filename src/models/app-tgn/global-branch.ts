// Global sampling and its attention, Eq. 15-17, and the queries that Eq. 18 makes of it.
// Shapes: R rows, N centroids, F learner features, H the hidden width, D the fusion width.
import * as tf from '@tensorflow/tfjs';
import { dense, type Layer, mlp } from '../../tensor/layers.ts';
import { attend } from '../../tensor/ops.ts';
import type { Scope } from '../../tensor/scope.ts';
import { initialize } from './initialize.ts';
import type { Settings } from './settings.ts';

/** From learner features, R × F, to Eq. 18's queries, already averaged over its heads: R × D. */
export function globalBranch(scope: Scope, settings: Settings, dictionary: number[][]): Layer {
  const { ablation, hiddenWidth: hidden, keyWidth, fusionWidth } = settings;
  const features = dictionary[0].length;
  const attends = ablation !== 'app-gs' && ablation !== 'app-ltl';

  // Eq. 18's query MLP, in three parts, since its first and last layers are linear maps that can be moved.
  const first = dense(scope.child('query/0'), attends ? keyWidth : features, hidden, { initialize });
  const second = dense(scope.child('query/1'), hidden, hidden, { activation: 'relu', initialize });
  const last = dense(scope.child('query/2'), hidden, fusionWidth, { initialize });

  if (ablation === 'app-gs') return (learners) => last(second(first(learners).relu()));
  if (ablation === 'app-ltl') return () => last(second(first(tf.tensor2d(dictionary)).relu()).mean(0, true));

  const heads = dictionaryAttention(scope.child('attention'), settings, dictionary);
  return (learners) => {
    const queries = heads(learners, first).map((head) => second(head.relu()));
    return last(tf.addN(queries).div(queries.length));
  };
}

/**
 * Eq. 17. Each head gives a learner a weighted mean of the centroids' Dk-wide values, passed through `project`.
 * There are far fewer centroids than rows, so linear maps are applied on the centroids' side: the keys'
 * last layer is folded into the queries, and `project` is applied before the mean. Neither changes the result.
 */
function dictionaryAttention(scope: Scope, settings: Settings, dictionary: number[][]) {
  const { heads, keyWidth, hiddenWidth: hidden } = settings;
  const features = dictionary[0].length;
  const queries = mlp(scope.child('query'), [features, hidden, hidden, heads * keyWidth], { initialize });
  const values = dense(scope.child('value'), features, heads * keyWidth, { initialize });
  const keysHidden = mlp(scope.child('key'), [features, hidden, hidden], { activation: 'relu', initialize });
  const keysLast = scope.weight('key/2/kernel', [hidden, heads * keyWidth], initialize);

  return (learners: tf.Tensor, project: Layer): tf.Tensor[] => {
    const centroids = tf.tensor2d(dictionary);
    const [query, value, keyLast] = [queries(centroids), values(centroids), keysLast()].map((x) =>
      tf.split(x, heads, 1),
    );
    const keys = keysHidden(learners);
    return query.map((_, head) => {
      const folded = query[head].matMul(keyLast[head], false, true).div(Math.sqrt(keyWidth)); // N × H
      return attend(keys, folded, project(value[head]));
    });
  };
}
