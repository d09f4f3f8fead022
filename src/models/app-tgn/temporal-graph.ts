// Eq. 5-8: one learner's activity as a sequence of small graphs, one a window.
import type { DailyActivity } from '../../features/daily-activity.ts';

/** The graph of a window in which something was used. Idle windows have none, and cost nothing. */
export interface WindowGraph {
  /** The day after its last. */
  end: number;
  nodes: number[];
  /** For each of `nodes`, bit `d` is set if it was used on the window's day `d`. */
  dayBits: number[];
  /** Directed edges, self-loops included. Two nodes are joined if they were used on the same day. */
  edgeCount: number;
  /** Its entries in the daily activity start here. */
  firstEntry: number;
}

/** Windows are laid back from `lastDay`, so the newest is always whole. Channels from `nodeCount` on are not nodes. */
export function windowGraphs(
  activity: DailyActivity,
  nodeCount: number,
  window: number,
  lastDay: number,
): WindowGraph[] {
  const graphs: WindowGraph[] = [];
  let graph: WindowGraph | undefined;
  for (let entry = 0; entry < activity.day.length && activity.day[entry] < lastDay; entry++) {
    const day = activity.day[entry];
    const node = activity.channel[entry];
    if (node >= nodeCount) continue;
    if (!graph || day >= graph.end) {
      const end = lastDay - Math.floor((lastDay - 1 - day) / window) * window;
      graphs.push((graph = { end, nodes: [], dayBits: [], edgeCount: 0, firstEntry: entry }));
    }
    let position = graph.nodes.indexOf(node);
    if (position < 0) position = graph.nodes.push(node) - 1;
    graph.dayBits[position] |= 1 << (day - graph.end + window);
  }
  for (const each of graphs) {
    for (const a of each.dayBits) for (const b of each.dayBits) if (a & b) each.edgeCount += 1;
  }
  return graphs;
}

/** An edge's weight: the days that its two nodes share. */
export function sharedDays(a: number, b: number): number {
  let days = 0;
  for (let bits = a & b; bits !== 0; bits &= bits - 1) days += 1;
  return days;
}
