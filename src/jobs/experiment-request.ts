// Checks an experiment and fills in its defaults, so that a wrong one is refused instead of queued.
import { z } from 'zod';
import { type Course, hasTime } from '../domain/course.ts';
import { UserError } from '../domain/errors.ts';
import {
  EXPERIMENT_KINDS,
  type ExperimentKind,
  isSearch,
  METRIC_NAMES,
  SPLITTINGS,
} from '../domain/experiment.ts';
import { commandLineName } from '../domain/wording.ts';
import {
  type Design,
  MOST_VARIANTS,
  requireWithinLimits,
  variantsOf,
} from '../learning/experiments/design.ts';
import { sizeOf } from '../learning/experiments/space.ts';
import { median } from '../numeric/statistics.ts';
import { listCourses } from '../store/courses.ts';
import type { Database } from '../store/database.ts';
import type { NewJob } from '../store/jobs.ts';
import { selectCourses } from './course-selection.ts';
import { orElse, parse, parseTraining, trainingJob, type TrainInput, type TrainRequest } from './requests.ts';
import { spaceOf, variedSchema } from './search-space.ts';

function whole(least: number, most: number) {
  return z.int(`must be a whole number from ${least} to ${most}`).min(least).max(most);
}

function list<Item extends z.ZodType>(item: Item, most: number) {
  return orElse(z.array(item, `must list 1 to ${most}`).min(1).max(most), null);
}

const settings = orElse(z.record(z.string(), z.unknown(), 'must be an object'), {});
const label = orElse(z.string().min(1).max(200), null);
const rival = z.object({ name: label, architecture: orElse(z.string(), null), settings });

const optionsSchema = z.object({
  kind: z.enum(EXPERIMENT_KINDS),
  title: label,
  settings,
  variants: orElse(z.array(rival).max(MOST_VARIANTS), null),
  vary: list(variedSchema, 12),
  weeks: list(whole(1, 700), 100),
  sizes: list(z.number('must be shares from 0.001 to 1').min(0.001).max(1), 100),
  inputs: list(z.string().min(1).max(1000), 100),
  mostInputs: orElse(whole(1, 100), null),
  points: orElse(whole(1, 100), null),
  metric: orElse(z.enum(METRIC_NAMES), 'AUC'),
  splitting: orElse(z.enum(SPLITTINGS), null),
  folds: orElse(whole(2, 20), null),
  repeats: orElse(whole(1, 20), 1),
});

type Options = z.output<typeof optionsSchema>;
export type ExperimentInput = TrainInput & z.input<typeof optionsSchema>;
export type ExperimentRequest = TrainRequest & Design & { title: string };

/** The kinds that each option goes with. */
const KINDS_OF: Partial<Record<keyof Options, readonly ExperimentKind[]>> = {
  variants: EXPERIMENT_KINDS.filter((kind) => !isSearch(kind)),
  vary: ['SWEEP', 'GRID_SEARCH', 'BAYESIAN_SEARCH'],
  weeks: ['BY_WEEK'],
  sizes: ['BY_SIZE'],
  inputs: ['OMIT'],
  mostInputs: ['OMIT'],
  points: ['BAYESIAN_SEARCH'],
};

const USUAL = { folds: 5, points: 20, mostInputs: 50, sizes: [0.1, 0.25, 0.5, 0.75, 1] };
const USUAL_WEEK_COUNT = 5;

/** The checks that need no database. Without an architecture, those of its settings wait for the dataset's default. */
export function checkExperiment(input: ExperimentInput): void {
  const [training, options] = [parseTraining(input), parseOptions(input)];
  const { architecture } = training;
  if (architecture !== null) designOf({ ...training, architecture }, options, options.weeks ?? [1]);
}

