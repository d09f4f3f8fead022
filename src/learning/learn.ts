import type { CourseRecord } from '../domain/course.ts';
import type { Fit, Model } from '../domain/model.ts';
import { partOf, type Progress } from '../domain/progress.ts';
import { countOf } from '../domain/wording.ts';
import type { Architecture } from '../models/architecture.ts';
import { Random } from '../numeric/random.ts';
import type { Processor } from '../tensor/processor.ts';
import { Session } from '../tensor/session.ts';
import { evaluate } from './evaluation.ts';
import { gatherExamples, type Task } from './examples.ts';
import { type ChosenTest, split } from './splits.ts';
import { classesOf } from './targets.ts';
import { sizedFor, train, type Training } from './trainer.ts';

export interface Lesson extends Task {
  architecture: Architecture;
  seed: number;
  test: ChosenTest | null;
}

export type Learned = Omit<
  Model,
  'id' | 'dataset' | 'datasetRevision' | 'architecture' | 'createdAt' | 'scoringRevision'
>;

const SMALL_TEST = 50;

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
  const fitTo = async (sets: Pick<Training, 'training' | 'validation' | 'lastEpoch' | 'progress'>) => {
    sets.progress(0, 'compiling');
    const preparation = builder.prepare(sets.training, settings, random.fork('preparation'));
    const network = builder.build(preparation, settings, classes.length);
    const initial = network.scope.initialValues(random.fork('weights'));
    const { weights, history, bestEpoch } = await Session.with(processor, network.scope, initial, (session) =>
      train(session, network, { ...sets, classCount: classes.length, settings, random }),
    );
    return { network, history, bestEpoch, fit: { preparation, weights } };
  };

  const refitted = settings.refit && !lesson.test && settings.protocol === 'honest';
  const firstShare = refitted ? parts.training.length / (parts.training.length + examples.length) : 1;
  const measured = await fitTo({
    ...parts,
    lastEpoch: settings.epochs,
    progress: partOf(progress, 0, firstShare),
  });

  progress(firstShare, 'measuring on the test set');
  const evaluation = await Session.with(processor, measured.network.scope, measured.fit.weights, (session) =>
    evaluate(session, measured.network, parts, day),
  );

  const refitProgress: Progress = (fraction, message) =>
    partOf(progress, firstShare, 1)(fraction, `refitting on all, ${message}`);
  const { fit } = refitted
    ? await fitTo({
        training: examples,
        validation: [],
        lastEpoch: measured.bestEpoch,
        progress: refitProgress,
      })
    : measured;

  const model: Learned = {
    ...evaluation,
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
    warnings: [...leftOut, smallTestWarning(parts.test.length), processor.warning].filter(
      (text) => text !== null,
    ),
  };
  return { model, fit };
}

function smallTestWarning(size: number): string | null {
  return size < SMALL_TEST
    ? `The test set has only ${countOf(size, 'enrollment')}, so its metrics are mostly chance.`
    : null;
}
