import type * as tf from '@tensorflow/tfjs';
import type { Observation } from '../../features/observation.ts';
import type { ProfileColumns } from '../../features/profile.ts';
import type { Adjacency } from '../../tensor/graph-convolution.ts';
import type { Inputs } from '../../tensor/inputs.ts';
import { dense } from '../../tensor/layers.ts';
import type { Scope } from '../../tensor/scope.ts';
import type { Session } from '../../tensor/session.ts';
import type { Network } from '../architecture.ts';
import { learnerGraphViewer } from '../views/learner-graph.ts';
import { type GraphForward, graphPlan, type GraphShapes } from './graph-plan.ts';
import type { LearnerGraph } from './learner-graph.ts';
import { maskable } from './masking.ts';
import { readingProfiles } from './reading.ts';

/** All that one network of profiles on a graph does not share with the others. */
export interface GraphParts {
  graphOf: (
    observations: Observation[],
    session: Session,
    isTraining: boolean,
  ) => LearnerGraph | Promise<LearnerGraph>;
  /** A neighborhood's nodes × columns, to its targets × `width`. */
  embed: (profiles: tf.Tensor, edges: Inputs<GraphShapes> & Adjacency) => tf.Tensor;
  /** What an export calls its edges, or those of each view. */
  relations?: string[];
}

/** Adds the classifier, the L2 penalty, batches of sampled neighborhoods, and explanations. */
export function graphNetwork(
  scope: Scope,
  columns: ProfileColumns,
  settings: { layers: number; width: number; l2: number; fanout: number },
  classCount: number,
  { graphOf, embed, relations = ['SIMILAR_TO'] }: GraphParts,
): Network {
  const classify = dense(scope.child('classifier'), settings.width, classCount);
  const forward: GraphForward = (profiles, inputs, extent) => {
    const embeddings = embed(profiles, { ...inputs, extent });
    return {
      logits: classify(embeddings),
      embeddings,
      penalties: { l2: scope.squaredNorm().mul(settings.l2) },
    };
  };

  return {
    scope,
    ...readingProfiles(columns),
    viewer: () => learnerGraphViewer(columns, graphOf, relations),
    async plan(...request) {
      const [questions, , { session, random }] = request;
      const observations = questions.map(({ observation }) => observation);
      return graphPlan(
        await graphOf(observations, session, random !== undefined),
        settings,
        forward,
        request,
      );
    },
    explanationOf: async (observation, session) =>
      maskable(await graphOf([observation], session, false), observation, {
        columns,
        layers: settings.layers,
        forward,
      }),
  };
}
