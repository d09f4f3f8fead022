import type { Epoch } from '../domain/model.ts';
import type { Progress } from '../domain/progress.ts';
import type { Network } from '../models/architecture.ts';
import type { Random } from '../numeric/random.ts';
import { SCHEDULES } from '../tensor/schedules.ts';
import type { Session } from '../tensor/session.ts';
import { compileEpochs } from './epochs.ts';
import { compileJudge } from './evaluation.ts';
import type { Example } from './examples.ts';
import { crossEntropy, measure } from './metrics.ts';
import type { Settings } from './settings.ts';

export interface Training {
  training: Example[];
  /** Chooses the epoch whose weights are kept. If it is empty, the last is. */
  validation: Example[];
  classCount: number;
  settings: Settings;
  /** Training ends by this epoch, though the schedule spans all of `settings.epochs`. */
  lastEpoch: number;
  random: Random;
  progress: Progress;
}

const AIMED_STEPS = 400;
const FEWEST_STEPS_AN_EPOCH = 12;

/** `settings` with what they leave to the size of the data filled in. */
export function sizedFor(exampleCount: number, settings: Settings): Settings {
  const batchSize =
    settings.batchSize || Math.max(8, Math.min(128, Math.round(exampleCount / FEWEST_STEPS_AN_EPOCH)));
  const epochs =
    settings.epochs || Math.max(3, Math.min(20, Math.round((AIMED_STEPS * batchSize) / exampleCount)));
  return { ...settings, batchSize, epochs };
}

/** Trains the session's weights, and leaves it holding those of the best epoch. */
export async function train(session: Session, network: Network, run: Training) {
  const { settings, lastEpoch, random, progress } = run;
  const runEpoch = await compileEpochs(session, network, run.training, run);
  const validationDays = random.fork('validation');
  const judge = compileJudge(session, network, run.validation, (example) =>
    network.supervisedDays(example, validationDays),
  );

  const history: Epoch[] = [];
  let best = { epoch: 0, loss: Infinity, values: await session.readValues() };
  for (let epoch = 1; epoch <= lastEpoch && epoch - best.epoch <= settings.patience; epoch++) {
    const start = performance.now();
    const trainingLoss = await runEpoch(epoch, (done) => {
      progress((epoch - 1 + done) / lastEpoch, `epoch ${epoch} of ${lastEpoch}`);
      return settings.learningRate * SCHEDULES[settings.schedule]((epoch - 1 + done) / settings.epochs);
    });
    const judged = await judge();
    const validationLoss = judged.length > 0 ? crossEntropy(judged) : null;
    const validationAuc = judged.length > 0 ? measure(judged).auc : null;
    history.push({
      epoch,
      trainingLoss,
      validationLoss,
      validationAuc,
      seconds: (performance.now() - start) / 1000,
    });
    if (validationLoss === null || validationLoss < best.loss) {
      best = { epoch, loss: validationLoss ?? Infinity, values: await session.readValues() };
    }
    await network.afterEpoch?.(epoch, session);
  }
  await session.writeValues(best.values);
  return { history, bestEpoch: best.epoch, weights: best.values };
}
