import { z } from 'zod';
import { UserError } from '../../domain/errors.ts';
import type { DateOrder } from '../../sources/date-spellings.ts';
import type { ReadRequest } from '../../sources/read.ts';
import { type ColumnOptions, columnOptionsSchema } from '../../sources/table/options.ts';
import type { NewJob } from '../../store/jobs.ts';
import { importJob, orElse, parse } from '../requests.ts';
import { type Upload, uploadFolder } from './folders.ts';
import { mappingFileOf, type UploadRequest } from './reading.ts';

const mappingSchema = z.object({
  mapping: orElse(z.string().max(2 ** 20, 'is over 1 MB, the limit for a mapping'), null),
  mappingFile: orElse(z.string().max(1000), null),
});

/** The command line's options. GraphQL says "not given" with null too. */
export type UploadOptions = z.input<typeof mappingSchema> & {
  dataset?: string | null;
  format?: string | null;
  dateOrder?: DateOrder | null;
  rescore?: boolean | null;
} & { [Name in keyof ColumnOptions]?: ColumnOptions[Name] | null };

export async function uploadJob(
  upload: Upload,
  options: UploadOptions,
): Promise<NewJob & { request: UploadRequest }> {
  const { mapping: mappingText, mappingFile } = parse(mappingSchema, options);
  if (mappingText !== null && mappingFile !== null)
    throw new UserError('BAD_USER_INPUT', 'Give the mapping as text or as a file, not both.');
  const source = { id: upload.id, mappingText, mappingFile, rescore: options.rescore ?? true };
  await mappingFileOf(source);

  // A form's empty list says nothing, and some formats refuse any word about columns.
  const given = columnOptionsSchema
    .keyof()
    .options.flatMap((name) => (options[name]?.length ? [[name, options[name]] as const] : []));
  const job = await importJob({
    ...Object.fromEntries(given),
    format: options.format,
    dateOrder: options.dateOrder,
    name: options.dataset ?? upload.dataset,
    paths: [uploadFolder()],
  });
  return { ...job, request: { ...(job.request as ReadRequest), paths: [], upload: source } };
}
