// Eq. 5-8: one learner's activity as a sequence of small graphs, one a window.
import type { DailyActivity } from '../../features/daily-activity.ts';

/**
 * The windows in which something was used. Idle windows are left out, and cost nothing.
 * Flat lists, because these are rebuilt for every learner in every epoch.
 */
export interface TemporalGraph {
  /** The day after each window's last. */
  ends: number[];
  /** Window `w` owns positions `firstNode[w]` up to `firstNode[w + 1]` of `nodes` and `dayBits`. */
  firstNode: number[];
  nodes: number[];
  /** Bit `d` is set if the node was used on its window's day `d`. */
  dayBits: number[];
  /** Each window's directed edges, self-loops included. Two nodes are joined if they were used on the same day. */
  edgeCounts: number[];
}

/** Windows are laid back from `lastDay`, so the newest is always whole. Channels from `nodeCount` on are not nodes. */
export function temporalGraph(
  { day, channel }: DailyActivity,
  nodeCount: number,
  window: number,
  lastDay: number,
): TemporalGraph {
  const graph: TemporalGraph = { ends: [], firstNode: [], nodes: [], dayBits: [], edgeCounts: [] };
  const { ends, firstNode, nodes, dayBits } = graph;
  const positions = new Array<number>(nodeCount).fill(-1);
  let [end, first] = [-(2 ** 20), 0];
  for (let entry = 0; entry < day.length && day[entry] < lastDay; entry++) {
    const node = channel[entry];
    if (node >= nodeCount) continue;
    if (day[entry] >= end) {
      end = day[entry] + 1 + ((lastDay - 1 - day[entry]) % window);
      ends.push(end);
      firstNode.push((first = nodes.length));
    }
    if (positions[node] < first) {
      positions[node] = nodes.push(node) - 1;
      dayBits.push(0);
    }
    dayBits[positions[node]] |= 1 << (day[entry] - end + window);
  }
  firstNode.push(nodes.length);

  for (let index = 0; index < ends.length; index++) {
    let edges = 0;
    for (let a = firstNode[index]; a < firstNode[index + 1]; a++) {
      edges += 1;
      for (let b = firstNode[index]; b < a; b++) if (dayBits[a] & dayBits[b]) edges += 2;
    }
    graph.edgeCounts.push(edges);
  }
  return graph;
}

/** An edge's weight: the days that its two nodes share. It counts bits in pairs, then in fours, then in bytes. */
export function sharedDays(a: number, b: number): number {
  const pairs = (a & b) - (((a & b) >> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >> 2) & 0x33333333);
  return Math.imul((fours + (fours >> 4)) & 0x0f0f0f0f, 0x01010101) >> 24;
}
