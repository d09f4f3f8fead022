import type { Epoch, TensorValues } from '../domain/model.ts';
import type { Progress } from '../domain/progress.ts';
import type { Network, Pace } from '../models/architecture.ts';
import type { Classes } from '../domain/scoring.ts';
import type { Random } from '../numeric/random.ts';
import { mean, scaleOf, sum } from '../numeric/statistics.ts';
import { SCHEDULES } from '../tensor/schedules.ts';
import type { Session } from '../tensor/session.ts';
import type { OptimizerState } from '../tensor/training-step.ts';
import { compileEpochs, needsNewPlans } from './epochs.ts';
import { compileJudge } from './evaluation.ts';
import { classCounts, type Example } from './examples.ts';
import type { Checkpoints } from './ledger.ts';
import { crossEntropies, measure } from './metrics.ts';
import type { Settings } from './settings.ts';

export interface Training {
  training: Example[];
  /** Chooses the epoch whose weights are kept. If it is empty, the last is. */
  validation: Example[];
  labeling: Classes;
  settings: Settings;
  /** Training ends by this epoch, though the schedule spans all of `settings.epochs`. */
  lastEpoch: number;
  random: Random;
  progress: Progress;
  checkpoints: Checkpoints<Checkpoint>;
  /** Hears of the epochs so far, after each. */
  onEpoch?: (history: History) => void;
}

export type History = Omit<Epoch, 'stage'>[];

/** All that carries over from one epoch to the next. Whatever is random follows from the seed and the epoch. */
export interface Checkpoint {
  history: History;
  lowest: { epoch: number; loss: number; losses: number[] };
  kept: { epoch: number; values: TensorValues };
  /** When the plans in use were made, and from which weights. Null until they have been made a second time. */
  planned: { epoch: number; values: TensorValues } | null;
  values: TensorValues;
  optimizer: OptimizerState;
}

const USUAL_PACE: Pace = { steps: 400, batchSize: 128, mostEpochs: 20 };
const FEWEST_STEPS_AN_EPOCH = 12;
/** A class with a handful of members must not outweigh the rest of its batch. */
const HEAVIEST_CLASS = 10;

/** `settings` with what they leave to the size of the data filled in. */
export function sizedFor(exampleCount: number, settings: Settings, pace = USUAL_PACE): Settings {
  const batchSize =
    settings.batchSize ||
    Math.max(8, Math.min(pace.batchSize, Math.round(exampleCount / FEWEST_STEPS_AN_EPOCH)));
  const epochs =
    settings.epochs ||
    Math.max(
      pace.fewestEpochs ?? 3,
      Math.min(pace.mostEpochs, Math.round((pace.steps * batchSize) / exampleCount)),
    );
  return { ...settings, batchSize, epochs };
}

/** They average 1 over the training examples. */
export function classWeightsOf({
  training,
  labeling,
  settings,
}: Pick<Training, 'training' | 'labeling' | 'settings'>): number[] {
  const counts = classCounts(training, labeling);
  const weights = counts.map(
    (count) => Math.min(HEAVIEST_CLASS, training.length / (counts.length * count)) ** settings.classBalance,
  );
  const total = sum(weights.map((weight, label) => weight * counts[label]));
  return weights.map((weight) => (weight * training.length) / total);
}

/** Trains the session's weights, and leaves it holding those of the best epoch. */
export async function train(session: Session, network: Network, run: Training) {
  const { settings, lastEpoch, random, progress, checkpoints } = run;
  const classWeights = classWeightsOf(run);
  const resumed = checkpoints.last;
  let planned = resumed?.planned ?? null;
  if (planned) await session.writeValues(planned.values);
  const epochs = await compileEpochs(session, network, run.training, {
    ...run,
    classWeights,
    plannedEpoch: planned?.epoch,
  });
  const compileValidation = () => {
    const days = random.fork('validation');
    return compileJudge(
      session,
      network,
      run.validation,
      (example) => network.supervisedDays?.(example, days) ?? [example.observation.day],
    );
  };
  let judge = await compileValidation();
  if (resumed) {
    await session.writeValues(resumed.values);
    await epochs.writeOptimizer(resumed.optimizer);
  }

  const history = [...(resumed?.history ?? [])];
  let lowest = resumed?.lowest ?? { epoch: 0, loss: Infinity, losses: [] };
  let kept = resumed?.kept ?? { epoch: 0, values: await session.readValues() };
  for (
    let epoch = history.length + 1;
    epoch <= lastEpoch && epoch - lowest.epoch <= settings.patience;
    epoch++
  ) {
    const start = performance.now();
    if (needsNewPlans(network, epoch)) {
      planned = { epoch, values: await session.readValues() };
      judge = await compileValidation();
    }
    const trainingLoss = await epochs.run(epoch, (done) => {
      progress((epoch - 1 + done) / lastEpoch, `epoch ${epoch} of ${lastEpoch}`);
      return settings.learningRate * SCHEDULES[settings.schedule]((epoch - 1 + done) / settings.epochs);
    });
    const judged = await judge();
    const losses = crossEntropies(judged, network.calibration ? null : classWeights);
    const validationLoss = judged.length > 0 ? mean(losses) : null;
    const validationAuc = judged.length > 0 ? measure(judged, run.labeling).auc : null;
    history.push({
      epoch,
      trainingLoss,
      validationLoss,
      validationAuc,
      seconds: (performance.now() - start) / 1000,
    });
    if (validationLoss === null || validationLoss < lowest.loss)
      lowest = { epoch, loss: validationLoss ?? Infinity, losses };
    if (lowest.epoch === epoch || isWithinChance(losses, lowest.losses))
      kept = { epoch, values: await session.readValues() };
    run.onEpoch?.(history);
    if (checkpoints.isDue()) {
      const [values, optimizer] = [await session.readValues(), await epochs.readOptimizer()];
      await checkpoints.save({ history, lowest, kept, planned, values, optimizer });
    }
  }
  await session.writeValues(kept.values);
  return { history, bestEpoch: kept.epoch, weights: kept.values };
}

/**
 * Whether the same examples' losses are higher by no more than one standard error. If so the later epoch is kept: its
 * rate is lower and its weights steadier, and the earlier one was only lucky.
 */
function isWithinChance(losses: number[], lowest: number[]): boolean {
  const { mean: excess, deviation } = scaleOf(losses.map((loss, index) => loss - lowest[index]));
  return excess <= deviation / Math.sqrt(losses.length);
}
