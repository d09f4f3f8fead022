// The packed values that hold a row for each learner, without some of those rows.
import { type Matrix, pickRows } from './matrix.ts';
import type { TestRecord } from './model-card.ts';
import type { Predictions } from './scoring.ts';
import type { Embeddings, Trait } from './similarity.ts';

/** The positions of those who stay. */
export function rowsWithout(learners: readonly string[], gone: ReadonlySet<string>): number[] {
  return learners.flatMap((learner, row) => (gone.has(learner) ? [] : row));
}

export function predictionsWithout(predictions: Predictions, gone: ReadonlySet<string>): Predictions {
  const { learners, probabilities, unreadable } = predictions;
  const rows = rowsWithout(learners, gone);
  return {
    learners: rows.map((row) => learners[row]),
    probabilities: pickFrom(probabilities, learners.length, rows),
    unreadable: unreadable.filter((learner) => !gone.has(learner)),
  };
}

/** Null if nobody stays. */
export function embeddingsWithout(embeddings: Embeddings, gone: ReadonlySet<string>): Embeddings | null {
  const { learners, vectors, space, traits } = embeddings;
  const rows = rowsWithout(learners, gone);
  if (rows.length === 0) return null;
  const pick = (matrix: Matrix) => pickRows(matrix, rows);
  const kept = pick(vectors);
  // The points are often the vectors themselves, and are then stored once.
  const arePoints =
    space.points.values.buffer === vectors.values.buffer &&
    space.points.values.byteOffset === vectors.values.byteOffset;
  return {
    learners: rows.map((row) => learners[row]),
    vectors: kept,
    space: {
      ...space,
      points: arePoints ? kept : pick(space.points),
      fusion: space.fusion && { ...space.fusion, terms: pick(space.fusion.terms) },
    },
    traits: traits.map((trait) => pickTrait(trait, rows)),
  };
}

export function testRecordWithout(record: TestRecord, gone: ReadonlySet<string>): TestRecord {
  const { split, enrollments } = record;
  const stays = ([, learner]: [string, string]) => !gone.has(learner);
  const places = rowsWithout(
    split.test.map(([, learner]) => learner),
    gone,
  );
  const newPlaces = new Map(places.map((place, index) => [place, index]));
  const rows = [...enrollments.keys()].filter((row) => newPlaces.has(enrollments[row]));
  const pick = (values: Float32Array) => pickFrom(values, enrollments.length, rows);
  return {
    split: {
      training: split.training.filter(stays),
      validation: split.validation.filter(stays),
      test: split.test.filter(stays),
    },
    enrollments: pick(enrollments).map((place) => Number(newPlaces.get(place))),
    days: pick(record.days),
    labels: pick(record.labels),
    probabilities: pick(record.probabilities),
  };
}

/** A category that only those who went had goes too. */
function pickTrait({ name, categories, values }: Trait, rows: number[]): Trait {
  const kept = pickFrom(values, values.length, rows);
  if (!categories) return { name, categories, values: kept };
  const used = [...new Set(kept)].filter((code) => !Number.isNaN(code));
  const newCodes = new Map(used.map((code, index) => [code, index]));
  return {
    name,
    categories: used.map((code) => categories[code]),
    values: kept.map((code) => newCodes.get(code) ?? NaN),
  };
}

function pickFrom(values: Float32Array, rowCount: number, rows: number[]): Float32Array {
  return pickRows({ width: values.length / Math.max(1, rowCount), values }, rows).values;
}
