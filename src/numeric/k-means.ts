import type { Random } from './random.ts';
import { sum } from './statistics.ts';

const ITERATIONS = 12;

/** Up to `count` centroids, and never more than there are distinct rows: k-means++ seeding, then Lloyd's steps. */
export function kMeans(rows: Float32Array[], count: number, random: Random): Float32Array[] {
  const centroids = seed(rows, count, random);
  const owners = new Int32Array(rows.length).fill(-1);
  for (let iteration = 0; iteration < ITERATIONS && assign(rows, centroids, owners); iteration++) {
    centroids.forEach((centroid, cluster) => {
      const members = rows.filter((_, row) => owners[row] === cluster);
      if (members.length === 0) return;
      centroid.forEach((_, column) => {
        centroid[column] = sum(members.map((member) => member[column])) / members.length;
      });
    });
  }
  return centroids;
}

function seed(rows: Float32Array[], count: number, random: Random): Float32Array[] {
  const centroids = [random.pick(rows).slice()];
  let distances = rows.map(() => Infinity);
  while (centroids.length < count) {
    const newest = centroids[centroids.length - 1];
    distances = distances.map((distance, row) => squaredDistance(rows[row], newest, distance));
    const total = sum(distances);
    if (total === 0) break;
    let remaining = random.uniform() * total;
    const chosen = distances.findIndex((distance) => (remaining -= distance) < 0);
    centroids.push(rows[chosen >= 0 ? chosen : distances.findLastIndex((distance) => distance > 0)].slice());
  }
  return centroids;
}

/** Whether any row changed cluster. */
function assign(rows: Float32Array[], centroids: Float32Array[], owners: Int32Array): boolean {
  let changed = false;
  rows.forEach((row, index) => {
    let owner = Math.max(0, owners[index]);
    let nearest = squaredDistance(row, centroids[owner], Infinity);
    for (let cluster = 0; cluster < centroids.length; cluster++) {
      const distance = squaredDistance(row, centroids[cluster], nearest);
      if (distance < nearest) [owner, nearest] = [cluster, distance];
    }
    changed ||= owner !== owners[index];
    owners[index] = owner;
  });
  return changed;
}

/** The squared distance, or `ceiling` as soon as it is clear that it is no smaller. */
function squaredDistance(a: Float32Array, b: Float32Array, ceiling: number): number {
  let total = 0;
  for (let column = 0; column < a.length; column++) {
    total += (a[column] - b[column]) ** 2;
    if (total >= ceiling) return ceiling;
  }
  return total;
}
