import { UserError } from '../domain/errors.ts';
import type { ScoringHeader } from '../domain/scoring.ts';
import type { Embeddings } from '../domain/similarity.ts';
import { storedFloats, toStoredBytes, unsignedBytes } from './bytes.ts';
import type { Database } from './database.ts';

const BYTES_A_SLICE = 2 ** 22;

/** `Embeddings`, as `pack` writes them. */
interface Head {
  learners: string[];
  vectors: { width: number; values: { $floats: [start: number, length: number] } };
}

/** A scoring's stored embeddings, a few megabytes at a time. One scoring may hold millions. */
export async function* embeddingSlices(
  database: Database,
  { id: scoring, learnerCount }: Pick<ScoringHeader, 'id' | 'learnerCount'>,
): AsyncIterable<Pick<Embeddings, 'learners' | 'vectors'>> {
  const pieces = await database.read<{ piece: string; bytesAPart: number }>('scorings/embeddings-head', {
    scoring,
    learnerCount,
  });
  if (pieces.length === 0) throw replaced();
  const [{ bytesAPart }] = pieces;
  const { learners, vectors } = JSON.parse(pieces.map(({ piece }) => piece).join('')) as Head;
  const [start, bytesARow] = [vectors.values.$floats[0], vectors.width].map(
    (floats) => floats * Float32Array.BYTES_PER_ELEMENT,
  );

  const rowsASlice = Math.ceil(BYTES_A_SLICE / bytesARow);
  for (let row = 0; row < learners.length; row += rowsASlice) {
    const own = learners.slice(row, row + rowsASlice);
    const [from, to] = [row, row + own.length].map((bound) => start + bound * bytesARow);
    const [first, last] = [from, to - 1].map((byte) => Math.floor(byte / bytesAPart));
    const parts = await database.read<{ floats: Int8Array }>('scorings/embeddings-parts', {
      scoring,
      learnerCount,
      first,
      last,
    });
    if (parts.length !== 1 + last - first) throw replaced();
    const bytes = Buffer.concat(parts.map(({ floats }) => unsignedBytes(floats)));
    const values = storedFloats(
      toStoredBytes(bytes.subarray(from - first * bytesAPart, to - first * bytesAPart)),
    );
    yield { learners: own, vectors: { width: vectors.width, values } };
  }
}

function replaced(): UserError {
  return new UserError(
    'UNAVAILABLE',
    'The embeddings were replaced while they were being read. Export again.',
  );
}
