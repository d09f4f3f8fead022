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
  ends: tf.Tensor;
  owner: tf.Tensor;
  pairs: tf.Tensor;
  share: tf.Tensor;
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
    const [memoryRow, ends, owner, pairs, share] = (
      ['memoryRow', 'edgeEnds', 'edgeOwner', 'edgePairs', 'edgeShare'] as const
    ).map((name) => tf.unstack(inputs[name]));

    const tableRows = sequences * widths.nodeCount + nodesPerStep;
    let table = tf.zeros([tableRows, cell.stateWidth]);
    const memories = [tf.zeros([widths.nodeCount, width])];
    events.forEach((event, step) => {
      const before = table.gather(memoryRow[step]);
      const edges = { ends: ends[step], owner: owner[step], pairs: pairs[step], share: share[step] };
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
function aggregator(scope: Scope, { memoryWidth: width, hiddenWidth: hidden, ablation }: Settings) {
  const gate = mlp(scope.child('gate'), [2 * width, hidden, hidden, 1], {
    activation: 'sigmoid',
    initialize,
  });
  const filter = ablation === 'app-tgn1' ? neighborMessage : lowHighFilter(scope.child('filter'), width);
  const sideBySide = (x: tf.Tensor, pairs: tf.Tensor) => x.gather(pairs).reshape([-1, 2 * width]);

  return (events: tf.Tensor, memories: tf.Tensor, edges: Edges): tf.Tensor => {
    const messages = events
      .add(memories)
      .gather(edges.owner)
      .mul(gate(sideBySide(memories, edges.ends))); // Eq. 9-11
    const filtered = filter(sideBySide(messages, edges.pairs));
    return segmentSum(filtered.mul(edges.share), edges.owner, events.shape[0]);
  };
}

/**
 * Eq. 12, from [pᵢ, pⱼ] as E × 2W to E × W: r ⊙ (a(pᵢ + pⱼ) + (1 − a)(pᵢ − pⱼ)), which is r ⊙ (pᵢ + (2a − 1)pⱼ).
 */
export function lowHighFilter(scope: Scope, width: number) {
  const lowShare = dense(scope.child('low'), 2 * width, 1, { activation: 'sigmoid', initialize });
  const attention = dense(scope.child('attention'), 2 * width, width, { activation: 'sigmoid', initialize });
  return (messages: tf.Tensor): tf.Tensor => {
    const [own, neighbor] = tf.split(messages, 2, 1);
    return attention(messages).mul(own.add(neighbor.mul(lowShare(messages).mul(2).sub(1))));
  };
}

function neighborMessage(messages: tf.Tensor): tf.Tensor {
  return tf.split(messages, 2, 1)[1];
}
