// Checks what can be checked at once, so that a wrong call is refused instead of queued.
import { access } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { dayOrNull } from '../domain/days.ts';
import { UserError } from '../domain/errors.ts';
import { attributeNamed } from '../domain/everyone.ts';
import { DEVICES, TARGETS } from '../domain/model.ts';
import { parseSettings } from '../learning/settings.ts';
import { architectureNamed, defaultArchitecture } from '../models/registry.ts';
import { DATE_ORDERS } from '../sources/date-spellings.ts';
import { simulationSchema } from '../sources/simulator/options.ts';
import { columnOptionsSchema } from '../sources/table/options.ts';
import { listCourses } from '../store/courses.ts';
import type { Database } from '../store/database.ts';
import { requireDataset } from '../store/datasets.ts';
import type { NewJob } from '../store/jobs.ts';
import { storedKeys } from '../store/learners.ts';
import { requireModel } from '../store/models.ts';
import { attributeNames } from '../store/people.ts';
import { selectCourses } from './course-selection.ts';
import type { CourseDays } from './scoring-days.ts';

/** GraphQL says "not given" with null as well as by leaving a field out. */
export function orElse<Type extends z.ZodType, const Fallback>(type: Type, fallback: Fallback) {
  return type.nullish().transform((value) => value ?? fallback);
}

export const datasetName = z
  .string()
  .regex(/^(?!\s)\P{Cc}{1,100}(?<!\s)$/u, 'must be 1 to 100 characters, with no space at either end');
const day = z.int('must be a whole number from -5000 to 5000').min(-5000).max(5000);
const glob = orElse(z.string().min(1).max(10_000), null);
const device = orElse(z.enum(DEVICES), 'AUTO');

const importSchema = z.object({
  name: datasetName,
  paths: z.array(z.string()).min(1),
  format: orElse(z.string(), null),
  mapping: orElse(z.string(), null),
  dateOrder: orElse(z.enum(DATE_ORDERS), null),
  ...columnOptionsSchema.shape,
});
const simulateSchema = z.object({ name: datasetName, simulation: simulationSchema });

const trainSchema = z.object({
  dataset: z.string(),
  architecture: orElse(z.string(), null),
  target: orElse(z.enum(TARGETS), null),
  attribute: orElse(z.string().min(1).max(1000), null),
  day: orElse(day, null),
  courses: glob,
  testCourses: glob,
  testLearners: orElse(z.array(z.string()), null),
  seed: orElse(z.int32(), 1),
  device,
  settings: z.unknown().optional(),
});

const predictSchema = z.object({
  model: z.string(),
  dataset: orElse(z.string(), null),
  courses: glob,
  days: orElse(z.array(day, 'must list 1 to 1,000 days').min(1).max(1000), null),
  weekly: orElse(z.boolean(), false),
  asOf: orElse(z.iso.date('must be a date, written as YYYY-MM-DD'), null),
  device,
});

export type ImportRequest = z.output<typeof importSchema> | z.output<typeof simulateSchema>;
export type TrainInput = z.input<typeof trainSchema>;
export type TrainRequest = z.output<typeof trainSchema> & { architecture: string };
export type PredictRequest = z.output<typeof predictSchema> & {
  /** Instead of the other ways to choose: days of each course's own. Null is no day. */
  plan?: { key: string; days: (number | null)[] }[];
};

export function parse<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(input);
  if (!error) return data;
  const problems = error.issues.map(
    (issue) => `${issue.path.findLast((part) => typeof part === 'string')}: ${issue.message}.`,
  );
  throw new UserError('BAD_USER_INPUT', problems.join(' '));
}

export async function importJob(input: z.input<typeof importSchema>): Promise<NewJob> {
  const request = parse(importSchema, input);
  const { checkFormat } = await import('../sources/registry.ts');
  if (request.format !== null) checkFormat(request.format, request);
  for (const place of request.paths) {
    await access(place).catch(() => {
      throw new UserError('NOT_FOUND', `There is no file or folder ${place}. Check the path.`);
    });
  }
  const paths = request.paths.map((place) => path.resolve(place));
  const mapping = request.mapping && path.resolve(request.mapping);
  return { kind: 'IMPORT', dataset: request.name, model: null, request: { ...request, paths, mapping } };
}

