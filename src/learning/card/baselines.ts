// What simpler means make of the model's own test.
import { type CourseRecord, type EnrollmentRecord, hasTime } from '../../domain/course.ts';
import { UserError } from '../../domain/errors.ts';
import type { Baseline, BaselineComparison, BaselineName } from '../../domain/model-card.ts';
import type { Progress } from '../../domain/progress.ts';
import { type Classes, likeliest } from '../../domain/scoring.ts';
import { plainName } from '../../domain/wording.ts';
import { factsOf } from '../../features/profile.ts';
import { logistic } from '../../models/logistic/index.ts';
import { difference, differenceEstimate } from '../../numeric/clustered.ts';
import type { Random } from '../../numeric/random.ts';
import { sum } from '../../numeric/statistics.ts';
import type { Processor } from '../../tensor/processor.ts';
import { measuredDays, type Tested } from '../evaluation.ts';
import { classCounts, type Example, type Task } from '../examples.ts';
import { fitAndMeasure } from '../fitting.ts';
import { isSilent } from '../inactivity.ts';
import type { Trial } from '../learn.ts';
import { isAdverse } from '../metrics.ts';
import { parseSettings } from '../settings.ts';
import { sizedFor } from '../trainer.ts';
import { score, type Scored, type TestRow, testRowOf } from './scores.ts';

export interface Contest extends Trial {
  /** The model's answers, in the order of `tested`. */
  rows: TestRow[];
  overall: Scored;
  courses: CourseRecord[];
  enrollmentOf: (subject: Pick<TestRow, 'course' | 'learner'>) => EnrollmentRecord;
  processor: Processor;
  random: Random;
}

const IDLE_DAYS = 7;
/** A profile is made anew for each day, which is what takes the time. */
const [MOST_COMPARED, MOST_TRAINED] = [25_000, 20_000];

export async function compareWithBaselines(
  contest: Contest,
  progress: Progress,
): Promise<BaselineComparison> {
  const { task, parts, random } = contest;
  const days = comparedDays(contest.tested, task);
  const isCompared = (day: number) => days?.includes(day) ?? true;
  const tested = contest.tested.filter(({ day }) => isCompared(day));
  const rows = contest.rows.filter(({ day }) => isCompared(day));
  const model = days ? score(rows, task) : contest.overall;

  const moments = (examples: Example[]) =>
    examples.flatMap((example) =>
      measuredDays(example, task)
        .filter(isCompared)
        .map((day) => ({ example, day })),
    );
  const [trained, validated] = [parts.training, parts.validation].map(moments);
  const drawn = (all: typeof trained, most: number) =>
    (all.length > most ? random.shuffled(all).slice(0, most) : all).map(atItsDay);
  const sets = {
    training: drawn(trained, MOST_TRAINED),
    validation: drawn(validated, MOST_TRAINED / 10),
    test: tested.map(atItsDay),
  };

  const answers: [BaselineName, TestRow[] | null][] = [
    ['MAJORITY', rows.map((row, index) => testRowOf(row, { ...row, probabilities: tested[index].shares }))],
    ['IDLE', byIdleness(rows, sets.training, contest)],
    ['LOGISTIC', await byRegression(rows, sets, contest, progress)],
  ];
  return {
    days,
    model: model.scores,
    baselines: answers.flatMap(([name, own]) => (own ? against(model, name, score(own, task)) : [])),
  };
}

/** Every so many weeks of a large weekly test. Null for all of its days. */
function comparedDays(tested: Tested[], { day, stageCount, target }: Task): number[] | null {
  const stride = Math.ceil(tested.length / MOST_COMPARED);
  if (stride === 1 || day !== null || stageCount !== null || target === 'INACTIVITY') return null;
  const days = [...new Set(tested.map((each) => each.day))].sort((a, b) => a - b);
  const step = Math.min(stride, days.length);
  return step === 1 ? null : days.filter((_, index) => index % step === (step - 1) >> 1);
}

function atItsDay({ example, day }: { example: Example; day: number }): Example {
  return day === example.observation.day ? example : example.at(day);
}

