import type * as tf from '@tensorflow/tfjs';
import { inBatches } from '../../domain/batches.ts';
import { rowOf } from '../../domain/matrix.ts';
import {
  columnNames,
  encodeProfiles,
  fitProfileColumns,
  type ProfileColumns,
} from '../../features/profile.ts';
import { floats, type InputShape } from '../../tensor/inputs.ts';
import { dense, dropout } from '../../tensor/layers.ts';
import { Scope } from '../../tensor/scope.ts';
import type { Network, Plan, Span } from '../architecture.ts';
import { readingProfiles } from '../snapshot/reading.ts';
import { profileViewer } from '../views/profiles.ts';
import type { Settings } from './index.ts';

export function prepare(spans: Span[], settings: Settings): ProfileColumns {
  return fitProfileColumns(
    spans.map(({ observation }) => observation),
    settings,
  );
}

export function build(columns: ProfileColumns, settings: Settings, classCount: number): Network {
  const [scope, inputs, { width }] = [new Scope(), columnNames(columns).length, settings];
  const drop = dropout(scope, settings.dropout);
  const layers = Array.from({ length: settings.layers }, (_, layer) =>
    dense(scope.child(String(layer)), layer === 0 ? inputs : width, width, { activation: 'relu' }),
  );
  const classify = dense(scope.child('classifier'), width, classCount);

  return {
    scope,
    ...readingProfiles(columns),
    viewer: () => profileViewer(columns),
    plan(questions, rows): Plan<{ profiles: InputShape<'float32'> }> {
      const observations = questions.map(({ observation }) => observation);
      const all = encodeProfiles(observations, columns);
      const profileOf = new Map(observations.map((observation, row) => [observation, rowOf(all, row)]));
      return {
        shapes: { profiles: floats(rows, inputs) },
        rows,
        *shards(asked) {
          for (const question of inBatches(asked.keys(), rows)) {
            const profiles = new Float32Array(rows * inputs);
            question.forEach((index, row) =>
              profiles.set(profileOf.get(asked[index].observation) ?? [], row * inputs),
            );
            yield {
              feed: { profiles },
              answers: { question, day: question.map((index) => asked[index].days[0]) },
            };
          }
        },
        forward({ profiles }) {
          const embeddings = layers.reduce((hidden: tf.Tensor, layer) => drop(layer(hidden)), profiles);
          return { logits: classify(embeddings), embeddings };
        },
      };
    },
  };
}
