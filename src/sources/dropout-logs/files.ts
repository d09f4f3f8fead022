// What KDD Cup 2015 and XuetangX share: a log of each enrollment, and a label for the ten days that follow it.
// Their readers fill these tables, each with `file` and `row`, and the rest of this folder works on them:
//
//   log       enrollment, time, kind, object
//   roster    enrollment, username, course          one row an enrollment
//   labels    enrollment, dropout
//   calendar  course, start                         the courses that a file describes
//   objects   course, object, category              the resources that a file lists
import { UserError } from '../../domain/errors.ts';
import type { InputFile } from '../input-files.ts';
import { csvNameOf } from '../sheets.ts';

/** Each part of a release may bring its own copy of a file. All are read, and what repeats counts once. */
export function filesNamed(files: InputFile[], names: string[]): InputFile[] {
  return files.filter((file) => names.includes(csvNameOf(file)));
}

export function requireFiles(format: string, files: InputFile[], names: string[]): InputFile[] {
  const found = filesNamed(files, names);
  if (found.length > 0) return found;
  throw new UserError(
    'BAD_DATA',
    `${format} needs ${names.join(' or ')}. Give it together with the other files, and import again.`,
  );
}
