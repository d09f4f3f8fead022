// The low-high filtering temporal graph network, Eq. 9-14.
// Shapes: A active nodes and E edges a step, K nodes a learner, R rows, W the memory's width.
import * as tf from '@tensorflow/tfjs';
import type { Inputs } from '../../tensor/inputs.ts';
import { dense, mlp } from '../../tensor/layers.ts';
import { segmentSum } from '../../tensor/ops.ts';
import { gruCell, lstmCell } from '../../tensor/recurrent.ts';
import type { Scope } from '../../tensor/scope.ts';
import { initialize } from './initialize.ts';
import type { Layout, Shapes, Widths } from './layout.ts';
import type { Settings } from './settings.ts';

interface Edges {
  owner: tf.Tensor;
  neighbor: tf.Tensor;
  reverse: tf.Tensor;
  weight: tf.Tensor;
}

/** Returns each row's pooled memory: R × W. */
export function localBranch(scope: Scope, settings: Settings, widths: Widths) {
  const { memoryWidth: width, ablation } = settings;
  const hasGraph = ablation !== 'app-gru';
  const nodeEmbeddings = scope.weight('nodes', [widths.nodeCount, width], initialize);
  const encodeEvents = dense(scope.child('events'), widths.event, width, { initialize });
  const aggregate = hasGraph ? aggregator(scope, settings) : null;
  const makeCell = settings.memory === 'gru' ? gruCell : lstmCell;
  const cell = makeCell(scope.child('memory'), hasGraph ? 2 * width : width, width, { initialize });
  const memoryOf = (state: tf.Tensor) =>
    cell.stateWidth === width ? state : state.slice([0, 0], [-1, width]);

  return (inputs: Inputs<Shapes>, { sequences, steps, nodesPerStep, rows }: Layout): tf.Tensor => {
    const allEvents = encodeEvents(inputs.events).add(nodeEmbeddings().gather(inputs.eventNode));
    const events = tf.unstack(allEvents.reshape([steps, nodesPerStep, width]));
    const [memoryRow, owner, neighbor, reverse, weight] = (
      ['memoryRow', 'edgeOwner', 'edgeNeighbor', 'edgeReverse', 'edgeWeight'] as const
    ).map((name) => tf.unstack(inputs[name]));

    const tableRows = sequences * widths.nodeCount + nodesPerStep;
    let table = tf.zeros([tableRows, cell.stateWidth]);
    const memories = [tf.zeros([1, width])];
    events.forEach((event, step) => {
      const before = table.gather(memoryRow[step]);
      const edges = {
        owner: owner[step],
        neighbor: neighbor[step],
        reverse: reverse[step],
        weight: weight[step],
      };
      const input = aggregate ? tf.concat([aggregate(event, memoryOf(before), edges), event], 1) : event;
      const after = cell.next(input, before); // Eq. 13, for active nodes alone: idle ones keep their memory
      table = table.add(segmentSum(after.sub(before), memoryRow[step], tableRows));
      memories.push(memoryOf(after));
    });

    const latest = tf
      .concat(memories)
      .gather(inputs.readout)
      .reshape([widths.nodeCount, rows * width]);
    return latest[settings.pooling](0).reshape([rows, width]); // Eq. 14
  };
}

/** Returns what each active node hears from itself and its neighbors: A × W. */
function aggregator(scope: Scope, settings: Settings) {
  const gate = messageGate(scope.child('gate'), settings);
  const filter =
    settings.ablation === 'app-tgn1' ? null : lowHighFilter(scope.child('filter'), settings.memoryWidth);

  return (events: tf.Tensor, memories: tf.Tensor, edges: Edges): tf.Tensor => {
    const own = events.add(memories).gather(edges.owner).mul(gate(memories, edges)); // Eq. 9-11
    const neighbor = own.gather(edges.reverse);
    const heard = filter ? filter(own, neighbor) : neighbor;
    const byOwner = (x: tf.Tensor) => segmentSum(x, edges.owner, events.shape[0]);
    return byOwner(heard.mul(edges.weight)).mul(byOwner(edges.weight).maximum(1).reciprocal());
  };
}

/** A three-layer MLP on both ends' memories: E × 1. Its first layer is applied to nodes, which are fewer than edges. */
function messageGate(scope: Scope, { memoryWidth: width, hiddenWidth: hidden }: Settings) {
  const fromOwn = dense(scope.child('own'), width, hidden, { initialize });
  const fromNeighbor = scope.weight('neighbor', [width, hidden], initialize);
  const rest = mlp(scope, [hidden, hidden, 1], { activation: 'sigmoid', initialize });
  return (memories: tf.Tensor, { owner, neighbor }: Edges) =>
    rest(fromOwn(memories).gather(owner).add(memories.matMul(fromNeighbor()).gather(neighbor)).relu());
}

/** Eq. 12, for each edge: r ⊙ (a(pᵢ + pⱼ) + (1 − a)(pᵢ − pⱼ)), which is r ⊙ (pᵢ + (2a − 1)pⱼ). */
export function lowHighFilter(scope: Scope, width: number) {
  const lowShare = pairLayer(scope.child('low'), width, 1);
  const attention = pairLayer(scope.child('attention'), width, width);
  return (own: tf.Tensor, neighbor: tf.Tensor): tf.Tensor =>
    attention(own, neighbor).mul(own.add(neighbor.mul(lowShare(own, neighbor).mul(2).sub(1))));
}

/** A sigmoid layer on [pᵢ, pⱼ]. Two products cost less than joining the halves and parting their gradients. */
function pairLayer(scope: Scope, inputs: number, outputs: number) {
  const fromNeighbor = scope.weight('neighbor', [inputs, outputs], initialize);
  const fromOwn = dense(scope.child('own'), inputs, outputs, { initialize });
  return (own: tf.Tensor, neighbor: tf.Tensor) => fromOwn(own).add(neighbor.matMul(fromNeighbor())).sigmoid();
}
