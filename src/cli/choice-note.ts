import type { Counts } from '../domain/dataset.ts';
import type { Model, Target } from '../domain/model.ts';
import { commandLineName } from '../domain/wording.ts';
import { defaultArchitecture } from '../models/registry.ts';

const WHY_TARGET: Partial<Record<Target, string>> = {
  AT_RISK: 'every known outcome says whether the learner passed',
  TIER: 'the outcomes are grades, with no pass mark',
  OUTCOME: 'the outcomes are classes that do not all say who passed',
  INACTIVITY: 'there are no outcomes to learn from yet, and silence needs none',
};

/** Why a model got the target and the architecture that nobody asked for. Empty if both were given. */
export function choiceNote(
  { target, architecture }: Model,
  counts: Counts,
  given: { target?: unknown; architecture?: unknown },
): string {
  const why = given.target ? undefined : WHY_TARGET[target];
  const { because } = defaultArchitecture(counts, target);
  return [
    ...(why ? [`Chose --target ${commandLineName(target)}: ${why}.`] : []),
    ...(given.architecture ? [] : [`Chose --architecture ${commandLineName(architecture)}: ${because}.`]),
  ]
    .map((line) => `${line}\n`)
    .join('');
}
