// RA-HGN: the relation-aware heterogeneous graph network. docs/ra-hgn.md says how its open points are settled.
import * as tf from '@tensorflow/tfjs';
import { inBatches } from '../../domain/batches.ts';
import { type Neighbor, RELATIONS } from '../../domain/explanation.ts';
import { rowOf } from '../../domain/matrix.ts';
import { plainName } from '../../domain/wording.ts';
import type { Observation, Question } from '../../features/observation.ts';
import { activityReader, attributeNamesOf, encodeProfiles } from '../../features/profile.ts';
import { Scope } from '../../tensor/scope.ts';
import type { Session } from '../../tensor/session.ts';
import type { Network, Plan, Purpose, Shard } from '../architecture.ts';
import { heterogeneousViewer } from '../views/heterogeneous.ts';
import { declareForward, type Forward } from './forward.ts';
import { type Neighbors, NodeTable } from './nodes.ts';
import type { Preparation } from './preparation.ts';
import { LEARNER_LINKS, Schema } from './relations.ts';
import type { Settings } from './settings.ts';
import { fitsIn, roomFor, type Sampling, shapesOf, Subgraph } from './subgraph.ts';

export { prepare } from './preparation.ts';

/** Learners share their courses, so the more are inferred at once, the less each costs. */
const INFERRED_AT_ONCE = 2048;
const INFERENCE: Sampling = { fanouts: [200, 32] };
const TRIAL_SHARDS = 8;
/** A training shard that is larger than those tried, and than this allows, is split. */
const SLACK = 1.03;

