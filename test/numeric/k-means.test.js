import fc from 'fast-check';
import { expect, it } from 'vitest';
import { kMeans } from '../../src/numeric/k-means.ts';
import { Random } from '../../src/numeric/random.ts';

it('finds the means of clusters that lie far apart', () => {
  const rows = [0, 2, 100, 104, -50].map((x) => Float32Array.of(x, 1));
  const centroids = kMeans(rows, 3, new Random(1)).map(([x]) => x);
  expect(centroids.sort((a, b) => a - b)).toEqual([-50, 1, 102]);
});

it('gives as many finite centroids as were asked for, or as there are distinct rows', () => {
  const arbitraryRows = fc.array(fc.tuple(fc.nat(3), fc.nat(2)), { minLength: 1 });
  fc.assert(
    fc.property(arbitraryRows, fc.integer({ min: 1, max: 20 }), (rows, count) => {
      const centroids = kMeans(
        rows.map((row) => Float32Array.from(row)),
        count,
        new Random(count),
      );
      expect(centroids).toHaveLength(Math.min(count, new Set(rows.map(String)).size));
      expect(centroids.every((centroid) => centroid.every(Number.isFinite))).toBe(true);
    }),
  );
});
