// Why a risk is what it is. For each way in which a learner differs from their class, the network is asked about a copy
// of them that is typical in that alone. Only observations are changed, so this works with any network, and sees
// nothing past the cutoff.
import { inBatches } from '../../domain/batches.ts';
import { compareKeys } from '../../domain/course.ts';
import type { Reason } from '../../domain/explanation.ts';
import type { Classes } from '../../domain/scoring.ts';
import type { Observation } from '../../features/observation.ts';
import type { Network } from '../../models/architecture.ts';
import { mean, sum } from '../../numeric/statistics.ts';
import type { Session } from '../../tensor/session.ts';
import { compileInference } from '../inference.ts';
import { activityFactors } from './activity.ts';
import { attributeFactors } from './attributes.ts';
import { courseworkFactors } from './coursework.ts';
import type { Contrast, Factors } from './factor.ts';
import { kindFactors } from './kinds.ts';
import { peerFactors } from './peers.ts';

const FACTORS: Factors[] = [activityFactors, kindFactors, courseworkFactors, peerFactors, attributeFactors];

/** A change of 5% in the odds. Less is not worth an adviser's time. */
const LEAST_LOG_ODDS = 0.05;
/** Bounds the copies that are held at once. Each counts for its events and attributes, and as many again as this. */
const [ROWS_AT_ONCE, ROWS_A_COPY] = [2_000_000, 200];
/** The least float32, which stands in for a probability that has run out of digits. */
const LEAST_PROBABILITY = 2 ** -149;

/** One learner's copies. */
interface Trial {
  /** A network may treat a copy apart from a member of its graph, so copies are measured against a copy. */
  unchanged: Observation;
  contrasts: (Contrast & { copies: Observation[] })[];
}

const knownClasses = new WeakMap<Observation[], ReturnType<Factors>[]>();

/** For each observation, the strongest first, whichever way they point. The model must have a risk. */
export async function reasonsOf(
  session: Session,
  network: Network,
  model: Classes,
  observations: Observation[],
): Promise<Reason[][]> {
  const results: Reason[][] = [];
  const weigh = (trial: Trial) =>
    sum(copiesIn(trial).map(({ log, attributes }) => ROWS_A_COPY + log.time.length + attributes.length));
  for (const trials of inBatches(trialsOf(observations), ROWS_AT_ONCE, weigh)) {
    const questions = trials.flatMap(copiesIn).map((observation) => ({
      observation,
      days: network.readableDays({ observation, days: [observation.day] }),
    }));
    const answers = new Map<Observation, number>();
    const answer = await compileInference(session, network, questions);
    await answer((question, _, probabilities) =>
      answers.set(questions[question].observation, logOddsOf(probabilities, model)),
    );
    for (const trial of trials) results.push(reasonsIn(trial, answers));
  }
  return results;
}

function* trialsOf(observations: Observation[]): Iterable<Trial> {
  for (const own of observations) {
    const classmates = own.classmates();
    const factors = knownClasses.get(classmates) ?? FACTORS.map((learn) => learn(classmates));
    knownClasses.set(classmates, factors);
    const copyWith = (change: Partial<Observation>) => ({ ...own, ...change, isWhatIf: true });
    yield {
      unchanged: copyWith({}),
      contrasts: factors
        .flatMap((contrastsOf) => contrastsOf(own))
        .filter(({ statements }) => statements.length > 0)
        .map((contrast) => ({ ...contrast, copies: contrast.changes().map(copyWith) })),
    };
  }
}

function copiesIn({ unchanged, contrasts }: Trial): Observation[] {
  return [unchanged, ...contrasts.flatMap(({ copies }) => copies)];
}

function reasonsIn({ unchanged, contrasts }: Trial, answers: Map<Observation, number>): Reason[] {
  const own = answers.get(unchanged) ?? NaN;
  return contrasts
    .flatMap(({ factor, statements, copies }) => {
      // NaN where the network can read none of the copies.
      const typical = mean(copies.flatMap((copy) => answers.get(copy) ?? []));
      const logOdds = own - typical;
      // "Missed 2 assessments" explains no low risk, whatever a network has made of it.
      const statement = statements.find(({ isAdverse }) => isAdverse !== logOdds < 0);
      if (!statement || !(Math.abs(logOdds) >= LEAST_LOG_ODDS)) return [];
      const { text, value, courseValue, unit } = statement;
      const effect = riskOf(own) - riskOf(typical);
      return { factor, text, value, courseValue, unit, effect: rounded(effect), logOdds: rounded(logOdds) };
    })
    .sort((a, b) => Math.abs(b.logOdds) - Math.abs(a.logOdds) || compareKeys(a.factor, b.factor));
}

/** From both sides, since 1 less a risk near 1 has no digits left. */
function logOddsOf(probabilities: Float32Array, { adverseCount }: Classes): number {
  const [adverse, others] = [probabilities.subarray(-adverseCount), probabilities.subarray(0, -adverseCount)];
  return Math.log(Math.max(LEAST_PROBABILITY, sum(adverse)) / Math.max(LEAST_PROBABILITY, sum(others)));
}

function riskOf(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** The last digits depend on who else is in the batch. */
function rounded(value: number): number {
  return Number(value.toPrecision(4));
}
