import { NO_DAY } from '../../domain/days.ts';
import { rowOf } from '../../domain/matrix.ts';
import type { ProfileColumns } from '../../features/profile.ts';
import { forEachEdge, nodeCountOf, normalizedWeights } from '../../numeric/graph.ts';
import type { GraphParts } from '../snapshot/graph-network.ts';
import type { LearnerGraph } from '../snapshot/learner-graph.ts';
import { profileFeatures } from './profiles.ts';
import { learnerNode, type NodeNumber, type Viewer } from './viewer.ts';

/** Stored learners come first in every course's graph, and are drawn once. */
export function learnerGraphViewer(
  columns: ProfileColumns,
  graphOf: GraphParts['graphOf'],
  relations: string[],
): Viewer {
  const stored: NodeNumber[] = [];
  return {
    features: profileFeatures(columns),
    async draw(observations, canvas, _, session) {
      const learners = await graphOf(observations, session, false);
      const asked = new Map([...learners.nodes].map(([observation, node]) => [node, observation]));
      const [numbers, firstNew] = [[...stored], stored.length];
      for (let node = firstNew; node < nodeCountOf(learners.graph); node++) {
        const [days, observation] = [learners.storedDays ?? [], asked.get(node)];
        const isStored = node < days.length;
        const member =
          observation && !isStored
            ? learnerNode(observation)
            : {
                ...learners.enrollmentAt(node),
                day: isStored ? (days[node] ?? NO_DAY) : observations[0].day,
              };
        numbers.push(canvas.node({ ...member, type: 'learner' }, rowOf(learners.profiles, node)));
        if (isStored) stored.push(numbers[node]);
      }
      drawEdges(learners, relations, (source, target, ...rest) => {
        if (target >= firstNew) canvas.edge(numbers[source], numbers[target], ...rest);
      });
    },
  };
}

/** A baseline weighs the edges and loops of each view in its own way, as multiples of the normalized weights. */
function drawEdges(
  { graph, edgeInputs, nodeInputs }: LearnerGraph,
  relations: string[],
  draw: (source: number, target: number, relation: string, weight: number) => void,
): void {
  if (!edgeInputs || !nodeInputs) {
    forEachEdge(graph, (node, source, edge) => draw(source, node, relations[0], graph.weights[edge]));
    return;
  }
  const { edges } = normalizedWeights(graph);
  relations.forEach((relation, view) => {
    forEachEdge(graph, (node, source, edge) => {
      const weight = edges[edge] * edgeInputs.values[edge * relations.length + view];
      if (weight > 0) draw(source, node, relation, weight);
    });
    for (let node = 0; node < nodeCountOf(graph); node++) {
      const loop = nodeInputs.values[node * relations.length + view];
      if (loop > 0) draw(node, node, relation, loop);
    }
  });
}
