import type { Fit } from '../domain/model.ts';
import { partOf, type Progress } from '../domain/progress.ts';
import type { Builder, Network } from '../models/architecture.ts';
import type { Random } from '../numeric/random.ts';
import { sum } from '../numeric/statistics.ts';
import type { Processor } from '../tensor/processor.ts';
import { Session } from '../tensor/session.ts';
import { calibrate, undoing } from './calibration.ts';
import { compileJudge, measuredDays, test } from './evaluation.ts';
import type { Example, Task } from './examples.ts';
import { type Ledger, type Part, UNRECORDED } from './ledger.ts';
import { type Checkpoint, classWeightsOf, type History, train } from './trainer.ts';

const CALIBRATION_DRAWS = 4;

interface Fitting {
  training: Example[];
  validation: Example[];
  test: Example[];
  /** All that the served weights learn from, or choose their epoch by. */
  seen: Example[];
  refitted: boolean;
  /** Whether the weights that are tested and served are trained again on `seen`, which then holds no test example. */
  testsRefit?: boolean;
  /** The learners that each fold holds out of `seen`. */
  folds: string[][];
  task: Task;
  /** The architecture's. */
  balancesOnlyTraining?: boolean;
  builder: Builder;
  processor: Processor;
  random: Random;
  ledger?: Ledger;
  /** Hears of the epochs of the weights that are measured. */
  onEpoch?: (history: History) => void;
}

type Fitted = Pick<Fit, 'preparation' | 'weights'> & { history: History; bestEpoch: number };

/**
 * Trains and calibrates the weights that are measured. The refit and the folds have nobody to validate on, so they take
 * the epochs and the calibration of those.
 */
export async function fitAndMeasure(fitting: Fitting, progress: Progress) {
  const { seen, task, builder, processor, random, ledger = UNRECORDED } = fitting;
  const { settings } = task;
  const further = [
    ...(fitting.refitted ? [{ title: 'refitting on all', heldOut: null, training: seen }] : []),
    ...fitting.folds.map((heldOut, index) => {
      const members = new Set(heldOut);
      const training = seen.filter(({ observation }) => !members.has(observation.learner));
      return { title: `fold ${index + 1} of ${fitting.folds.length}`, heldOut, training };
    }),
  ];

  const total =
    sum([fitting, ...further].map(({ training }) => training.length)) +
    (fitting.testsRefit ? seen.length : 0);
  const undoingOf = (training: Example[]) => undoing(classWeightsOf({ training, labeling: task, settings }));
  const networkOf = (preparation: unknown, training: Example[]): Network => ({
    ...builder.build(preparation, settings, task.classes.length),
    // The trainer then chooses the epoch by the plain loss, not the weighted one.
    calibration: fitting.balancesOnlyTraining ? undoingOf(training) : null,
  });
  let done = 0;
  const fitTo = (
    training: Example[],
    validation: Example[],
    lastEpoch: number,
    title?: string,
  ): Part<Fitted, Checkpoint> => {
    const part = partOf(progress, done / total, (done += training.length) / total);
    const report: Progress = (fraction, message) => part(fraction, title ? `${title}, ${message}` : message);
    const onEpoch = title ? undefined : fitting.onEpoch;
    return async (checkpoints) => {
      report(0, 'compiling');
      const preparation = builder.prepare(training, settings, random.fork('preparation'));
      const network = networkOf(preparation, training);
      const initial = network.scope.initialValues(random.fork('weights'));
      const run = {
        training,
        validation,
        lastEpoch,
        labeling: task,
        settings,
        random,
        progress: report,
        checkpoints,
        onEpoch,
      };
      const trained = await Session.with(processor, network.scope, initial, (session) =>
        train(session, network, run),
      );
      return { preparation, ...trained };
    };
  };

  const [first] = await ledger.complete([fitTo(fitting.training, fitting.validation, settings.epochs)]);
  const { history, bestEpoch } = first;
  const [firstNetwork, undone] = [
    networkOf(first.preparation, fitting.training),
    undoingOf(fitting.training),
  ];
  const answers = await Session.with(processor, firstNetwork.scope, first.weights, async (session) => {
    const [network, days] = [{ ...firstNetwork, calibration: undone }, random.fork('calibration')];
    const judge = await compileJudge(session, network, fitting.validation, (each) =>
      calibrationDays(each, network, task, days),
    );
    return judge();
  });
  const people = new Set(answers.map(({ example }) => example.observation.learner)).size;
  const calibration = calibrate(answers, people, undone);

  const [{ preparation, weights }] = fitting.testsRefit
    ? await ledger.complete([fitTo(seen, [], bestEpoch, 'with the validation set')])
    : [first];
  const network = fitting.testsRefit ? networkOf(preparation, seen) : firstNetwork;
  progress(done / total, 'measuring on the test set');
  const tested = await Session.with(processor, network.scope, weights, (session) =>
    test(session, { ...network, calibration }, fitting, task),
  );

  const fits: Omit<Fit, 'stage'>[] = fitting.refitted
    ? []
    : [{ preparation, weights, calibration, heldOut: null }];
  const others = await ledger.complete(
    further.map(({ title, training }) => fitTo(training, [], bestEpoch, title)),
  );
  for (const [index, { heldOut }] of further.entries())
    fits.push({
      preparation: others[index].preparation,
      weights: others[index].weights,
      calibration,
      heldOut,
    });
  return { fits, history, bestEpoch, tested };
}

/** A few draws of the days that teach say as much as every week would, at a fraction of the cost. */
function calibrationDays(example: Example, network: Network, task: Task, random: Random): number[] {
  if (!network.supervisedDays || task.stageCount !== null) return measuredDays(example, task);
  const draws = Array.from(
    { length: CALIBRATION_DRAWS },
    () => network.supervisedDays?.(example, random) ?? [],
  );
  return [...new Set(draws.flat())].sort((a, b) => a - b);
}
