import { UserError } from '../domain/errors.ts';
import { groupBy } from '../domain/group-by.ts';
import type { Evaluation } from '../domain/model.ts';
import { sum } from '../numeric/statistics.ts';
import type { Network } from '../models/architecture.ts';
import type { Session } from '../tensor/session.ts';
import type { Example } from './examples.ts';
import { compileInference } from './inference.ts';
import { type Judged, measure } from './metrics.ts';
import { weeklyDays } from './weeks.ts';

/** Returns what predicts each example at its days with the session's weights as they then are. */
export function compileJudge(
  session: Session,
  network: Network,
  examples: Example[],
  daysOf: (example: Example) => number[],
): () => Promise<(Judged & { day: number })[]> {
  const questions = examples.map((example) => ({
    observation: example.observation,
    days: network.readableDays({ observation: example.observation, days: daysOf(example) }),
  }));
  const answer = compileInference(session, network, questions);
  return async () => {
    const judged = examples.map((): (Judged & { day: number })[] => []);
    await answer((question, day, probabilities) => {
      judged[question].push({ day, label: examples[question].label, probabilities: [...probabilities] });
    });
    // Shards finish in any order, and sums of floats depend on theirs.
    return judged.flatMap((own) => own.sort((a, b) => a.day - b.day));
  };
}

/** Measures at the model's one day, else at every week. */
export async function evaluate(
  session: Session,
  network: Network,
  parts: { training: Example[]; test: Example[] },
  day: number | null,
): Promise<Evaluation> {
  const daysOf = ({ firstDay, observation }: Example) =>
    day === null ? weeklyDays(firstDay, observation.day) : [day];
  const judged = await compileJudge(session, network, parts.test, daysOf)();
  if (judged.length === 0) {
    throw new UserError(
      'UNSUITABLE_DATA',
      'No test learner can be measured: none stays for a week, or training never saw their kinds of activity or their sites. Choose a day, or another test set.',
    );
  }

  const counts = new Array<number>(judged[0].probabilities.length).fill(0);
  for (const example of parts.training) counts[example.label] += daysOf(example).length;
  const shares = counts.map((count) => count / sum(counts));
  return {
    metrics: measure(judged),
    majorityBaseline: measure(judged.map(({ label }) => ({ label, probabilities: shares }))),
    metricsByDay: [...groupBy(judged, (each) => each.day)]
      .sort(([a], [b]) => a - b)
      .map(([measuredDay, own]) => ({ day: measuredDay, metrics: measure(own) })),
  };
}
