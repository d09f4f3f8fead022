// SHAP values of event types, by sampling permutations (Štrumbelj and Kononenko, 2014). A type that is "absent" takes
// its events from a random classmate instead. Only the log is changed, so this works with any network.
import { inBatches } from '../domain/batches.ts';
import { allocateLog, type EventLog } from '../domain/event-log.ts';
import type { EventShap } from '../domain/explanation.ts';
import { type Classes, likeliest, riskAt } from '../domain/scoring.ts';
import type { Observation } from '../features/observation.ts';
import type { Network } from '../models/architecture.ts';
import { Random } from '../numeric/random.ts';
import { mean, sum } from '../numeric/statistics.ts';
import type { Session } from '../tensor/session.ts';
import { compileInference } from './inference.ts';

/** Bounds the made-up logs that are held at once. */
const PATHS_AT_ONCE = 256;

/** From a classmate's activity to the learner's own, one type at a time. `steps` has one more than `kinds`. */
interface Path {
  kinds: number[];
  steps: Observation[];
}

/** Each of `pairs` draws a classmate and an order, and takes the types in that order and in its reverse. */
export async function shapValues(
  session: Session,
  network: Network,
  model: Classes,
  observations: Observation[],
  pairs: number,
): Promise<EventShap[]> {
  const results: EventShap[] = [];
  for (const batch of inBatches(observations, PATHS_AT_ONCE, () => 2 * pairs)) {
    const paths = batch.map((observation) => pathsOf(observation, pairs));
    const steps = [...new Set([...batch, ...paths.flat().flatMap((path) => path.steps)])];
    const predicted = new Map<Observation, Float32Array>();
    const questions = steps.map((observation) => ({ observation, days: [observation.day] }));
    const answer = await compileInference(session, network, questions);
    await answer((question, _, probabilities) => predicted.set(steps[question], probabilities.slice()));
    results.push(
      ...batch.map((observation, index) =>
        shapOf(observation, paths[index], model, (step) => predicted.get(step) ?? []),
      ),
    );
  }
  return results;
}

function shapOf(
  observation: Observation,
  paths: Path[],
  model: Classes,
  probabilitiesOf: (step: Observation) => ArrayLike<number>,
): EventShap {
  const { course, log } = observation;
  const label = likeliest(probabilitiesOf(observation), model.decisionWeights);
  const outputOf = (step: Observation) =>
    riskAt(probabilitiesOf(step), 0, model) ?? probabilitiesOf(step)[label];
  const values = new Map<number, number>();
  for (const { kinds, steps } of paths) {
    kinds.forEach((kind, step) => {
      values.set(
        kind,
        (values.get(kind) ?? 0) + (outputOf(steps[step + 1]) - outputOf(steps[step])) / paths.length,
      );
    });
  }
  return {
    label: model.adverseCount > 0 ? null : model.classes[label],
    probability: outputOf(observation),
    base: mean(paths.map(({ steps }) => outputOf(steps[0]))),
    values: [...values]
      .map(([kind, value]) => ({
        kind: course.kinds[kind],
        events: sum(log.count.filter((_, event) => log.kind[event] === kind)),
        value,
      }))
      .sort((a, b) => Math.abs(b.value) - Math.abs(a.value)),
  };
}

function pathsOf(observation: Observation, pairs: number): Path[] {
  const random = new Random(`${observation.course.key} ${observation.learner}`);
  const classmates = observation.classmates();
  // Evenly spaced from a random start, so that few classmates stand well for all.
  const start = random.uniform();
  return Array.from({ length: pairs }, (_, pair) => {
    const other = classmates[Math.floor(((start + pair) * classmates.length) / pairs)].log;
    const order = random.shuffled(
      [...new Set([...observation.log.kind, ...other.kind])].sort((a, b) => a - b),
    );
    const mix = logMixer(observation.log, other);
    const stepWith = (own: number[]) =>
      own.length === order.length ? observation : { ...observation, log: mix(new Set(own)), isWhatIf: true };
    const first = stepWith([]);
    return [order, order.toReversed()].map((kinds) => ({
      kinds,
      steps: [first, ...kinds.map((_, step) => stepWith(kinds.slice(0, step + 1)))],
    }));
  }).flat();
}

/** Returns what makes the log that has `own`'s events of some kinds, and `other`'s of the rest. */
function logMixer(own: EventLog, other: EventLog): (ownKinds: Set<number>) => EventLog {
  const events = [own, other]
    .flatMap((log, side) => Array.from(log.time, (time, event) => ({ log, event, time, isOwn: side === 0 })))
    .sort((a, b) => a.time - b.time || a.log.resource[a.event] - b.log.resource[b.event]);
  return (ownKinds) => {
    const kept = events.filter(({ log, event, isOwn }) => ownKinds.has(log.kind[event]) === isOwn);
    const mixed = allocateLog(kept.length);
    for (const column of Object.keys(mixed) as (keyof EventLog)[]) {
      const values = mixed[column];
      kept.forEach(({ log, event }, position) => (values[position] = log[column][event]));
    }
    return mixed;
  };
}
