import { NO_DAY } from '../domain/days.ts';
import { UserError } from '../domain/errors.ts';
import { groupBy } from '../domain/group-by.ts';
import type { Evaluation } from '../domain/model.ts';
import type { Classes } from '../domain/scoring.ts';
import type { Network } from '../models/architecture.ts';
import { sum } from '../numeric/statistics.ts';
import type { Session } from '../tensor/session.ts';
import { courseGroupOf } from './cohort.ts';
import { type Example, isWithin, type Task } from './examples.ts';
import { compileInference } from './inference.ts';
import { type Judged, measure } from './metrics.ts';
import { weeklyDays } from './weeks.ts';

type Answer = Judged & { day: number; example: Example };

/** A test prediction, beside what the training set's class shares alone would have said. */
export type Tested = Answer & { stage: number | null; shares: number[] };

/** Returns what predicts each example at its days with the session's weights as they then are. */
export async function compileJudge(
  session: Session,
  network: Network,
  examples: Example[],
  daysOf: (example: Example) => number[],
): Promise<() => Promise<Answer[]>> {
  const questions = examples.map((example) => ({
    observation: example.observation,
    days: network.readableDays({ observation: example.observation, days: daysOf(example) }),
  }));
  const answer = await compileInference(session, network, questions);
  return async () => {
    const judged = examples.map((): Answer[] => []);
    await answer((question, day, probabilities) => {
      const example = examples[question];
      judged[question].push({ day, example, label: example.label, probabilities: [...probabilities] });
    });
    // Shards finish in any order, and sums of floats depend on theirs.
    return judged.flatMap((own) => own.sort((a, b) => a.day - b.day));
  };
}

/** The days at which an example is measured: each stage, else the model's one day, else every week. */
export function measuredDays(example: Example, { day, stageCount, target }: Task): number[] {
  if (stageCount !== null)
    return [...new Set(example.stageDays)].filter((stageDay) => isWithin(example, stageDay));
  const last = example.observation.day;
  return day !== null || last === NO_DAY || target === 'INACTIVITY'
    ? [last]
    : weeklyDays(example.firstDay, last);
}

export async function test(
  session: Session,
  network: Network,
  parts: { training: Example[]; test: Example[] },
  task: Task,
): Promise<Tested[]> {
  const { stageCount, classes } = task;
  const daysOf = (example: Example) => measuredDays(example, task);
  const counts = classes.map(() => 0);
  for (const example of parts.training) counts[example.label] += daysOf(example).length;
  const shares = counts.map((count) => count / sum(counts));
  const judge = await compileJudge(session, network, parts.test, daysOf);
  return (await judge()).map(({ day, example, label, probabilities }) => ({
    day,
    example,
    label,
    probabilities,
    shares,
    stage: stageCount === null ? null : 1 + example.stageDays.indexOf(day),
  }));
}

export function evaluate(tested: Tested[], labeling: Classes): Evaluation {
  if (tested.length === 0) {
    throw new UserError(
      'UNSUITABLE_DATA',
      'No test learner can be measured: none stays for a week, or training never saw their kinds of activity or their sites. Choose a day, or another test set.',
    );
  }
  const measureBy = (keyOf: (each: Tested) => number | null) =>
    [...groupBy(tested, keyOf)]
      .flatMap(([key, own]) => (key === null ? [] : { key, metrics: measure(own, labeling) }))
      .sort((a, b) => a.key - b.key);
  return {
    metrics: measure(tested, labeling),
    majorityBaseline: measure(
      tested.map(({ label, shares }) => ({ label, probabilities: shares })),
      { ...labeling, decisionWeights: undefined },
    ),
    // A stage ends on another day in each course.
    metricsByDay: measureBy(({ day, stage }) => (stage === null && day !== NO_DAY ? day : null)).map(
      ({ key, metrics }) => ({ day: key, metrics }),
    ),
    metricsByCourseCount: measureBy(({ example, day }) =>
      courseGroupOf(
        day === example.observation.day || !example.observation.elsewhere
          ? example.observation
          : example.at(day).observation,
      ),
    ).map(({ key, metrics }) => ({ leastCourses: key, metrics })),
    metricsByStage: measureBy(({ stage }) => stage).map(({ key, metrics }) => ({ stage: key, metrics })),
  };
}
