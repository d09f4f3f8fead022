// What the user says of their files, in YAML. docs/importing.md describes it.
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import picomatch from 'picomatch';
import { parse } from 'yaml';
import { z } from 'zod';
import { messageOf, UserError } from '../domain/errors.ts';
import { listOf } from '../domain/wording.ts';
import { DATE_ORDERS, readDate } from './date-spellings.ts';
import { KINDS, ROLES } from './exports/roles.ts';
import type { InputFile } from './input-files.ts';

const NAMES = /^(mapping|learnergraph)\.ya?ml$/i;
const LARGEST_BYTES = 2 ** 20;

const text = z.string().trim().min(1);
const texts = z.union([z.array(text), text.transform((one) => [one])]);
const number = text
  .regex(/^-?\d+([.,]\d+)?%?$/, 'must be a number')
  .transform((written) => Number.parseFloat(written.replace(',', '.')));
const date = text.transform((written, context) => {
  const readings = new Set(Object.values(readDate(written)).filter((each) => each !== null));
  if (readings.size !== 1) context.addIssue(`"${written}" is not one clear date; write it as YYYY-MM-DD`);
  return [...readings][0];
});
const zone = text.refine(isZone, 'must be a time zone such as Europe/Madrid');

const courseSchema = z.strictObject({
  course: text,
  id: text.optional(),
  name: text.optional(),
  start: date.optional(),
  end: date.optional(),
  passMark: number.optional(),
  marks: z.record(z.string(), date).optional(),
});

const fileSchema = z.strictObject({
  kind: z.enum([...KINDS, 'ignored']).optional(),
  course: text.optional(),
  /** The start of the run that a list of people is about. */
  run: date.optional(),
  columns: z.partialRecord(z.enum(ROLES), text).optional(),
  attributes: texts.optional(),
  categories: texts.optional(),
  protected: texts.optional(),
  ignore: texts.optional(),
  missing: texts.optional(),
  dateOrder: z.enum(DATE_ORDERS).optional(),
  timezone: zone.optional(),
});

const mappingSchema = z.strictObject({
  passMark: number.optional(),
  noGrade: z.enum(['unknown', 'fail']).optional(),
  timezone: zone.optional(),
  dateOrder: z.enum(DATE_ORDERS).optional(),
  store: texts.pipe(z.array(z.enum(['names', 'emails']))).optional(),
  activities: z.record(z.string(), text).optional(),
  outcomes: z.record(z.string(), z.enum(['passed', 'failed', 'withdrawn', 'unknown'])).optional(),
  courses: z.array(courseSchema).optional(),
  files: z.record(z.string(), fileSchema).optional(),
});

export type Mapping = z.output<typeof mappingSchema>;
export type CourseSettings = z.output<typeof courseSchema>;
export type FileSettings = z.output<typeof fileSchema>;

function isZone(timeZone: string): boolean {
  try {
    return /^[a-z]/i.test(new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone);
  } catch {
    return false;
  }
}

export function isMapping({ name }: InputFile): boolean {
  return NAMES.test(name);
}

/** The mapping at `path`, else the one among the files, else an empty one. */
export async function findMapping(path: string | null | undefined, files: InputFile[]): Promise<Mapping> {
  if (path) return readMapping(path, path);
  const found = files.filter(isMapping);
  if (found.length > 1) {
    throw new UserError(
      'BAD_USER_INPUT',
      `Found more than one mapping: ${listOf(found.map(({ origin }) => origin))}. Choose one with --mapping.`,
    );
  }
  return found.length === 0 ? {} : readMapping(await found[0].localPath(), found[0].name);
}

async function readMapping(path: string, name: string): Promise<Mapping> {
  const bytes = await buffer(createReadStream(path, { end: LARGEST_BYTES })).catch((error: unknown) => {
    throw new UserError('NOT_FOUND', `Cannot read the mapping ${name}: ${messageOf(error)}. Check the path.`);
  });
  if (bytes.length > LARGEST_BYTES)
    throw new UserError(
      'BAD_USER_INPUT',
      `${name} is over 1 MB, the limit for a mapping. Check that it is one.`,
    );
  return parseMapping(legacyHookDecode(bytes), name);
}

export function parseMapping(yaml: string, name: string): Mapping {
  const refuse = (cause: string) =>
    new UserError(
      'BAD_USER_INPUT',
      `In ${name}, ${cause}. \`import --dry-run\` writes a draft to start from.`,
    );
  let document: unknown;
  try {
    // Every value is text, so that the id 007 stays 007. An entry that is left blank says nothing.
    const withoutBlanks = (_: unknown, value: unknown) =>
      value === '' || value === null ? undefined : value;
    document = parse(yaml, withoutBlanks, { schema: 'failsafe', logLevel: 'error' });
  } catch (error) {
    const cause = messageOf(error).split('\n')[0].replace(/:$/, '');
    throw refuse(`the YAML cannot be read: ${cause}. Put a name with * or : in quotes`);
  }
  const { data, error } = mappingSchema.safeParse(document ?? {});
  if (!error) return data;
  const place = (path: PropertyKey[]) =>
    path.map((part) => (typeof part === 'number' ? `entry ${part + 1}` : String(part))).join(' > ');
  const problems = error.issues.map(({ path, message }) =>
    path.length > 0 ? `${place(path)}: ${message}` : message,
  );
  throw refuse(listOf(problems, 5));
}

/** What the entries that match a sheet say of it. A later entry adds to an earlier one. */
export function settingsOf(
  { files = {} }: Mapping,
  { name, origin }: InputFile,
  sheet: string,
): FileSettings {
  const place = origin.replaceAll('\\', '/');
  const matches = (pattern: string) =>
    [name, sheet].includes(pattern) ||
    place.endsWith(`/${pattern}`) ||
    [sheet, place].some((each) => picomatch.isMatch(each, `**/${pattern}`, { nocase: true, dot: true }));
  return Object.entries(files)
    .filter(([pattern]) => matches(pattern))
    .reduce<FileSettings>(
      (all, [, own]) => ({ ...all, ...own, columns: { ...all.columns, ...own.columns } }),
      {},
    );
}
