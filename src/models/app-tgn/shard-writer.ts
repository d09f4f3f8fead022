import type { DailyActivity } from '../../features/daily-activity.ts';
import { type Scale, standardize } from '../../numeric/statistics.ts';
import { emptyFeed, type Feed } from '../../tensor/inputs.ts';
import type { Shard } from '../architecture.ts';
import { type Layout, type Shapes, shapesOf, type Widths } from './layout.ts';
import { sharedDays, type WindowGraph } from './temporal-graph.ts';

/** One pass over an enrollment, answering days that lie a whole number of windows apart. */
export interface Sequence {
  question: number;
  days: number[];
  activity: DailyActivity;
  graphs: WindowGraph[];
  attributes: number[];
}

/** 0 for a node used the day before, rising toward 1, which is also the value for one never used. */
function staleness(idleDays: number): number {
  return 1 - 1 / Math.sqrt(1 + (idleDays - 1) / 4);
}

/** Fills one shard with as many sequences as fit. */
export class ShardWriter {
  readonly shard: Shard<Shapes>;
  private readonly feed: Feed<Shapes>;
  private readonly nodesUsed: Int32Array;
  private readonly edgesUsed: Int32Array;
  private sequenceCount = 0;

  constructor(
    private readonly layout: Layout,
    private readonly widths: Widths,
    private readonly window: number,
    private readonly clickScales: Scale[],
  ) {
    this.feed = emptyFeed(shapesOf(layout, widths));
    this.shard = { feed: this.feed, answers: { question: [], day: [] } };
    this.nodesUsed = new Int32Array(layout.steps);
    this.edgesUsed = new Int32Array(layout.steps);
    // Each padding node writes to a spare row of its own. In a shared one their updates would add up and diverge.
    const { memoryRow } = this.feed;
    const firstSpareRow = layout.sequences * widths.nodeCount;
    for (let slot = 0; slot < memoryRow.length; slot++)
      memoryRow[slot] = firstSpareRow + (slot % layout.nodesPerStep);
  }

  get isEmpty(): boolean {
    return this.sequenceCount === 0;
  }

  /** False, with nothing written, if there is no room for it. */
  tryAdd(sequence: Sequence): boolean {
    const steps = this.chooseSteps(sequence);
    if (!steps) return false;

    const { activity, graphs } = sequence;
    const { nodeCount } = this.widths;
    const memories = Array.from({ length: nodeCount }, (_, node) => node);
    const lastUse = new Array<number>(nodeCount + 1).fill(-Infinity);
    const clicks = new Array<number>(nodeCount + 1).fill(0);
    let [entry, next] = [0, 0];
    const advanceTo = (day: number) => {
      for (; entry < activity.day.length && activity.day[entry] < day; entry++) {
        lastUse[activity.channel[entry]] = activity.day[entry];
        clicks[activity.channel[entry]] += activity.count[entry];
      }
    };
    for (const day of sequence.days) {
      for (; next < graphs.length && graphs[next].end <= day; next++) {
        advanceTo(graphs[next].end - this.window);
        this.writeEdges(graphs[next], steps[next]);
        this.writeNodes(graphs[next], steps[next], activity, lastUse, memories);
      }
      advanceTo(day);
      this.writeRow(sequence, day, memories, lastUse, clicks);
    }
    this.sequenceCount += 1;
    return true;
  }

  /** The emptiest steps, one for each window and in order. */
  private chooseSteps({ graphs, days }: Sequence): Int32Array | null {
    const { layout, nodesUsed, edgesUsed } = this;
    if (this.sequenceCount === layout.sequences) return null;
    if (this.shard.answers.day.length + days.length > layout.rows) return null;
    const steps = edgesUsed
      .map((edges, step) => edges * layout.steps + step)
      .sort()
      .subarray(0, graphs.length)
      .map((key) => key % layout.steps)
      .sort();
    const fits = graphs.every(
      ({ nodes, edgeCount }, index) =>
        nodesUsed[steps[index]] + nodes.length <= layout.nodesPerStep &&
        edgesUsed[steps[index]] + edgeCount <= layout.edgesPerStep,
    );
    return fits ? steps : null;
  }

  private writeEdges({ dayBits }: WindowGraph, step: number): void {
    const { edgeEnds, edgeOwner, edgePairs, edgeShare } = this.feed;
    const firstNode = this.nodesUsed[step];
    const firstEdge = step * this.layout.edgesPerStep;
    const totals = dayBits.map((own) => dayBits.reduce((total, other) => total + sharedDays(own, other), 0));
    const write = (own: number, neighbor: number, days: number, toReverse: number) => {
      const edge = this.edgesUsed[step]++;
      const slot = firstEdge + edge;
      edgeOwner[slot] = edgeEnds[2 * slot] = firstNode + own;
      edgeEnds[2 * slot + 1] = firstNode + neighbor;
      edgePairs[2 * slot] = edge;
      edgePairs[2 * slot + 1] = edge + toReverse;
      edgeShare[slot] = days / totals[own];
    };
    for (let a = 0; a < dayBits.length; a++) {
      for (let b = a; b < dayBits.length; b++) {
        const days = sharedDays(dayBits[a], dayBits[b]);
        if (days === 0) continue;
        write(a, b, days, a === b ? 0 : 1);
        if (a !== b) write(b, a, days, -1);
      }
    }
  }

  private writeNodes(
    graph: WindowGraph,
    step: number,
    activity: DailyActivity,
    lastUse: number[],
    memories: number[],
  ) {
    const { events, eventNode, memoryRow } = this.feed;
    const { nodeCount, event: width } = this.widths;
    const firstSlot = step * this.layout.nodesPerStep + this.nodesUsed[step];
    const start = graph.end - this.window;
    graph.nodes.forEach((node, position) => {
      const slot = firstSlot + position;
      eventNode[slot] = node;
      memoryRow[slot] = this.sequenceCount * nodeCount + node;
      events[slot * width + this.window] = staleness(start - lastUse[node]);
      memories[node] = nodeCount + slot;
    });
    for (
      let entry = graph.firstEntry;
      entry < activity.day.length && activity.day[entry] < graph.end;
      entry++
    ) {
      const position = graph.nodes.indexOf(activity.channel[entry]);
      if (position < 0) continue;
      events[(firstSlot + position) * width + activity.day[entry] - start] = Math.log1p(
        activity.count[entry],
      );
    }
    this.nodesUsed[step] += graph.nodes.length;
  }

  private writeRow(sequence: Sequence, day: number, memories: number[], lastUse: number[], clicks: number[]) {
    const { readout, learner, clock } = this.feed;
    const { answers } = this.shard;
    const row = answers.day.push(day) - 1;
    answers.question.push(sequence.question);

    for (let node = 0; node < memories.length; node++)
      readout[node * this.layout.rows + row] = memories[node];
    let [learnerAt, clockAt] = [row * this.widths.learner, row * this.widths.clock];
    for (const value of sequence.attributes) learner[learnerAt++] = value;
    for (let channel = 0; channel < clicks.length; channel++) {
      learner[learnerAt++] = standardize(Math.log1p(clicks[channel]), this.clickScales[channel]);
      clock[clockAt++] = staleness(day - lastUse[channel]);
    }
    clock[clockAt] = Math.asinh(day / 100);
  }
}
