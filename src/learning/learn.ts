import type { CourseRecord } from '../domain/course.ts';
import { UserError } from '../domain/errors.ts';
import type { Fit, Model } from '../domain/model.ts';
import { partOf, type Progress } from '../domain/progress.ts';
import type { Architecture, Network } from '../models/architecture.ts';
import { Random } from '../numeric/random.ts';
import type { Processor } from '../tensor/processor.ts';
import { Session } from '../tensor/session.ts';
import { evaluate } from './evaluation.ts';
import { type Example, gatherExamples, type Task } from './examples.ts';
import { type ChosenTest, split } from './splits.ts';
import { classesOf } from './targets.ts';
import { sizedFor, train } from './trainer.ts';

export interface Lesson extends Task {
  architecture: Architecture;
  seed: number;
  test: ChosenTest | null;
}

export type Learned = Omit<
  Model,
  'id' | 'dataset' | 'datasetRevision' | 'architecture' | 'createdAt' | 'scoringRevision'
>;

const PAPER_LEAK =
  "The paper's protocol counts learners who had already left by the day of the prediction, whose silence gives their outcome away.";

/** Splits, trains, measures once on the test set and then, unless that was chosen, trains again on everything. */
export async function learn(
  courses: CourseRecord[],
  lesson: Lesson,
  processor: Processor,
  progress: Progress,
): Promise<{ model: Learned; fit: Fit }> {
  const { target, day, seed } = lesson;
  const random = new Random(seed);
  const classes = classesOf(target);
  const { examples, leftOut } = gatherExamples(courses, lesson);
  const parts = split(examples, courses, lesson, lesson.test, random.fork('split'));
  const builder = await lesson.architecture.load();

  const settings = sizedFor(parts.training.length, lesson.settings);
  const fitTo = <Result>(
    training: Example[],
    validation: Example[],
    lastEpoch: number,
    report: Progress,
    afterward: (session: Session, network: Network) => Promise<Result>,
  ) => {
    report(0, 'compiling');
    const preparation = builder.prepare(training, settings, random.fork('preparation'));
    const network = builder.build(preparation, settings, classes.length);
    const initial = network.scope.initialValues(random.fork('weights'));
    return Session.with(processor, network.scope, initial, async (session) => {
      const run = { training, validation, classCount: classes.length, settings, lastEpoch };
      const { weights, ...course } = await train(session, network, { ...run, random, progress: report });
      return { ...course, fit: { preparation, weights }, result: await afterward(session, network) };
    });
  };

  const refitted = settings.refit && !lesson.test && settings.protocol === 'honest';
  const firstShare = refitted ? parts.training.length / (parts.training.length + examples.length) : 1;
  const stage = (title: string, from: number, to: number): Progress => {
    const part = partOf(progress, from, to);
    return (fraction, message) => {
      part(fraction, `${title}: ${message}`);
    };
  };

  const measured = await fitTo(
    parts.training,
    parts.validation,
    settings.epochs,
    stage('Training', 0, firstShare),
    (session, network) => {
      progress(firstShare, 'Measuring on the test set');
      return evaluate(session, network, parts, day);
    },
  );
  if (!measured.result) {
    throw new UserError(
      'UNSUITABLE_DATA',
      'No test learner can be measured: none stays for a week, or their kinds of activity, or their sites, are all unknown to training. Choose a day, or another test set.',
    );
  }
  const { fit } = refitted
    ? await fitTo(examples, [], measured.bestEpoch, stage('Refitting on all', firstShare, 1), () =>
        Promise.resolve(),
      )
    : measured;

  const model: Learned = {
    ...measured.result,
    target,
    classes,
    day,
    seed,
    settings,
    courses: [...new Set(examples.map(({ observation }) => observation.course.key))],
    device: processor.name,
    parameterCount: fit.weights.values.length,
    split: {
      description: parts.description,
      training: parts.training.length,
      validation: parts.validation.length,
      test: parts.test.length,
    },
    history: measured.history,
    bestEpoch: measured.bestEpoch,
    refitted,
    leak: settings.protocol === 'paper' ? PAPER_LEAK : null,
    warnings: [...leftOut, ...(processor.warning ? [processor.warning] : [])],
  };
  return { model, fit };
}
