import type { CourseRecord } from '../domain/course.ts';
import { UserError } from '../domain/errors.ts';
import { EVERYONE } from '../domain/everyone.ts';
import type { Epoch, Fit, Model } from '../domain/model.ts';
import { partOf, type Progress } from '../domain/progress.ts';
import { countOf } from '../domain/wording.ts';
import { Random } from '../numeric/random.ts';
import { median, sum } from '../numeric/statistics.ts';
import type { Processor } from '../tensor/processor.ts';
import { decisionWeightsOf } from './calibration.ts';
import { evaluate, type Tested } from './evaluation.ts';
import {
  describeExamples,
  enrollmentsAmong,
  type Example,
  examplesAtStage,
  gatherExamples,
  type Task,
} from './examples.ts';
import { fitAndMeasure } from './fitting.ts';
import { type Ledger, UNRECORDED } from './ledger.ts';
import { type Lesson, taskOf } from './lesson.ts';
import { foldsOf, type Parts, split } from './splits.ts';
import { type History, sizedFor } from './trainer.ts';

export type Learned = Omit<
  Model,
  'id' | 'dataset' | 'datasetRevision' | 'architecture' | 'createdAt' | 'scoringRevision' | 'verdict'
>;

/** How a model was measured, down to each prediction. Its card is made from this. */
export interface Trial {
  task: Task;
  parts: Parts;
  tested: Tested[];
}

const SMALL_TEST = 50;

const PAPER_LEAK =
  "The paper's protocol counts learners who had already left by the day of the prediction, whose silence gives their outcome away.";

/** Splits, trains, measures once on the test set and then, unless that was chosen, trains again on everything. */
export async function learn(
  courses: CourseRecord[],
  lesson: Lesson,
  processor: Processor,
  progress: Progress,
  ledger: Ledger = UNRECORDED,
): Promise<{ model: Learned; fits: Fit[]; trial: Trial }> {
  const { architecture, seed } = lesson;
  const { balancesOnlyTraining, refitsOutsideTest = false } = architecture;
  const random = new Random(seed);
  const asked = taskOf(courses, lesson);
  const { examples, leftOut } = gatherExamples(courses, asked);
  const parts = split(examples, courses, asked, lesson.test, random.fork('split'));
  const task = { ...asked, settings: sizedFor(parts.training.length, asked.settings, architecture.pace) };
  const { settings, stageCount } = task;
  const builder = await architecture.load();
  builder.check?.(
    examples.map(({ observation }) => observation),
    settings,
  );

  const refitted = settings.refit && !lesson.test && settings.protocol === 'honest';
  const testsRefit = refitsOutsideTest && settings.refit && !refitted;
  const kept = settings.sample < 1 ? [parts.training, parts.validation, parts.test].flat() : examples;
  const seen = refitted ? kept : parts.training.concat(parts.validation);
  const folds =
    stageCount === null || lesson.measuredOnly ? [] : foldsOf(seen, settings.folds, random.fork('folds'));
  const stages =
    stageCount !== null && architecture.reads === 'snapshot'
      ? Array.from({ length: stageCount }, (_, index) => index + 1)
      : [null];

  const [fits, history, tested]: [Fit[], Epoch[], Tested[][]] = [[], [], []];
  let bestEpoch = 0;
  for (const [index, stage] of stages.entries()) {
    const at = stageCutter(stage);
    const sets = {
      training: at(parts.training),
      validation: at(parts.validation),
      test: at(parts.test),
      seen: at(seen),
    };
    requireExamples(sets.training, task, stage);
    const report = partOf(progress, index / stages.length, (index + 1) / stages.length);
    const staged = (own: History) => own.map((epoch) => ({ ...epoch, stage }));
    const onEpoch = (own: History) => ledger.show(history.concat(staged(own)));
    const result = await fitAndMeasure(
      {
        ...sets,
        refitted,
        testsRefit,
        folds,
        task,
        balancesOnlyTraining,
        builder,
        processor,
        random,
        ledger,
        onEpoch,
      },
      (fraction, message) =>
        report(fraction, stage === null ? message : `stage ${stage} of ${stages.length}, ${message}`),
    );
    fits.push(...result.fits.map((fit) => ({ ...fit, stage })));
    history.push(...staged(result.history));
    tested.push(stage === null ? result.tested : result.tested.map((each) => ({ ...each, stage })));
    bestEpoch = result.bestEpoch;
  }

  const keys = new Set(examples.map(({ observation }) => observation.course.key));
  const lengths = courses.flatMap(({ key, end }) => (keys.has(key) && end !== null ? end : []));
  const trial = { task, parts, tested: tested.flat() };
  const decisionWeights =
    settings.classBalance > 0 && !balancesOnlyTraining
      ? decisionWeightsOf(fits.map(({ calibration }) => calibration))
      : task.classes.map(() => 1);
  const model: Learned = {
    ...task,
    ...evaluate(trial.tested, { ...task, decisionWeights }),
    decisionWeights,
    courseLength: lengths.length > 0 ? Math.round(median(lengths)) : null,
    seed,
    courses: [...keys].filter((key) => key !== EVERYONE),
    device: processor.name,
    parameterCount: sum(fits.map(({ heldOut, weights }) => (heldOut ? 0 : weights.values.length))),
    split: {
      description: parts.description,
      training: enrollmentsAmong(parts.training),
      validation: enrollmentsAmong(parts.validation),
      test: enrollmentsAmong(parts.test),
    },
    history,
    bestEpoch,
    refitted,
    leak: settings.protocol === 'paper' ? PAPER_LEAK : null,
    warnings: [
      ...leftOut,
      smallTestWarning(enrollmentsAmong(parts.test)),
      noRiskWarning(task),
      processor.warning,
    ].filter((text) => text !== null),
  };
  return { model, fits, trial };
}

/** An example that is in several sets is cut once, so that its measures are taken once. */
function stageCutter(stage: number | null): (examples: Example[]) => Example[] {
  if (stage === null) return (examples) => examples;
  const known = new Map<Example, Example[]>();
  return (examples) =>
    examples.flatMap((example) => {
      const cut = known.get(example) ?? examplesAtStage([example], stage);
      known.set(example, cut);
      return cut;
    });
}

/** A class may die out, as the withdrawn do by the last stage, but someone must be left. */
function requireExamples(training: Example[], task: Task, stage: number | null): void {
  if (training.length > 0) return;
  throw new UserError(
    'UNSUITABLE_DATA',
    `Stage ${stage} has ${describeExamples(training, task)} to train on. Choose a day, or fewer stages.`,
  );
}

function smallTestWarning(size: number): string | null {
  return size < SMALL_TEST
    ? `The test set has only ${countOf(size, 'enrollment')}, so its metrics are mostly chance.`
    : null;
}

function noRiskWarning({ adverseCount, classes, attribute }: Task): string | null {
  return adverseCount > 0 || attribute !== null
    ? null
    : `No outcome is known to be adverse, so predictions have no risk. To get one, list the outcomes from best to worst, as in --set 'classes=${classes.join(',')}'.`;
}
