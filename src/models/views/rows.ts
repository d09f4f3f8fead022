import type { Feed } from '../../tensor/inputs.ts';
import { type Feature, learnerNode, type Viewer, type ViewNode } from './viewer.ts';

const ROWS_A_SHARD = 128;

interface Row {
  /** In the order of the features. */
  parts: ArrayLike<number>[];
  /** The course or subject whose learned vector the network adds. */
  group?: ViewNode;
}

/** For a network that reads each learner alone. `read` takes one of a shard's `rows` from the very feed that scoring would run. */
export function rowViewer(features: Feature[], read: (feed: Feed, row: number, rows: number) => Row): Viewer {
  const values = new Float32Array(features.length);
  return {
    features,
    async draw(observations, canvas, network, session) {
      const questions = observations.map((observation) => ({ observation, days: [observation.day] }));
      const plan = await network.plan(questions, ROWS_A_SHARD, { session });
      for (const { feed, answers } of plan.shards(questions)) {
        answers.question.forEach((question, row) => {
          const { parts, group } = read(feed, row, plan.rows);
          parts.reduce((at: number, part) => (values.set(part, at), at + part.length), 0);
          const node = canvas.node(learnerNode(observations[question]), values);
          if (group) canvas.edge(canvas.sharedNode(group), node, `THIS_${group.type.toUpperCase()}`);
        });
      }
    },
  };
}

/** One row of an input that has `rows` of them. */
export function fedRow(input: Feed[string], row: number, rows: number): ArrayLike<number> {
  const width = input.length / rows;
  return input.subarray(row * width, (row + 1) * width);
}
