// Every experiment is some variants, each trained and tested on the same splits. Its kind only says which variants.
import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../../domain/errors.ts';
import {
  type ExperimentKind,
  isSearch,
  type Metric,
  type Splitting,
  type Variant,
} from '../../domain/experiment.ts';
import type { Target } from '../../domain/model.ts';
import { commandLineName, formatCount } from '../../domain/wording.ts';
import { architectureNamed } from '../../models/registry.ts';
import { jobSetting, limitExceeded } from '../../runtime/job-settings.ts';
import { describeArchitectures, parseSettings, type SettingDescription } from '../settings.ts';
import { type Dimension, gridOf, type Point, sizeOf } from './space.ts';

/** A network, or some settings, to try beside the experiment's own. */
export interface Rival {
  name: string | null;
  architecture: string | null;
  settings: Record<string, unknown>;
}

/** What an experiment is to do, with every default filled in but those that need the records. */
export interface Design {
  kind: ExperimentKind;
  architecture: string;
  target: Target | null;
  attribute: string | null;
  day: number | null;
  seed: number;
  settings: Record<string, unknown>;
  variants: Rival[];
  space: Dimension[];
  weeks: number[];
  /** What to omit, one at a time. Null for the `mostInputs` first that the network reads. */
  inputs: string[] | null;
  mostInputs: number;
  /** How many points a Bayesian search tries. */
  points: number;
  metric: Metric;
  splitting: Splitting;
  folds: number;
  repeats: number;
}

export const MOST_VARIANTS = 200;

/** Variants that differ in one of these are asked different things, and their scores cannot be compared. */
export const QUESTION_SETTINGS = ['classes', 'cuts', 'horizon', 'minCourses', 'protocol', 'stages'];

let described: ReturnType<typeof describeArchitectures> | undefined;

export function settingsOf(architecture: string): SettingDescription[] {
  described ??= describeArchitectures();
  return described.find(({ name }) => name === architecture)?.settings ?? [];
}

export function questionOf(variant: Variant): string {
  const settings = fullSettingsOf(variant);
  return JSON.stringify([variant.day, ...QUESTION_SETTINGS.map((name) => settings[name])]);
}

export function fullSettingsOf({ architecture, settings }: Pick<Variant, 'architecture' | 'settings'>) {
  return parseSettings(architectureNamed(architecture), settings);
}

export function axisOf({ kind, space }: Design): string | null {
  return kind === 'BY_WEEK' ? 'week' : kind === 'SWEEP' || kind === 'BY_SIZE' ? space[0].setting : null;
}

function splitCountOf({ splitting, folds, repeats }: Design): number {
  return repeats * (splitting === 'FOLDS' ? folds : 1);
}

/** How many times it trains, given the variants that are known before it starts. */
export function trainingsOf(design: Design, variantCount: number): number {
  const searched = design.kind === 'BAYESIAN_SEARCH' ? design.points : 0;
  return (variantCount + searched) * splitCountOf(design) + Number(isSearch(design.kind));
}

export function requireWithinLimits(design: Design, variantCount: number): void {
  const [trainings, most] = [trainingsOf(design, variantCount), jobSetting('EXPERIMENT_TRAININGS')];
  if (variantCount > MOST_VARIANTS) {
    throw new UserError(
      'LIMIT_EXCEEDED',
      `That makes ${formatCount(variantCount)} variants, and an experiment may have ${MOST_VARIANTS}. Ask for fewer, or use a Bayesian search.`,
    );
  }
  if (trainings <= most) return;
  const problem = `That takes ${formatCount(trainings)} trainings, and an experiment may take ${formatCount(most)}.`;
  throw limitExceeded('EXPERIMENT_TRAININGS', problem, 'Ask for fewer variants, folds or repeats');
}

/** The first is the experiment's own network, as it is. A Bayesian search adds to these as it goes. */
export function variantsOf(design: Design): Variant[] {
  const own = rivalOf(design, { name: null, architecture: design.architecture, settings: {} });
  const rivals = design.variants.map((rival) => rivalOf(design, rival));
  if (design.kind === 'GRID_SEARCH') requireWithinLimits(design, sizeOf(design.space));
  const all = distinct([own, ...changesOf(design), ...rivals]);
  return axisOf(design) === null
    ? all.map((variant, position) => ({ ...variant, reference: position > 0 ? 0 : null }))
    : curvesOf(design, all);
}

