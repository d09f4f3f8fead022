import { groupBy } from '../../domain/group-by.ts';
import type { CourseOutline, Observation } from '../../features/observation.ts';
import { ClassSignals, type SignalChoice, SUBJECTS } from '../../features/signals/class-signals.ts';
import type { Settings } from './settings.ts';

/** Validation, a refit and the folds all read the classes that training did. */
const known = new WeakMap<CourseOutline, Map<string, ClassSignals>>();

/** Returns what gives the signals of an observation's class. */
export function classReader(kinds: string[], { omit, ablation }: Settings) {
  const without = SUBJECTS.filter((subject) => ablation === `no-${subject}`);
  const choice: SignalChoice = { kinds, omit, without };
  const key = JSON.stringify(choice);
  return (anyone: Observation): ClassSignals => {
    const own = known.get(anyone.course) ?? new Map<string, ClassSignals>();
    const signals = own.get(key) ?? new ClassSignals(anyone, choice);
    known.set(anyone.course, own.set(key, signals));
    return signals;
  };
}

/** `items` by course, each with the observation that has seen the most of it. */
export function byCourse<Item>(items: Iterable<Item>, observationOf: (item: Item) => Observation) {
  return [...groupBy(items, (item) => observationOf(item).course).values()].map((own) => ({
    own,
    latest: own.map(observationOf).reduce((a, b) => (b.day > a.day ? b : a)),
  }));
}
