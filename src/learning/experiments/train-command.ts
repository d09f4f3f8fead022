import type { Experiment, Variant } from '../../domain/experiment.ts';
import { commandLineName } from '../../domain/wording.ts';
import { assignment } from './design.ts';

/** What trains a variant as a model, for a POSIX shell. An experiment keeps its test learners, but not their file's name. */
export function trainCommand(experiment: Experiment, variant: Variant, learnersFile = 'FILE'): string {
  const options: [string, string | number | null][] = [
    ['dataset', experiment.dataset],
    ['architecture', commandLineName(variant.architecture)],
    ['target', commandLineName(experiment.target)],
    ['attribute', experiment.attribute],
    ['day', variant.day],
    ['courses', experiment.courses],
    ['test-courses', experiment.testCourses],
    ['test-learners', experiment.hasTestLearners ? learnersFile : null],
    ['seed', experiment.seed],
    ...Object.entries(variant.settings).map((entry): [string, string] => ['set', assignment(entry)]),
  ];
  const words = options.flatMap(([name, value]) =>
    value === null ? [] : [`--${name}`, quoted(String(value))],
  );
  return ['learnergraph train', ...words].join(' ');
}

function quoted(word: string): string {
  return /^[\w.,:=+/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
