// What is kept with a model and read only on demand. A test's predictions run to megabytes, so each lies in parts.
import type { ModelDocuments } from '../domain/model-card.ts';
import { toStoredBytes, unsignedBytes } from './bytes.ts';
import type { Database, RunQuery } from './database.ts';
import { pack, unpack } from './packing.ts';

const BYTES_A_PART = 2 ** 17;

type Part = Record<'json' | 'floats', Int8Array>;

export async function writeDocuments(
  run: RunQuery,
  { id, dataset }: { id: string; dataset: string },
  documents: Partial<ModelDocuments>,
): Promise<void> {
  for (const [document, value] of Object.entries(documents)) {
    const { json: text, floats } = pack(value);
    // As bytes, since a part may end in the middle of a character.
    const json = toStoredBytes(Buffer.from(text));
    for (let number = 0; number * BYTES_A_PART < Math.max(json.length, floats.length); number++) {
      const cut = (bytes: Int8Array) => bytes.subarray(number * BYTES_A_PART, (number + 1) * BYTES_A_PART);
      const part = { dataset, document, number: BigInt(number), json: cut(json), floats: cut(floats) };
      await run('models/add-part', { model: id, part });
    }
  }
}

export async function readDocument<Name extends keyof ModelDocuments>(
  database: Database,
  model: string,
  document: Name,
): Promise<ModelDocuments[Name]> {
  const parts = await database.read<Part>('models/document', { model, document });
  const joined = (field: keyof Part) => Buffer.concat(parts.map((part) => unsignedBytes(part[field])));
  return unpack({
    json: joined('json').toString(),
    floats: toStoredBytes(joined('floats')),
  }) as ModelDocuments[Name];
}
