import { sum } from '../numeric/statistics.ts';

export const LEFT = 'Left';

/** Where each learner stands at a stage: a class, from 0 for the best, or one past the last for having left. */
export type Places = Map<string, number>;

export interface ClassShare {
  label: string;
  learners: number;
  share: number;
}

export interface TransitionCell {
  from: string;
  to: string;
  learners: number;
  share: number;
}

export type Direction = 'FELL' | 'ROSE' | 'STAYED';

/** The names of all places. Nobody who is scored has left, so a class that is itself called Left is told apart. */
export function placeNames(classes: string[]): string[] {
  return [...classes.map((name) => (name === LEFT ? `${name} (predicted)` : name)), LEFT];
}

export function sharesOf(places: Places, classes: string[]): ClassShare[] {
  const names = placeNames(classes);
  const counts = names.map(() => 0);
  for (const place of places.values()) counts[place] += 1;
  return names.map((label, place) => ({
    label,
    learners: counts[place],
    share: counts[place] / Math.max(1, places.size),
  }));
}

/** Of those who have a place at both stages. Each row's shares sum to 1, and a row that nobody starts in is left out. */
export function transitionCells(before: Places, after: Places, classes: string[]): TransitionCell[] {
  const names = placeNames(classes);
  const counts = names.map(() => names.map(() => 0));
  for (const [learner, from] of before) {
    const to = after.get(learner);
    if (to !== undefined) counts[from][to] += 1;
  }
  return counts.flatMap((row, from) => {
    const total = sum(row);
    return total === 0
      ? []
      : row.map((learners, to) => ({ from: names[from], to: names[to], learners, share: learners / total }));
  });
}

/** To leave is to fall. Those who had left already go nowhere. */
export function whoMoved(
  before: Places,
  after: Places,
  classCount: number,
  direction: Direction,
): Set<string> {
  const sign = { FELL: 1, ROSE: -1, STAYED: 0 }[direction];
  const moved = [...before].filter(
    ([learner, from]) => from < classCount && Math.sign((after.get(learner) ?? NaN) - from) === sign,
  );
  return new Set(moved.map(([learner]) => learner));
}
