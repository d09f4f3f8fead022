import { UserError } from '../../domain/errors.ts';

const DEEPEST = 8;
const LONGEST_BYTES = 255;
const LONGEST_PATH = 500;
/** Controls, and marks that reorder text. Windows also gives a meaning to some signs, names and endings. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}]/u;
const UNSAFE_ON_WINDOWS = /[:*?"<>|]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/**
 * A client's name for a file, as a path below its upload's folder. Browsers put `/` or `./` before the name of what
 * is dropped. Null for the hidden files that come along with a folder, which no import reads.
 */
export function uploadedName(given: string): string | null {
  const parts = given
    .normalize()
    .split(/[/\\]/)
    .filter((part) => part !== '' && part !== '.');
  const refuse = (cause: string) =>
    new UserError(
      'BAD_USER_INPUT',
      `The file name ${JSON.stringify(given.slice(0, 200))} ${cause}. Rename it, and send it again.`,
    );
  if (parts.length === 0) throw refuse('is empty');
  if (parts.includes('..')) throw refuse('leads out of the upload');
  if (parts.some((part) => /^(\.|~\$|__MACOSX$)/.test(part))) return null;
  if (parts.length > DEEPEST) throw refuse(`is more than ${DEEPEST} folders deep`);
  if (given.length > LONGEST_PATH || parts.some((part) => Buffer.byteLength(part) > LONGEST_BYTES))
    throw refuse('is too long');
  if (
    parts.some((part) => UNSAFE.test(part) || (process.platform === 'win32' && UNSAFE_ON_WINDOWS.test(part)))
  )
    throw refuse('has a character that a file name cannot have');
  return parts.join('/');
}
