// Which counts to withhold, so that no small one can be read or worked out from the others.
//
// Counts that add up to each other are flows in a network: what enters a node leaves it. A withheld count stays unknown
// only if flow can be pushed around a cycle of withheld counts through it, since every total then still holds.
import { groupBy } from '../domain/group-by.ts';

/** Fewer learners than this could be told apart. */
export const FEWEST_SHOWN = 5;

export interface Flow {
  from: string;
  to: string;
  count: number;
  /** Whether it must stay unknown, though it is not small. */
  isSecret?: boolean;
}

interface Step {
  flow: number;
  from: string;
  to: string;
  change: 1 | -1;
}

export function isSmall(count: number): boolean {
  return count > 0 && count < FEWEST_SHOWN;
}

/**
 * The positions of the small and the secret flows, and of enough others that each small one might as well be
 * `FEWEST_SHOWN`, and each secret one that much larger. Null if no others will do.
 */
export function flowsToWithhold(flows: Flow[]): Set<number> | null {
  const guarded = [...flows.keys()].filter((flow) => isSmall(flows[flow].count) || flows[flow].isSecret);
  const withheld = new Set(guarded);
  const steps = groupBy(
    flows.flatMap(({ from, to }, flow): Step[] => [
      { flow, from, to, change: 1 },
      { flow, from: to, to: from, change: -1 },
    ]),
    ({ from }) => from,
  );
  for (const raised of guarded) {
    const counts = flows.map(({ count }) => count);
    const costOf = ({ flow, change }: Step) =>
      flow === raised || counts[flow] + change < 0
        ? Infinity
        : withheld.has(flow)
          ? 0
          : 1 + flows[flow].count;
    const goal = FEWEST_SHOWN + (isSmall(counts[raised]) ? 0 : counts[raised]);
    for (; counts[raised] < goal; counts[raised]++) {
      const wayBack = cheapestPath(steps, flows[raised].to, flows[raised].from, costOf);
      if (!wayBack) return null;
      for (const { flow, change } of wayBack) {
        counts[flow] += change;
        withheld.add(flow);
      }
    }
  }
  return withheld;
}

/** The same for counts whose sum is known. */
export function countsToWithhold(counts: number[]): Set<number> {
  return (
    flowsToWithhold(counts.map((count) => ({ from: 'all', to: 'parts', count }))) ?? new Set(counts.keys())
  );
}

function cheapestPath(
  steps: Map<string, Step[]>,
  start: string,
  goal: string,
  costOf: (step: Step) => number,
): Step[] | null {
  const best = new Map([[start, { cost: 0, path: [] as Step[] }]]);
  const improved = new Set([start]);
  for (const node of improved) {
    improved.delete(node);
    const here = best.get(node) ?? { cost: Infinity, path: [] };
    for (const step of steps.get(node) ?? []) {
      const cost = here.cost + costOf(step);
      if (cost >= (best.get(step.to)?.cost ?? Infinity)) continue;
      best.set(step.to, { cost, path: [...here.path, step] });
      improved.add(step.to);
    }
  }
  return best.get(goal)?.path ?? null;
}