export async function experimentJob(database: Database, input: ExperimentInput): Promise<NewJob> {
  const options = parseOptions(input);
  const training = (await trainingJob(database, input)).request as TrainRequest;
  const weeks =
    options.kind === 'BY_WEEK'
      ? weeksOf(selectCourses(await listCourses(database, [training.dataset]), training.courses), options)
      : [];
  return {
    kind: 'EXPERIMENT',
    dataset: training.dataset,
    model: null,
    request: designOf(training, options, weeks),
  };
}

/** The request that an input which names its architecture and any weeks stands for, whatever the dataset holds. */
export function draftExperiment(input: ExperimentInput & { architecture: string }): ExperimentRequest {
  const options = parseOptions(input);
  return designOf(
    { ...parseTraining(input), architecture: input.architecture },
    options,
    options.weeks ?? [],
  );
}

function parseOptions(input: ExperimentInput): Options {
  const options = parse(optionsSchema, input);
  const { kind, splitting, folds } = options;
  for (const [option, kinds] of Object.entries(KINDS_OF)) {
    if (options[option as keyof Options] === null || kinds.includes(kind)) continue;
    refuse(`The option ${option} goes with ${kinds.map(commandLineName).join(', ')}. Leave it out.`);
  }
  if (kind === 'BY_WEEK' && input.day != null)
    refuse('A curve by week sets the day itself. Give weeks instead.');
  if (kind === 'BY_WEEK' && input.attribute != null)
    refuse('An attribute has no weeks. Choose another target.');
  if (options.inputs && options.mostInputs) refuse('List the inputs or give their number, not both.');
  if (isSearch(kind) && splitting === 'TEST_SET')
    refuse('A search never chooses on the test set. Split by folds or at random.');
  if (folds !== null && (splitting ?? 'FOLDS') !== 'FOLDS')
    refuse('The option folds goes with splitting by folds. Leave one of the two out.');
  return options;
}

function designOf(training: TrainRequest, options: Options, weeks: number[]): ExperimentRequest {
  const { vary, sizes, ...rest } = options;
  const { kind } = options;
  const varied = kind === 'BY_SIZE' ? [{ setting: 'sample', values: sizes ?? USUAL.sizes }] : vary;
  const space = spaceOf(kind, { architecture: training.architecture, settings: options.settings }, varied);
  const hasChosenTest = training.testCourses !== null || training.testLearners !== null;
  const isOnTestSet = hasChosenTest && !isSearch(kind) && options.folds === null;
  const request: ExperimentRequest = {
    ...training,
    ...rest,
    title: options.title ?? `${commandLineName(kind)} ${commandLineName(training.architecture)}`,
    variants: options.variants ?? [],
    space,
    weeks,
    mostInputs: options.mostInputs ?? USUAL.mostInputs,
    points: Math.min(options.points ?? USUAL.points, sizeOf(space)),
    splitting: options.splitting ?? (isOnTestSet ? 'TEST_SET' : 'FOLDS'),
    folds: options.folds ?? USUAL.folds,
  };
  requireWithinLimits(request, variantsOf(request).length);
  return request;
}

function weeksOf(courses: Course[], { weeks }: Options): number[] {
  if (!courses.some(hasTime))
    throw new UserError(
      'UNSUITABLE_DATA',
      'This data has no time, and so no weeks. Choose another experiment.',
    );
  return weeks
    ? [...new Set(weeks)].sort((a, b) => a - b)
    : spreadWeeks(usualLength(courses), USUAL_WEEK_COUNT);
}

/** The median number of days for which the courses with time were observed. */
export function usualLength(courses: Course[]): number {
  return median(
    courses.filter(hasTime).map(({ end, observedUntil }) => Math.min(end ?? Infinity, observedUntil)),
  );
}

/** At most `count` whole weeks, evenly spread up to the last that ends within `days`. */
export function spreadWeeks(days: number, count: number): number[] {
  const last = Math.max(1, Math.floor(days / 7));
  return [...new Set(Array.from({ length: count }, (_, index) => Math.ceil((last * (index + 1)) / count)))];
}

function refuse(message: string): never {
  throw new UserError('BAD_USER_INPUT', message);
}