export function build(preparation: Preparation, settings: Settings, classCount: number): Network {
  const [scope, schema, table] = [
    new Scope(),
    new Schema(preparation.links),
    new NodeTable(preparation, settings),
  ];
  const relations = RELATIONS.filter((relation) => schema.links.includes(LEARNER_LINKS[relation]));
  const columns = { attributes: [], measures: preparation.measures, scaledWithinClass: [] };
  const canReadActivity = activityReader(columns.measures);
  const featureWidth = relations.length + columns.measures.length;
  const widths = { tokens: table.tokenCount, features: featureWidth, classes: classCount };
  const forward = declareForward(scope, schema, widths, settings);

  /** A softmax forgets how many neighbors there were, so a learner starts with their counts. */
  const featuresOf = (observations: Observation[], learners: Neighbors[]) => {
    const features = new Float32Array(learners.length * featureWidth);
    const measures = columns.measures.length > 0 ? encodeProfiles(observations, columns) : null;
    learners.forEach((neighbors, row) => {
      relations.forEach((relation, column) => {
        features[row * featureWidth + column] = Math.log1p(neighbors[relation].length) / 2;
      });
      if (measures) features.set(rowOf(measures, row), row * featureWidth + relations.length);
    });
    return features;
  };

  const plan = (questions: Question[], shardSize: number, { random }: Purpose): Plan => {
    const batchSize = random ? shardSize : INFERRED_AT_ONCE;
    const usual: Sampling = random
      ? { fanouts: [settings.fanout, Math.ceil(settings.fanout / 2)], random }
      : INFERENCE;
    const neighborsOf = ({ observation }: Question) => table.neighborsOf(observation);
    const tried = random ? questions.slice(0, TRIAL_SHARDS * batchSize) : questions;
    const sizes = Array.from(
      inBatches(tried, batchSize),
      (batch) => new Subgraph(schema, batch.map(neighborsOf), usual).size,
    );
    const room = roomFor(sizes, random ? SLACK : 1);

    function* shardsOf(asked: Question[], batch: number[], sampling: Sampling): Iterable<Shard> {
      const learners = batch.map((question) => neighborsOf(asked[question]));
      const subgraph = new Subgraph(schema, learners, sampling);
      if (fitsIn(subgraph.size, room)) {
        const features = featuresOf(
          batch.map((question) => asked[question].observation),
          learners,
        );
        const answers = { question: batch, day: batch.map((question) => asked[question].days[0]) };
        yield { feed: subgraph.feed(room, features, featureWidth), answers };
      } else if (batch.length > 1) {
        for (const half of inBatches(batch, Math.ceil(batch.length / 2)))
          yield* shardsOf(asked, half, sampling);
      } else {
        // Only in training: inference has made room for every learner.
        yield* shardsOf(asked, batch, {
          ...sampling,
          fanouts: [sampling.fanouts[0] >> 1, sampling.fanouts[1] >> 1],
        });
      }
    }
    return {
      shapes: shapesOf(schema, room, featureWidth),
      rows: room.rows.learner,
      *shards(asked, stream) {
        for (const batch of inBatches(asked.keys(), batchSize))
          yield* shardsOf(asked, batch, { ...usual, random: stream });
      },
      forward: (inputs) => forward(inputs, room),
    };
  };

  /** Runs the network for one learner, and fetches what `pick` takes from it. */
  const inspect = async <Name extends string>(
    session: Session,
    subgraph: Subgraph,
    features: Float32Array,
    pick: (outputs: ReturnType<Forward>) => Record<Name, tf.Tensor>,
  ) => {
    const room = roomFor([subgraph.size], 1);
    const run = session.compile(shapesOf(schema, room, featureWidth), (inputs) =>
      pick(forward(inputs, room)),
    );
    return run(subgraph.feed(room, features, featureWidth));
  };

  return {
    scope,
    plan,
    viewer: () =>
      heterogeneousViewer(preparation, { schema, table, relations, featuresOf, sampling: INFERENCE }),
    readableDays({ observation, days }) {
      if (columns.measures.length > 0) return canReadActivity(observation) ? days : [];
      const neighbors = table.neighborsOf(observation);
      const isKnown = relations.some((relation) => neighbors[relation].some((node) => node.isKnown));
      return isKnown ? days : [];
    },
    whyUnreadable: 'the model knows none of their courses, resources, attributes or kinds of activity',
    missingInputs(observations) {
      const plain = [...attributeNamesOf(observations)].map(plainName);
      return preparation.attributes.filter((name) => !plain.includes(plainName(name)));
    },

    async attentionOf(observation, session) {
      const neighbors = table.neighborsOf(observation);
      const subgraph = new Subgraph(schema, [neighbors], INFERENCE);
      const { shares } = await inspect(
        session,
        subgraph,
        featuresOf([observation], [neighbors]),
        ({ attention }) => ({
          shares: tf.concat(attention, 1).mean(1),
        }),
      );
      const heard = relations.flatMap((relation) => {
        const link = LEARNER_LINKS[relation];
        const nodes = subgraph.nodes[link.from as keyof Subgraph['nodes']];
        return Array.from(subgraph.edges.get(link)?.senders ?? [], (row) => ({ relation, node: nodes[row] }));
      });
      return heard.map(({ relation, node }, edge): Neighbor => {
        const attribute =
          relation === 'ATTRIBUTE' ? observation.attributes[neighbors.ATTRIBUTE.indexOf(node)] : null;
        return {
          relation,
          key: attribute?.name ?? node.key,
          value: attribute?.value ?? null,
          share: shares[edge],
        };
      });
    },

    async catalogEmbeddingsOf(course, session) {
      const { node, resources } = table.ofCourse(course);
      const visitor = { THIS_COURSE: [node], COURSE: [node], RESOURCE: resources, ATTRIBUTE: [] };
      const subgraph = new Subgraph(schema, [visitor], { fanouts: [Infinity, INFERENCE.fanouts[1]] });
      const groups = (['course', 'resource'] as const).filter((group) => schema.groups.includes(group));
      const fetched = await inspect(session, subgraph, new Float32Array(featureWidth), ({ states }) =>
        Object.fromEntries(groups.map((group) => [group, states[group] as tf.Tensor])),
      );
      const vectorsOf = (group: (typeof groups)[number]) =>
        subgraph.nodes[group].map(({ key }, row, { length }): [string, number[]] => {
          const values = fetched[group];
          return [key, [...rowOf({ values, width: values.length / (length + 1) }, row)]];
        });
      return { course: vectorsOf('course').at(0)?.[1] ?? null, resources: new Map(vectorsOf('resource')) };
    },
  };
}
