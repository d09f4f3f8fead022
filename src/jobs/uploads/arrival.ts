import { createWriteStream } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { Readable } from 'node:stream';
import { finished, pipeline } from 'node:stream/promises';
import { UserError } from '../../domain/errors.ts';
import { formatCount } from '../../domain/wording.ts';
import { sum } from '../../numeric/statistics.ts';
import { filesBelow, filesFolder, type UploadedFile, uploadFolder, workFolder } from './folders.ts';
import { sizeText, TooLarge, type UploadLimits } from './limits.ts';
import { uploadedName } from './names.ts';

export interface IncomingFile {
  name: string;
  content: AsyncIterable<Buffer>;
}

/** A request's declared size also counts what stands between its files. */
const WRAPPING_BYTES_A_FILE = 1024;

/** All that this process has ever received, so that requests side by side count each other's bytes. */
let receivedBytes = 0;

/** Adds one request's files to an upload, all or none. A file takes the place of an earlier one of its name. */
export async function receiveFiles(
  id: string,
  files: AsyncIterable<IncomingFile>,
  declaredBytes: number,
  limits: UploadLimits,
): Promise<void> {
  const mark = receivedBytes;
  const bytesOf = (list: UploadedFile[]) => sum(list.map(({ bytes }) => bytes));
  const [earlier, others] = [await filesBelow(filesFolder(id)), bytesOf(await filesBelow(uploadFolder()))];
  const kept = new Map(earlier.map(({ name, bytes }) => [name, bytes]));
  let own = bytesOf(earlier);
  const requireRoom = (ofUpload: number, ofAll: number) => {
    if (ofUpload > limits.bytes)
      throw new TooLarge(
        `An upload holds at most ${sizeText(limits.bytes)}. Compress the files, or import them in parts.`,
      );
    if (ofAll > limits.totalBytes)
      throw new TooLarge(
        `All uploads together hold at most ${sizeText(limits.totalBytes)}. Import or discard some first.`,
      );
  };
  const leastBytes = declaredBytes - limits.files * WRAPPING_BYTES_A_FILE;
  requireRoom(leastBytes, others + leastBytes);

  async function* counted(content: AsyncIterable<Buffer>) {
    for await (const chunk of content) {
      requireRoom((own += chunk.length), others + (receivedBytes += chunk.length) - mark);
      yield chunk;
    }
  }

  const [folder, arrived] = [workFolder(id), new Map<string, string>()];
  try {
    await mkdir(folder, { mode: 0o700 });
    for await (const { name: given, content } of files) {
      const name = uploadedName(given);
      if (name === null) {
        await finished(Readable.from(counted(content)).resume());
        continue;
      }
      requireFree(name, arrived, kept);
      own -= kept.get(name) ?? 0;
      kept.set(name, 0);
      if (kept.size > limits.files)
        throw new TooLarge(
          `An upload holds at most ${formatCount(limits.files)} files. Put them in a zip archive.`,
        );
      // Under a number, until all have arrived.
      const file = path.join(folder, String(arrived.size));
      arrived.set(name, file);
      await pipeline(counted(content), createWriteStream(file, { flags: 'wx', mode: 0o600 }));
    }
    if (arrived.size === 0)
      throw new UserError(
        'BAD_USER_INPUT',
        'The request holds no file, or only hidden ones. Send each as a part with a file name.',
      );
    for (const [name, file] of arrived) {
      const target = path.join(filesFolder(id), name);
      await mkdir(path.dirname(target), { recursive: true, mode: 0o700 });
      await rename(file, target);
    }
  } catch (error) {
    throw explained(error);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Some disks do not tell capitals apart, and one file would silently replace the other. */
function requireFree(name: string, arrived: Map<string, string>, kept: Map<string, number>): void {
  const lower = name.toLowerCase();
  for (const other of kept.keys()) {
    const [shorter, longer] = [lower, other.toLowerCase()].sort((a, b) => a.length - b.length);
    if (other === name ? !arrived.has(name) : !`${longer}/`.startsWith(`${shorter}/`)) continue;
    throw new UserError(
      'BAD_USER_INPUT',
      `${other === name ? `Two files are called "${name}"` : `"${name}" and "${other}" cannot lie side by side`}. Rename one, or send each with its folder.`,
    );
  }
}

/** A disk's own message would name a path of the server. */
export function explained(error: unknown): unknown {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'ENOSPC' || code === 'EDQUOT')
    return new UserError(
      'UNAVAILABLE',
      "The server's disk is full. Discard some uploads, or have room made.",
    );
  if (code === 'ENOENT')
    return new UserError('NOT_FOUND', 'The upload was deleted while its files arrived. Send them again.');
  return error;
}
