import { UserError } from '../domain/errors.ts';
import { listOf } from '../domain/wording.ts';
import { caliper } from './caliper/reader.ts';
import { moodle, plainFiles } from './exports/reader.ts';
import type { InputFile } from './input-files.ts';
import { kddcup2015 } from './kddcup2015/reader.ts';
import { mooccube } from './mooccube/mooccube.ts';
import { mooccubex } from './mooccube/mooccubex.ts';
import { openEdx } from './open-edx/reader.ts';
import { oulad } from './oulad/reader.ts';
import type { ReadContext, Source } from './source.ts';
import { type ColumnOptions, flagsGiven } from './table/options.ts';
import { table } from './table/reader.ts';
import { xapi } from './xapi/reader.ts';
import { xuetangx } from './xuetangx/reader.ts';

/** The first to recognize the files reads them, so `table`, which takes any CSV, comes last. */
const SOURCES: Readonly<Record<string, Source>> = {
  oulad,
  mooccube,
  mooccubex,
  kddcup2015,
  xuetangx,
  edx: openEdx,
  xapi,
  caliper,
  moodle,
  files: plainFiles,
  table,
};

export function checkFormat(format: string, options: ColumnOptions): void {
  if (!Object.hasOwn(SOURCES, format)) {
    throw new UserError(
      'BAD_USER_INPUT',
      `There is no format "${format}". Use one of: ${listOf(Object.keys(SOURCES))}.`,
    );
  }
  const flags = flagsGiven(options);
  if (flags.length === 0 || SOURCES[format].takesColumnOptions) return;
  throw new UserError(
    'BAD_USER_INPUT',
    `These files are read as ${format}, whose columns no option names. Leave out ${listOf(flags)}, or add --format table to read one file as a plain table.`,
  );
}

/** The source that `format` names, else the one that recognizes the files. */
export async function chooseSource(
  files: InputFile[],
  format: string | null,
  context: ReadContext,
): Promise<{ format: string; source: Source }> {
  for (const [name, source] of Object.entries(SOURCES)) {
    if (format ? name !== format : !(await source.recognizes(files, context))) continue;
    checkFormat(name, context.options);
    return { format: name, source };
  }
  const seen =
    files.length > 0
      ? `Found ${listOf(files.map(({ name }) => name))}, in no known format.`
      : 'Found no files.';
  const known = Object.values(SOURCES).map(({ description }) => description);
  throw new UserError('BAD_DATA', `${seen} learnergraph reads ${known.join('; ')}.`);
}
