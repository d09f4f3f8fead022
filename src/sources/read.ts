import type { Progress } from '../domain/progress.ts';
import type { DateOrder } from './date-spellings.ts';
import { hashIdentifyingKeys } from './identifying-keys.ts';
import { listInputFiles } from './input-files.ts';
import { findMapping, isMapping } from './mapping.ts';
import { chooseSource } from './registry.ts';
import type { ReadContext } from './source.ts';
import type { Stage } from './stage.ts';
import type { ColumnOptions } from './table/options.ts';

export interface ReadRequest extends ColumnOptions {
  paths: string[];
  format?: string | null;
  /** A path. */
  mapping?: string | null;
  dateOrder?: DateOrder | null;
  /** A folder that holds all the paths, and that neither a message nor a mapping's pattern may see. */
  root?: string;
}

/** Fills the stage from the user's files, whatever their format, and returns that format. */
export async function readInto(
  stage: Stage,
  request: ReadRequest,
  known: Omit<ReadContext, 'options' | 'mapping'>,
  progress: Progress,
): Promise<string> {
  const all = await listInputFiles(request.paths, stage.folder);
  const mapping = await findMapping(request.mapping, all);
  const files = all.filter((file) => !isMapping(file) && file.origin !== request.mapping);
  for (const file of files) file.origin = file.origin.slice(request.root?.length);
  const { dateOrder } = request;
  const context = { ...known, options: request, mapping: { ...mapping, ...(dateOrder && { dateOrder }) } };
  const { format, source } = await chooseSource(files, request.format ?? null, context);
  await source.read(files, stage, progress, context);
  if (!source.takesMapping && Object.keys(mapping).length > 0)
    stage.warnings.push(`The mapping was not used, since the files were read as ${format}.`);
  await hashIdentifyingKeys(stage, known.secret);
  return format;
}