export function simulationJob(input: z.input<typeof simulateSchema>): NewJob {
  const request = parse(simulateSchema, input);
  return { kind: 'IMPORT', dataset: request.name, model: null, request };
}

/** The checks that need no database. */
export function parseTraining(input: TrainInput): z.output<typeof trainSchema> {
  const request = parse(trainSchema, input);
  if (request.architecture !== null) parseSettings(architectureNamed(request.architecture), request.settings);
  if (request.testCourses && request.testLearners) {
    throw new UserError('BAD_USER_INPUT', 'Choose the test set by courses or by learners, not by both.');
  }
  if (request.attribute === null) {
    if (request.target !== 'ATTRIBUTE') return request;
    throw new UserError('BAD_USER_INPUT', 'Say which attribute to complete, as in --attribute gender.');
  }
  if ((request.target ?? 'ATTRIBUTE') !== 'ATTRIBUTE')
    throw new UserError(
      'BAD_USER_INPUT',
      'An attribute goes with --target attribute. Leave one of the two out.',
    );
  if (request.day !== null) throw attributeHasNoDay();
  return { ...request, target: 'ATTRIBUTE' };
}

function attributeHasNoDay(): UserError {
  return new UserError(
    'BAD_USER_INPUT',
    'An attribute is inferred once for a learner, from all that they did, so it has no day. Leave the days out.',
  );
}

export async function trainingJob(database: Database, input: TrainInput): Promise<NewJob> {
  const { architecture, dataset, target, attribute, testLearners } = parseTraining(input);
  const { counts } = await requireDataset(database, dataset);
  const request = parseTraining({
    ...input,
    architecture: architecture ?? defaultArchitecture(counts, target).name,
    attribute: attribute && attributeNamed(attribute, await attributeNames(database, dataset)),
    // Only stored keys, so that the job keeps no address, no name and nobody who was forgotten.
    testLearners:
      testLearners && (await storedKeys(database, dataset, testLearners)).filter((key) => key !== null),
  });
  await checkCourses(database, request.dataset, [request.courses, request.testCourses]);
  return { kind: 'TRAIN', dataset: request.dataset, model: null, request };
}

export async function predictionJob(
  database: Database,
  input: z.input<typeof predictSchema>,
): Promise<NewJob> {
  const request = parse(predictSchema, input);
  if (request.days && request.weekly)
    throw new UserError('BAD_USER_INPUT', 'Give days or ask for every week, not both.');
  if (request.days && request.asOf) throw new UserError('BAD_USER_INPUT', 'Give days or a date, not both.');
  const model = await requireModel(database, request.model);
  if (model.attribute !== null && (request.days || request.weekly || request.asOf)) throw attributeHasNoDay();
  if (model.attribute !== null && request.courses !== null)
    throw new UserError(
      'BAD_USER_INPUT',
      'An attribute is inferred for all of a dataset at once. Leave the courses out.',
    );
  const dataset = request.dataset ?? model.dataset;
  await checkCourses(database, dataset, [request.courses]);
  return { kind: 'PREDICT', dataset, model: model.id, request };
}

/** Scores each course at days of its own. */
export async function plannedPredictionJob(
  database: Database,
  input: Pick<z.input<typeof predictSchema>, 'model' | 'dataset' | 'device'>,
  courses: CourseDays[],
): Promise<NewJob> {
  const job = await predictionJob(database, input);
  const plan = courses.map(({ key, days }) => ({ key, days: days.map(dayOrNull) }));
  return { ...job, request: { ...(job.request as PredictRequest), plan } };
}

async function checkCourses(database: Database, dataset: string, globs: (string | null)[]): Promise<void> {
  await requireDataset(database, dataset);
  const courses = await listCourses(database, [dataset]);
  for (const pattern of globs) selectCourses(courses, pattern);
}
