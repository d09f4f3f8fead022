import { z } from 'zod';
import { UserError } from '../domain/errors.ts';
import { listOf } from '../domain/wording.ts';
import type { Architecture } from '../models/architecture.ts';
import { ARCHITECTURES } from '../models/registry.ts';
import {
  choice,
  classBalance,
  flag,
  learningRate,
  names,
  numbers,
  patience,
  realNumber,
  weightDecay,
  wholeNumber,
} from '../models/setting-types.ts';

/** The settings that every architecture has. One may redeclare any of them to change its default. */
const trainingSettings = z.object({
  epochs: wholeNumber(
    0,
    1000,
    0,
    'Passes over the data. 0 chooses from its size: enough for a few hundred steps.',
  ),
  patience: patience(8),
  batchSize: wholeNumber(
    0,
    1_000_000,
    0,
    'About how many enrollments make a step. 0 chooses from the size of the data.',
  ),
  shards: wholeNumber(1, 4, 2, 'Parts of a batch that run side by side, one to a core.'),
  learningRate: learningRate(0.004),
  schedule: choice(['one-cycle', 'cosine', 'constant'], 'How the rate changes during training.'),
  weightDecay: weightDecay(0.01),
  classBalance: classBalance(0),
  classes: names(
    'For outcome: the outcomes to learn, from best to worst. For tier: what to call the tiers. For attribute: the values to learn.',
  ),
  cuts: numbers(
    'For tier, or an attribute that is a number: where each class but the lowest begins. By default the quartiles, and 20 and 40 for age.',
  ),
  horizon: wholeNumber(1, 365, 10, 'For inactivity: how many days of silence are predicted.'),
  minCourses: wholeNumber(
    0,
    1000,
    0,
    'Train and test only on learners who had joined at least this many courses.',
  ),
  sample: realNumber(0.001, 1, 1, 'The share of the people outside the test set to train on.'),
  stages: wholeNumber(
    0,
    20,
    0,
    'Equal, cumulative stages of a course. 0 chooses 5 where the network or the target calls for stages.',
  ),
  folds: wholeNumber(
    2,
    10,
    3,
    'With stages, those who were trained on are predicted by one of this many fits, which never saw them.',
  ),
  protocol: choice(
    ['honest', 'paper'],
    "The paper's protocol tests on a random fifth of the people and counts those who have already left, which leaks.",
  ),
  protectedAttributes: flag(
    false,
    'Whether gender, age, disability, region, nationality and deprivation are inputs.',
  ),
  refit: flag(
    true,
    'Train again on all labelled enrollments once measured. A chosen test set is never trained on.',
  ),
});

export type Settings = z.output<typeof trainingSettings> & Record<string, unknown>;

export interface SettingDescription {
  name: string;
  type: string;
  default: unknown;
  choices: string[] | null;
  minimum: number | null;
  maximum: number | null;
  description: string;
}

function schemaOf(architecture: Architecture) {
  return z.strictObject({ ...trainingSettings.shape, ...architecture.settings.shape });
}

/** `given` over the defaults, or an error that names the setting at fault. */
export function parseSettings(architecture: Architecture, given: unknown): Settings {
  const schema = schemaOf(architecture);
  const { data, error } = schema.safeParse(given ?? {});
  if (data) return data;
  const problems = error.issues.map((issue) =>
    issue.code === 'unrecognized_keys'
      ? `There is no setting ${listOf(issue.keys)}. The settings are ${listOf(Object.keys(schema.shape), 50)}.`
      : `${issue.path.length > 0 ? `Setting ${issue.path.join('.')}` : 'Settings'}: ${issue.message}.`,
  );
  throw new UserError('BAD_USER_INPUT', problems.join(' '));
}

export function describeArchitectures() {
  return Object.entries(ARCHITECTURES).map(([name, architecture]) => ({
    name,
    description: architecture.description,
    settings: describeSettings(architecture),
  }));
}

function describeSettings(architecture: Architecture): SettingDescription[] {
  const properties = z.toJSONSchema(schemaOf(architecture)).properties as Record<
    string,
    z.core.JSONSchema.JSONSchema
  >;
  return Object.entries(properties).map(([name, property]) => ({
    name,
    type: String(property.type),
    default: property.default,
    choices: property.enum?.map(String) ?? null,
    minimum: property.minimum ?? null,
    maximum: property.maximum ?? null,
    description: property.description ?? '',
  }));
}
