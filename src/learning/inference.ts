import type * as tf from '@tensorflow/tfjs';
import { settleAll } from '../domain/settle-all.ts';
import type { Question } from '../features/observation.ts';
import type { Network } from '../models/architecture.ts';
import { LANES } from '../runtime/worker-environment.ts';
import type { Session } from '../tensor/session.ts';

/** The arrays are views of a whole shard's outputs: copy what you keep. */
export type OnAnswer = (
  question: number,
  day: number,
  probabilities: Float32Array,
  embedding: Float32Array,
) => void;

const SHARD_SIZE = 128;

export function calibrated(logits: tf.Tensor, { calibration }: Network): tf.Tensor {
  return calibration ? logits.div(calibration.temperature).add(calibration.biases) : logits;
}

/** Compiles inference for `questions`, and returns what answers them, in no particular order. */
export async function compileInference(session: Session, network: Network, all: Question[]) {
  const asked = [...all.keys()].filter((question) => all[question].days.length > 0);
  if (asked.length === 0) return () => Promise.resolve();
  const questions = asked.map((question) => all[question]);
  const plan = await network.plan(questions, SHARD_SIZE, { session });
  const run = session.compile(plan.shapes, (inputs) => {
    const { logits, embeddings } = plan.forward(inputs);
    return { probabilities: calibrated(logits, network).softmax(), embeddings };
  });
  const rowOf = (values: Float32Array, row: number) =>
    values.subarray((row * values.length) / plan.rows, ((row + 1) * values.length) / plan.rows);

  return async (onAnswer: OnAnswer): Promise<void> => {
    const shards = plan.shards(questions)[Symbol.iterator]();
    const lane = async () => {
      for (let next = shards.next(); !next.done; next = shards.next()) {
        const { feed, answers } = next.value;
        const { probabilities, embeddings } = await run(feed);
        answers.day.forEach((day, row) => {
          onAnswer(asked[answers.question[row]], day, rowOf(probabilities, row), rowOf(embeddings, row));
        });
      }
    };
    await settleAll(Array.from({ length: LANES }, lane));
  };
}
