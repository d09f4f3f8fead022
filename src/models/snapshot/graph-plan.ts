import type * as tf from '@tensorflow/tfjs';
import type { Matrix } from '../../domain/matrix.ts';
import type { Question } from '../../features/observation.ts';
import { type Extent, type Neighborhood, NeighborhoodFinder } from '../../numeric/neighborhoods.ts';
import { nodeCountOf, regionOrder } from '../../numeric/graph.ts';
import { maximum, sum } from '../../numeric/statistics.ts';
import { emptyFeed, type Feed, floats, indices, type Inputs } from '../../tensor/inputs.ts';
import type { Outputs, Plan, Purpose, Shard } from '../architecture.ts';
import type { LearnerGraph } from './learner-graph.ts';

/** Unsampled, a few hundred learners reach most of a graph within two hops, so inference takes many at once. */
const INFERRED_AT_ONCE = 50_000;
const TRIAL_SHARDS = 6;
const MOST_KEPT_SHARDS = 4;
/** Room for a training shard that is larger than those tried. What still does not fit is left out of that step. */
const SLACK = 1.03;

export type GraphShapes = ReturnType<typeof graphShapes>;
export type GraphForward = (profiles: tf.Tensor, inputs: Inputs<GraphShapes>, extent: Extent) => Outputs;

export function graphShapes({ nodes, edges }: Extent, { edgeInputs, nodeInputs }: LearnerGraph) {
  const [nodeCount, edgeCount] = [nodes[nodes.length - 1], sum(edges)];
  return {
    nodes: indices(nodeCount),
    loops: floats(nodeCount, 1),
    nodeInputs: floats(nodeCount, nodeInputs?.width ?? 0),
    ends: indices(edgeCount, 2),
    weights: floats(edgeCount),
    edgeInputs: floats(edgeCount, edgeInputs?.width ?? 0),
  };
}

/** Answers each question from the neighborhood of its node, which training samples and inference takes whole. */
export async function graphPlan(
  learners: LearnerGraph,
  { layers, fanout }: { layers: number; fanout: number },
  forward: GraphForward,
  [questions, shardSize, purpose]: [Question[], number, Purpose],
): Promise<Plan<GraphShapes>> {
  const { session, random, shardsAStep = 1 } = purpose;
  const profiles = await session.hold(learners.profiles);
  const finder = new NeighborhoodFinder(learners.graph, layers);
  const rows = Math.min(questions.length, random ? shardSize : INFERRED_AT_ONCE);
  const fanouts = Array.from(
    { length: layers },
    (_, hop) => Math.ceil(fanout / 2 ** hop) || nodeCountOf(learners.graph),
  );
  // Where nothing is sampled and one pass takes all, every pass can have the same shards.
  const stepSize = random ? rows * shardsAStep : questions.length;
  const isRepeated = !random || (fanout === 0 && stepSize >= questions.length);
  const order = regionOrder(learners.graph);
  const places = new Int32Array(order.length);
  order.forEach((node, place) => (places[node] = place));

  /** A step's learners are shared out by region, so that its shards have few neighbors in common. */
  const batchesOf = (asked: Question[]) => {
    const questionAt = new Int32Array(order.length);
    const placed = new Int32Array(asked.length).map((_, question) => {
      const node = nodeOf(learners, asked[question]);
      questionAt[node] = question;
      return places[node];
    });
    for (const step of slices(placed, stepSize)) step.sort();
    return {
      batches: slices(
        placed.map((place) => order[place]),
        rows,
      ),
      questionAt,
    };
  };

  const tried = batchesOf(questions).batches.slice(0, isRepeated ? Infinity : TRIAL_SHARDS);
  const extents = tried.map((batch) => finder.around(batch, random && { fanouts, random }).extent);
  const extent = enclosing(extents, isRepeated ? 1 : SLACK, nodeCountOf(learners.graph));
  const feeds: Feed<GraphShapes>[] = [];
  return {
    shapes: graphShapes(extent, learners),
    rows,
    *shards(asked, stream) {
      const { batches, questionAt } = batchesOf(asked);
      for (const [index, batch] of batches.entries()) {
        const feed =
          feeds.at(index) ??
          graphFeed(learners, finder.around(batch, stream && { fanouts, random: stream }, extent), extent);
        if (isRepeated && batches.length <= MOST_KEPT_SHARDS) feeds[index] = feed;
        const answers: Shard['answers'] = { question: [], day: [] };
        for (const node of batch) {
          answers.question.push(questionAt[node]);
          answers.day.push(asked[questionAt[node]].days[0]);
        }
        yield { feed, answers };
      }
    },
    forward: (inputs) => forward(profiles().gather(inputs.nodes), inputs, extent),
  };
}

/** Views of consecutive runs. */
function slices(values: Int32Array, size: number): Int32Array[] {
  return Array.from({ length: Math.ceil(values.length / size) }, (_, slice) =>
    values.subarray(slice * size, (slice + 1) * size),
  );
}

export function nodeOf({ nodes }: LearnerGraph, { observation }: Pick<Question, 'observation'>): number {
  const node = nodes.get(observation);
  if (node === undefined) throw new Error('A learner was asked about who is not in the graph.');
  return node;
}

/** No hop is empty, since TensorFlow's sparse product needs an entry. */
export function enclosing(extents: Extent[], slack: number, nodeCount: number): Extent {
  const largest = (part: keyof Extent) =>
    extents[0][part].map((_, hop) => maximum(extents.map((extent) => extent[part][hop])));
  return {
    nodes: largest('nodes').map((count, hop) =>
      hop === 0 ? count : Math.min(nodeCount, Math.ceil(slack * count)),
    ),
    edges: largest('edges').map((count) => Math.max(1, Math.ceil(slack * count))),
  };
}

/** Padding edges join the first node to itself, and weigh nothing. */
export function graphFeed(learners: LearnerGraph, found: Neighborhood, extent: Extent): Feed<GraphShapes> {
  const feed = emptyFeed(graphShapes(extent, learners));
  feed.nodes.set(found.nodes);
  feed.loops.set(found.loops);
  if (learners.nodeInputs) copyRows(learners.nodeInputs, found.nodes, feed.nodeInputs, 0);
  let [from, to] = [0, 0];
  found.extent.edges.forEach((count, hop) => {
    feed.ends.set(found.ends.subarray(2 * from, 2 * (from + count)), 2 * to);
    feed.weights.set(found.weights.subarray(from, from + count), to);
    if (learners.edgeInputs)
      copyRows(learners.edgeInputs, found.edges.subarray(from, from + count), feed.edgeInputs, to);
    from += count;
    to += extent.edges[hop];
  });
  return feed;
}

function copyRows({ width, values }: Matrix, rows: Int32Array, into: Float32Array, firstRow: number): void {
  for (let index = 0, at = firstRow * width; index < rows.length; index++) {
    for (let from = rows[index] * width, end = from + width; from < end; from++) into[at++] = values[from];
  }
}
