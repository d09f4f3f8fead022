import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { crc32 } from 'node:zlib';
import yauzl from 'yauzl';

export interface ZipEntry {
  /** Its path inside the archive. Never use it as a path on disk. */
  name: string;
  /** Unpacked bytes. yauzl refuses an entry that unpacks to more than it declares. */
  size: number;
  extractTo(file: string): Promise<void>;
}

/** Opens an archive for the length of `use`. */
export async function withZip<Value>(
  archive: string,
  use: (entries: ZipEntry[]) => Promise<Value>,
): Promise<Value> {
  const zip = await yauzl.openPromise(archive, { autoClose: false });
  try {
    const entries: ZipEntry[] = [];
    for await (const entry of zip.eachEntry()) {
      if (entry.fileName.endsWith('/')) continue;
      entries.push({
        name: entry.fileName,
        size: entry.uncompressedSize,
        extractTo: async (file) =>
          pipeline(
            await zip.openReadStreamPromise(entry),
            verifying(entry),
            createWriteStream(file, { highWaterMark: 1 << 20 }),
          ),
      });
    }
    return await use(entries);
  } finally {
    zip.close();
  }
}

/** yauzl leaves checksums to its callers. */
function verifying(entry: yauzl.Entry) {
  return async function* (chunks: AsyncIterable<Buffer>) {
    let checksum = 0;
    for await (const chunk of chunks) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (checksum !== entry.crc32) throw new Error(`${entry.fileName} does not match its checksum`);
  };
}
