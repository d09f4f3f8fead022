// logits = x·W + t·(x·V + c) + b, for a profile x. The lateness t is 0 at the middle of the days trained on, and at
// every day if there was only one. It lets one fit know that ten active days are many in week 2, and few in week 20.
import * as tf from '@tensorflow/tfjs';
import { inBatches } from '../../domain/batches.ts';
import { NO_DAY } from '../../domain/days.ts';
import { rowOf } from '../../domain/matrix.ts';
import {
  columnNames,
  encodeProfiles,
  fitProfileColumns,
  type ProfileColumns,
} from '../../features/profile.ts';
import { maximum } from '../../numeric/statistics.ts';
import { floats, type InputShape } from '../../tensor/inputs.ts';
import { dense } from '../../tensor/layers.ts';
import { Scope, zeros } from '../../tensor/scope.ts';
import type { Network, Plan, Span } from '../architecture.ts';
import { readingProfiles } from '../snapshot/reading.ts';
import { profileViewer } from '../views/profiles.ts';
import type { Settings } from './index.ts';

export interface Preparation {
  columns: ProfileColumns;
  examples: number;
  /** The least and greatest `logDay` that were trained on. */
  logDays: [number, number];
}

function logDay(day: number): number {
  return day === NO_DAY ? 0 : Math.log(7 + Math.max(0, day));
}

export function prepare(spans: Span[], settings: Settings): Preparation {
  const observations = spans.map(({ observation }) => observation);
  const days = observations.map(({ day }) => logDay(day));
  return {
    columns: fitProfileColumns(observations, settings),
    examples: spans.length,
    logDays: [Math.abs(maximum(days.map((day) => -day))), maximum(days)],
  };
}

export function build(
  { columns, examples, logDays: [first, last] }: Preparation,
  { ridge }: Settings,
  classCount: number,
): Network {
  const [scope, inputs] = [new Scope(), columnNames(columns).length];
  const [steady, changing] = ['steady', 'changing'].map((name) =>
    dense(scope.child(name), inputs, classCount, { initialize: zeros }),
  );
  const latenessAt = (day: number) => Math.max(first, Math.min(last, logDay(day))) - (first + last) / 2;

  return {
    scope,
    ...readingProfiles(columns),
    viewer: () => profileViewer(columns, ['lateness']),
    plan(questions, rows): Plan<Record<'profiles' | 'lateness', InputShape<'float32'>>> {
      const observations = questions.map(({ observation }) => observation);
      const all = encodeProfiles(observations, columns);
      const places = new Map(observations.map((observation, row) => [observation, row]));
      return {
        shapes: { profiles: floats(rows, inputs), lateness: floats(rows, 1) },
        rows,
        *shards(asked) {
          for (const question of inBatches(asked.keys(), rows)) {
            const feed = { profiles: new Float32Array(rows * inputs), lateness: new Float32Array(rows) };
            question.forEach((index, row) => {
              const { observation } = asked[index];
              feed.profiles.set(rowOf(all, places.get(observation) as number), row * inputs);
              feed.lateness[row] = latenessAt(observation.day);
            });
            yield { feed, answers: { question, day: question.map((index) => asked[index].days[0]) } };
          }
        },
        forward: ({ profiles, lateness }) => ({
          logits: tf.add(steady(profiles), changing(profiles).mul(lateness)),
          embeddings: profiles,
          penalties: { ridge: scope.squaredNorm().mul(ridge / (2 * examples)) },
        }),
      };
    },
  };
}
