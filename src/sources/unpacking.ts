// What an archive may unpack to. docs/importing.md states the limits.
import { createReadStream, createWriteStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { UserError } from '../domain/errors.ts';

const LARGEST_BYTES = 50 * 2 ** 30;
/** Logs shrink to a fiftieth at best. Only a file made to fill a disk comes near deflate's thousandth. */
const LARGEST_RATIO = 250;
const HARMLESS_BYTES = 64 * 2 ** 20;

export function requireBearableSize(name: string, packedBytes: number, unpackedBytes: number): void {
  const excess =
    unpackedBytes > LARGEST_BYTES
      ? '50 GB'
      : unpackedBytes > Math.max(HARMLESS_BYTES, LARGEST_RATIO * packedBytes) &&
        `${LARGEST_RATIO} times its size`;
  if (!excess) return;
  throw new UserError(
    'BAD_DATA',
    `${name} unpacks to more than ${excess}, which is the limit. If you trust it, unpack it yourself and give the files.`,
  );
}

/** A gzip does not declare its size in full, so it is counted as it comes. */
export async function gunzip(name: string, packed: string, target: string): Promise<void> {
  const { size } = await stat(packed);
  await pipeline(
    createReadStream(packed),
    createGunzip({ chunkSize: 1 << 20 }),
    async function* (chunks: AsyncIterable<Buffer>) {
      let bytes = 0;
      for await (const chunk of chunks) {
        requireBearableSize(name, size, (bytes += chunk.length));
        yield chunk;
      }
    },
    createWriteStream(target),
  );
}
