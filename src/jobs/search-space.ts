// Turns the settings that a request varies into dimensions, and refuses those that make no sense.
import { z } from 'zod';
import { UserError } from '../domain/errors.ts';
import { type ExperimentKind, isSearch, type Variant } from '../domain/experiment.ts';
import { fullSettingsOf, QUESTION_SETTINGS, settingsOf } from '../learning/experiments/design.ts';
import type { Dimension } from '../learning/experiments/space.ts';

export const variedSchema = z.object({
  setting: z.string().max(200),
  values: z.array(z.unknown(), 'must list 1 to 100 values').min(1).max(100).nullish(),
  min: z.number().nullish(),
  max: z.number().nullish(),
});

export type Varied = z.output<typeof variedSchema>;
type Network = Pick<Variant, 'architecture' | 'settings'>;

/** What a search varies unless it is told, as far as the network has these and they are not set. */
const USUAL_GRID: Varied[] = [
  { setting: 'learningRate', values: [0.001, 0.003, 0.01] },
  { setting: 'layers', values: [1, 2] },
  { setting: 'width', values: [32, 64, 128] },
];
const USUAL_RANGES: Varied[] = [
  { setting: 'learningRate', min: 0.0005, max: 0.03 },
  { setting: 'layers', min: 1, max: 2 },
  { setting: 'width', min: 16, max: 256 },
  { setting: 'dropout', min: 0, max: 0.6 },
];

/** A narrower range has too few values to draw new ones from. */
const NARROWEST_RANGE = 1e-8;

/** They only say what becomes of a model, and an experiment keeps none. */
const WITHOUT_EFFECT = ['refit', 'folds'];

export function spaceOf(kind: ExperimentKind, network: Network, given: Varied[] | null): Dimension[] {
  if (kind === 'SWEEP' && given?.length !== 1)
    refuse('A sweep varies one setting, as in --vary layers=1,2,3. For several, use a grid search.');
  const varied = given ?? (isSearch(kind) ? usualSpace(kind, network) : []);
  if (isSearch(kind) && varied.length === 0) refuse('Say what to search, as in --vary epochs=5,10,20.');
  if (new Set(varied.map(({ setting }) => setting)).size < varied.length)
    refuse('A setting is varied twice. List all its values at once.');
  return varied.map((each) => dimensionOf(kind, network, each));
}

function usualSpace(kind: ExperimentKind, { architecture, settings }: Network): Varied[] {
  const names = settingsOf(architecture).map(({ name }) => name);
  return (kind === 'GRID_SEARCH' ? USUAL_GRID : USUAL_RANGES).filter(
    ({ setting }) => names.includes(setting) && !(setting in settings),
  );
}

function dimensionOf(
  kind: ExperimentKind,
  network: Network,
  { setting, values, min, max }: Varied,
): Dimension {
  if (WITHOUT_EFFECT.includes(setting))
    refuse(`Setting ${setting} changes no score, so it cannot be varied.`);
  if (isSearch(kind) && QUESTION_SETTINGS.includes(setting))
    refuse(
      `Setting ${setting} changes what is asked, so a search would only find the easiest question. Sweep it.`,
    );
  const check = (value: unknown) =>
    fullSettingsOf({ ...network, settings: { ...network.settings, [setting]: value } });

  if (values && min == null && max == null) {
    values.forEach(check);
    return { setting, values: [...new Map(values.map((value) => [JSON.stringify(value), value])).values()] };
  }
  if (values || min == null || max == null) refuse(`Give ${setting} either values, or a min and a max.`);
  if (kind !== 'BAYESIAN_SEARCH')
    refuse(`Only a Bayesian search takes a range. List the values of ${setting}, with commas between them.`);
  if (max - min < NARROWEST_RANGE) refuse(`The range of ${setting} must run from a lower value to a higher.`);
  [min, max].forEach(check);
  const type = settingsOf(network.architecture).find(({ name }) => name === setting)?.type;
  if (type !== 'integer' && type !== 'number') refuse(`Setting ${setting} is not a number. List its values.`);
  return { setting, min, max, whole: type === 'integer' };
}

function refuse(message: string): never {
  throw new UserError('BAD_USER_INPUT', message);
}