function against(model: Scored, name: BaselineName, rival: Scored): Baseline {
  return {
    name,
    scores: rival.scores,
    listAucGain:
      model.listAuc && rival.listAuc && differenceEstimate(difference(model.listAuc, rival.listAuc)),
    accuracyGain: differenceEstimate(difference(model.accuracy, rival.accuracy)),
    brierGain: differenceEstimate(difference(rival.brier, model.brier)),
  };
}

/** Flags whoever did nothing in the last week. Its probabilities are the classes' shares among the idle, or the others, in training. */
function byIdleness(
  rows: TestRow[],
  training: Example[],
  { task, courses, enrollmentOf }: Contest,
): TestRow[] | null {
  const timeless = new Set(courses.filter((course) => !hasTime(course)).map(({ key }) => key));
  if (task.adverseCount === 0 || rows.some(({ course }) => timeless.has(course))) return null;
  const isIdle = (subject: Pick<TestRow, 'course' | 'learner' | 'day'>) =>
    isSilent(enrollmentOf(subject), subject.day - IDLE_DAYS, IDLE_DAYS);
  const wasIdle = training.map(({ observation: { course, learner, day } }) =>
    isIdle({ course: course.key, learner, day }),
  );
  const [active, idle] = [false, true].map((flags) =>
    answerOf(
      training.filter((_, index) => wasIdle[index] === flags),
      flags,
      task,
    ),
  );
  return rows.map((row) => ({ ...row, ...(isIdle(row) ? idle : active) }));
}

function answerOf(alike: Example[], flags: boolean, labeling: Classes) {
  const counts = classCounts(alike, labeling).map((count) => count + 1);
  return {
    probabilities: counts.map((count) => count / sum(counts)),
    predicted: likeliest(counts.map((count, label) => (isAdverse(label, labeling) === flags ? count : 0))),
  };
}

/** One fit of `LOGISTIC` for all days. Null where a profile has nothing to learn from. */
async function byRegression(
  rows: TestRow[],
  sets: Record<'training' | 'validation' | 'test', Example[]>,
  { task, processor, random }: Contest,
  progress: Progress,
): Promise<TestRow[] | null> {
  if (sets.training.length === 0) return null;
  const given = parseSettings(logistic, inputSettings(task, sets.training));
  const settings = sizedFor(sets.training.length, given, logistic.pace);
  const fitting = {
    ...sets,
    ...{ seen: [], refitted: false, folds: [], processor, random },
    // Each example stands at its own day already, so that is the one measured.
    task: { ...task, settings, day: 0, stageCount: null },
    builder: await logistic.load(),
  };
  try {
    const { tested } = await fitAndMeasure(fitting, progress);
    const answers = new Map(tested.map((answer) => [answer.example, answer]));
    // Where it cannot read a learner whom the model can, it knows only the classes' shares.
    const shares = classCounts(sets.training, task).map((count) => count / sets.training.length);
    return rows.map((row, index) =>
      testRowOf(row, answers.get(sets.test[index]) ?? { label: row.label, probabilities: shares }),
    );
  } catch (error) {
    if (error instanceof UserError && error.code === 'UNSUITABLE_DATA') return null;
    throw error;
  }
}

/** An input that was kept from the model, perhaps because it gives the outcome away, is kept from the baseline too. */
function inputSettings({ settings }: Task, training: Example[]) {
  const { omit = [], scaleWithinClass = [] } = settings as { omit?: string[]; scaleWithinClass?: string[] };
  if (omit.length + scaleWithinClass.length === 0) return {};
  const known = new Set<string>();
  for (const { observation } of training) for (const name of factsOf(observation).keys()) known.add(name);
  const plain = [...known].map(plainName);
  const present = (names: string[]) => names.filter((name) => plain.includes(plainName(name)));
  return {
    omit: omit.flatMap((name) => present([name, `${name} events`]).slice(0, 1)),
    scaleWithinClass: present(scaleWithinClass),
  };
}
