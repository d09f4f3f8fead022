import * as tf from '@tensorflow/tfjs';
import { inBatches } from '../domain/batches.ts';
import { UserError } from '../domain/errors.ts';
import type { Network } from '../models/architecture.ts';
import type { Random } from '../numeric/random.ts';
import { sum } from '../numeric/statistics.ts';
import { floats } from '../tensor/inputs.ts';
import type { Session } from '../tensor/session.ts';
import { type OptimizerState, TrainingStep } from '../tensor/training-step.ts';
import type { Example } from './examples.ts';
import type { Settings } from './settings.ts';

const MAX_GRADIENT_NORM = 1;

export interface Epochs {
  /** Runs one epoch at the rate that `rateAt` gives for each share of it, and returns its mean cross-entropy. */
  run: (epoch: number, rateAt: (done: number) => number) => Promise<number>;
  readOptimizer: () => Promise<OptimizerState>;
  writeOptimizer: (state: OptimizerState) => Promise<void>;
}

export function needsNewPlans({ replanEvery = Infinity }: Network, epoch: number): boolean {
  return epoch > 1 && (epoch - 1) % replanEvery === 0;
}

interface Options {
  settings: Settings;
  /** What an example of each class counts for. */
  classWeights: number[];
  random: Random;
  /** The epoch that the first plan is made for. */
  plannedEpoch?: number;
}

/** Compiles the training step. Labels are joined to a network's shards here, so it never sees them. */
export async function compileEpochs(
  session: Session,
  network: Network,
  examples: Example[],
  options: Options,
): Promise<Epochs> {
  const { settings, classWeights, random, plannedEpoch = 1 } = options;
  const classCount = classWeights.length;
  const isOneStep = settings.batchSize >= examples.length;
  const asked = examples.map((example) => ({
    example,
    observation: example.observation,
    days: [example.observation.day],
  }));
  const draw = (epoch: number) => {
    const stream = random.fork(`epoch ${epoch}`);
    const questions = isOneStep ? asked : stream.shuffled(asked);
    if (network.supervisedDays)
      for (const question of questions) question.days = network.supervisedDays(question.example, stream);
    return questions;
  };
  const compile = async (epoch: number) => {
    const purpose = { session, random: random.fork('plan'), shardsAStep: settings.shards };
    const plan = await network.plan(
      draw(epoch),
      Math.ceil(Math.min(settings.batchSize, examples.length) / settings.shards),
      purpose,
    );
    const step = await TrainingStep.compile(
      session,
      { ...plan.shapes, $targets: floats(plan.rows, classCount) },
      (inputs) => {
        const { logits, penalties } = plan.forward(inputs);
        return { crossEntropy: tf.logSoftmax(logits).mul(inputs.$targets).sum().neg(), ...penalties };
      },
      {
        weightDecay: settings.weightDecay,
        maxGradientNorm: MAX_GRADIENT_NORM,
        seed: random.fork('noise').integer(2 ** 31),
      },
    );
    return { plan, step };
  };
  let compiled = await compile(plannedEpoch);

  const run: Epochs['run'] = async (epoch, rateAt) => {
    if (needsNewPlans(network, epoch)) {
      const state = await compiled.step.readState();
      compiled = await compile(epoch);
      await compiled.step.writeState(state);
    }
    const { plan, step } = compiled;
    const questions = draw(epoch);
    const totalRows = sum(questions.map(({ days }) => days.length));
    let [rowsDone, loss] = [0, 0];
    let running = Promise.resolve();
    try {
      // The next batch is packed here while TensorFlow runs the last.
      for (const batch of inBatches(
        plan.shards(questions, random.fork(`samples ${epoch}`)),
        settings.shards,
      )) {
        const rows = sum(batch.map(({ answers }) => answers.question.length));
        const feeds = batch.map(({ feed, answers }) => {
          const $targets = new Float32Array(plan.rows * classCount);
          answers.question.forEach((question, row) => {
            const { label } = questions[question].example;
            $targets[row * classCount + label] = (classWeights[label] * batch.length) / rows;
          });
          return { ...feed, $targets };
        });
        await running;
        // A short last batch is noisier than the others, so it moves the weights less.
        const fullness = Math.min(1, (2 * rows) / Math.min(totalRows, settings.shards * plan.rows));
        running = step
          .run(feeds, fullness * rateAt((rowsDone + rows / 2) / totalRows))
          .then(({ crossEntropy }) => {
            loss += (crossEntropy * rows) / totalRows;
          });
        rowsDone += rows;
      }
    } finally {
      await running;
    }
    if (Number.isFinite(loss)) return loss;
    throw new UserError('UNSUITABLE_DATA', `Training diverged in epoch ${epoch}. Try a lower learningRate.`);
  };
  return {
    run,
    readOptimizer: () => compiled.step.readState(),
    writeOptimizer: (state) => compiled.step.writeState(state),
  };
}