/** The experiment's own network, with some settings changed. */
export function variantAt(design: Design, point: Point, name: string | null = null): Variant {
  return { ...rivalOf(design, { name, architecture: null, settings: point }), reference: 0 };
}

function changesOf(design: Design): Variant[] {
  const { kind, architecture, inputs, space } = design;
  if (kind === 'GRID_SEARCH') return gridOf(space).map((point) => variantAt(design, point));
  if (kind !== 'ABLATE' && kind !== 'OMIT') return [];

  const setting = kind === 'ABLATE' ? 'ablation' : 'omit';
  const found = settingsOf(architecture).find(({ name }) => name === setting);
  if (!found) {
    throw new UserError(
      'BAD_USER_INPUT',
      `${commandLineName(architecture)} has no setting ${setting}. Choose another architecture, or compare variants of the settings that it has.`,
    );
  }
  if (kind === 'ABLATE') return (found.choices ?? []).map((ablation) => variantAt(design, { ablation }));
  const omitted = fullSettingsOf(design).omit as string[];
  return (inputs ?? [])
    .filter((input) => !omitted.includes(input))
    .map((input) => variantAt(design, { omit: [...omitted, input] }, `without ${input}`));
}

/** Each line at each place. The first line is held against its usual place, and the others against the first line. */
function curvesOf(design: Design, lines: Variant[]): Variant[] {
  const places =
    design.kind === 'BY_WEEK'
      ? design.weeks.map((week) => ({ name: `week ${week}`, at: week, day: 7 * week, point: {} }))
      : gridOf(design.space).map((point) => {
          const [value] = Object.values(point);
          return {
            name: nameOf(point),
            at: typeof value === 'number' ? value : null,
            day: design.day,
            point,
          };
        });
  const variants = lines.flatMap((line) =>
    places.map(({ name, at, day, point }) =>
      checked({
        ...line,
        name: lines.length > 1 ? `${line.name}, ${name}` : name,
        at,
        day,
        settings: { ...line.settings, ...point },
      }),
    ),
  );
  const usual = Math.max(
    0,
    variants.slice(0, places.length).findIndex((variant) => areAlike(variant, lines[0])),
  );
  return variants.map((variant, position) => ({
    ...variant,
    reference: position >= places.length ? position % places.length : position === usual ? null : usual,
  }));
}

/** Another network takes those of the experiment's settings that it has. */
function rivalOf(design: Design, rival: Rival): Variant {
  const architecture = rival.architecture ?? design.architecture;
  const known = new Set(settingsOf(architecture).map(({ name }) => name));
  const shared = Object.entries(design.settings).filter(([name]) => known.has(name));
  const network = rival.architecture === null ? '' : commandLineName(architecture);
  const name = rival.name ?? (`${network} ${nameOf(rival.settings)}`.trim() || commandLineName(architecture));
  const settings = { ...Object.fromEntries(shared), ...rival.settings };
  return checked({ name, series: name, at: null, architecture, day: design.day, settings, reference: null });
}

function checked(variant: Variant): Variant {
  try {
    fullSettingsOf(variant);
    return variant;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(error.code, `Variant "${variant.name}": ${error.message}`);
  }
}

function distinct(variants: Variant[]): Variant[] {
  const recipes = variants.map(recipeOf);
  return variants.filter(
    (_, position) => recipes.findIndex((other) => isDeepStrictEqual(other, recipes[position])) === position,
  );
}

function areAlike(a: Variant, b: Variant): boolean {
  return isDeepStrictEqual(recipeOf(a), recipeOf(b));
}

function recipeOf(variant: Variant) {
  return [variant.architecture, variant.day, fullSettingsOf(variant)];
}

function nameOf(settings: Point): string {
  return Object.entries(settings).map(assignment).join(' ');
}

/** `KEY=VALUE`, as --set reads it. */
export function assignment([key, value]: [string, unknown]): string {
  return `${key}=${typeof value === 'string' ? value : JSON.stringify(value)}`;
}
