import { UserError } from '../domain/errors.ts';
import { listOf } from '../domain/wording.ts';
import type { InputFile } from './input-files.ts';
import { oulad } from './oulad/reader.ts';
import type { Source } from './source.ts';

const SOURCES: Readonly<Record<string, Source>> = { oulad };

export function checkFormat(format: string): void {
  if (Object.hasOwn(SOURCES, format)) return;
  throw new UserError(
    'BAD_USER_INPUT',
    `There is no format "${format}". Use one of: ${listOf(Object.keys(SOURCES))}.`,
  );
}

/** The source that `format` names, else the one that recognizes the files. */
export function chooseSource(files: InputFile[], format: string | null): { format: string; source: Source } {
  const found = Object.entries(SOURCES).find(([name, source]) =>
    format ? name === format : source.recognizes(files),
  );
  if (found) return { format: found[0], source: found[1] };
  const seen =
    files.length > 0
      ? `Found ${listOf(files.map(({ name }) => name))}, in no known format.`
      : 'Found no files.';
  const known = Object.values(SOURCES).map(({ description }) => description);
  throw new UserError('BAD_DATA', `${seen} learnergraph reads ${known.join('; ')}.`);
}
