import { expectedImprovement, gaussianProcess } from '../../numeric/gaussian-process.ts';
import type { Random } from '../../numeric/random.ts';
import { maximum } from '../../numeric/statistics.ts';
import { coordinatesOf, type Dimension, type Point, pointNear, randomPoint } from './space.ts';

export interface Tried {
  point: Point;
  /** Higher is better. Null where it could not be trained. */
  score: number | null;
}

const FEWEST_RANDOM_POINTS = 4;
const RANDOM_CANDIDATES = 400;
const NEAR_CANDIDATES = 60;
const NEAR_STEPS = [0.02, 0.1];

/** The point to try next: a random one at first, and then the one that is expected to improve most on the best. */
export function nextPoint(space: Dimension[], tried: Tried[], random: Random): Point {
  const seen = new Set(tried.map(({ point }) => JSON.stringify(point)));
  const isNew = (point: Point) => !seen.has(JSON.stringify(point));
  let candidates: Point[] = [];
  // The caller asks for no more points than the space has.
  while (candidates.length === 0)
    candidates = Array.from({ length: RANDOM_CANDIDATES }, () => randomPoint(space, random)).filter(isNew);

  const scores = tried.flatMap(({ score }) => score ?? []);
  if (scores.length < Math.max(FEWEST_RANDOM_POINTS, space.length + 2)) return candidates[0];

  // A point that failed counts as the worst, which keeps the search away from it.
  const worst = Math.min(...scores);
  const believe = gaussianProcess(
    tried.map(({ point }) => coordinatesOf(space, point)),
    tried.map(({ score }) => score ?? worst),
  );
  const beliefAt = (point: Point) => believe(coordinatesOf(space, point));
  // Scores are noisy, so the best is the one that is believed to be, not the luckiest.
  const believed = tried.map(({ point }) => beliefAt(point).mean);
  const best = maximum(believed);
  const leader = tried[believed.indexOf(best)].point;
  for (const step of NEAR_STEPS) {
    const near = Array.from({ length: NEAR_CANDIDATES }, () => pointNear(space, leader, step, random));
    candidates.push(...near.filter(isNew));
  }
  const gains = candidates.map((point) => expectedImprovement(beliefAt(point), best));
  return candidates[gains.indexOf(maximum(gains))];
}
