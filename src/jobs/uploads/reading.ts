// How an import or a dry run reads an upload. Paths are made here, from the folder's own listing, and never by a client.
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { messageOf, UserError } from '../../domain/errors.ts';
import { listOf } from '../../domain/wording.ts';
import { homeFolder } from '../../runtime/settings.ts';
import type { ReadRequest } from '../../sources/read.ts';
import { pathLiteral } from '../../sources/sql.ts';
import { filesBelow, filesFolder, requireUpload } from './folders.ts';

/** What stands in a request for its paths. */
export interface UploadSource {
  id: string;
  mappingText: string | null;
  /** The name of one of its files. */
  mappingFile: string | null;
  rescore: boolean;
}

export type UploadRequest = ReadRequest & { upload: UploadSource };

/** Returns a copy of a report, or of a text, that names files as their uploader did. */
export type WithoutPaths = <Value>(value: Value) => Value;

export async function mappingFileOf({ id, mappingFile }: UploadSource): Promise<string | null> {
  if (mappingFile === null) return null;
  const names = (await filesBelow(filesFolder(id))).map(({ name }) => name);
  const found = names.find((name) => name === mappingFile.normalize());
  if (found !== undefined) return path.join(filesFolder(id), found);
  throw new UserError(
    'NOT_FOUND',
    `The upload has no file "${mappingFile}". Its files are: ${listOf(names)}.`,
  );
}

/** Gives `read` the upload's paths, and takes them out of any error. */
export async function readingUpload<Result>(
  { upload, ...options }: UploadRequest,
  scratch: string,
  read: (request: ReadRequest, withoutPaths: WithoutPaths) => Promise<Result>,
): Promise<Result> {
  const root = filesFolder(upload.id);
  const withoutPaths = pathRemover([root, scratch, homeFolder()]);
  try {
    await requireUpload(upload.id);
    await mkdir(scratch, { recursive: true, mode: 0o700 });
    let mapping = await mappingFileOf(upload);
    if (upload.mappingText !== null)
      await writeFile((mapping = path.join(scratch, 'mapping.yaml')), upload.mappingText, { mode: 0o600 });
    // As if each of the files and folders that were sent had been named on the command line.
    const paths = (await readdir(root)).sort().map((name) => path.join(root, name));
    return await read({ ...options, paths, mapping, root }, withoutPaths);
  } catch (error) {
    const message = withoutPaths(messageOf(error));
    throw error instanceof UserError
      ? new UserError(error.code, message)
      : Object.assign(new Error(message), { stack: (error as Error).stack });
  }
}

function pathRemover(folders: string[]): WithoutPaths {
  // DuckDB quotes its own spelling of a path.
  const spellings = folders.flatMap((folder) => [folder, pathLiteral(folder).slice(1, -1)]);
  const inText = (text: string) =>
    spellings.reduce((rest, folder) => rest.replaceAll(folder + path.sep, '').replaceAll(folder, '.'), text);
  return <Value>(value: Value) =>
    JSON.parse(JSON.stringify(value), (_, part: unknown) =>
      typeof part === 'string' ? inText(part) : part,
    ) as Value;
}
