import { registerEnumType } from 'type-graphql';
import type { Result } from '../domain/course.ts';
import type { JobKind, JobState } from '../domain/job.ts';
import type { Device, Target } from '../domain/model.ts';
import { ARCHITECTURES } from '../models/registry.ts';

/** Declares an enum from a description of each value. In GraphQL the values are in capitals, with underscores between words. */
export function enumType<Value extends string>(
  name: string,
  description: string,
  values: Record<Value, string>,
): object {
  const entries = Object.entries<string>(values);
  const nameOf = (value: string) => value.replace(/(?<=[a-z])(?=[A-Z])/g, '_').toUpperCase();
  const type = Object.fromEntries(entries.map(([value]) => [nameOf(value), value]));
  const valuesConfig = Object.fromEntries(
    entries.map(([value, text]) => [nameOf(value), { description: text }]),
  );
  registerEnumType(type, { name, description, valuesConfig });
  return type;
}

export const ArchitectureEnum = enumType(
  'Architecture',
  'A network.',
  Object.fromEntries(Object.entries(ARCHITECTURES).map(([name, { description }]) => [name, description])),
);

export const TargetEnum = enumType<Target>('Target', 'What a model predicts.', {
  AT_RISK: 'Failed or withdrawn, against passed.',
  FAIL: 'Failed against passed. The withdrawn are left out of training.',
  DROPOUT: 'Withdrawn against passed. Those who failed are left out of training.',
  OUTCOME: "The source's outcomes, as they are.",
  TIER: 'The final grade, cut into tiers: four unless `cuts` says otherwise.',
  INACTIVITY: 'Silence over the next days, ten unless `horizon` says otherwise. It needs no outcomes.',
  ATTRIBUTE: 'An attribute of learners who have not declared it. It is scored once a learner.',
});

export const DeviceEnum = enumType<Device>('Device', 'Where TensorFlow runs.', {
  AUTO: 'A GPU if one can be used, else the CPU, with a warning if a card goes unused.',
  CPU: 'The CPU.',
  GPU: 'A GPU. The job fails if none can be used.',
});

export const ResultEnum = enumType<Result>(
  'Result',
  'What an outcome amounts to, whatever the source calls it.',
  {
    passed: 'Passed, with or without distinction.',
    failed: 'Stayed, and did not pass.',
    withdrawn: 'Left before the end.',
  },
);

export const JobKindEnum = enumType<JobKind>('JobKind', 'What a job does.', {
  IMPORT: 'Reads files, or a simulation, into a dataset.',
  TRAIN: 'Trains and measures a model.',
  PREDICT: 'Scores courses with a model.',
  EXPERIMENT: 'Trains and measures variants of a model, and keeps only their scores.',
  FORGET: 'Erases learners from a dataset, its scorings and its models.',
  DELETE: 'Deletes a dataset, a model or an experiment.',
});

export const JobStateEnum = enumType<JobState>('JobState', 'Where a job stands.', {
  QUEUED: 'Waiting for its turn.',
  RUNNING: 'Under way.',
  SUCCEEDED: 'Done, and its result is visible.',
  FAILED: 'Stopped by the fault in `error`.',
  CANCELLED: 'Stopped on request.',
});
