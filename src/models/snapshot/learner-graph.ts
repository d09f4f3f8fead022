import type { GraphMember } from '../../domain/explanation.ts';
import type { Matrix } from '../../domain/matrix.ts';
import type { Observation } from '../../features/observation.ts';
import type { Graph } from '../../numeric/graph.ts';

/** Learners as the nodes of a graph. */
export interface LearnerGraph {
  graph: Graph;
  /** A row for each node. */
  profiles: Matrix;
  /** A row for each edge, and for each node, where a network weighs them in its own way. */
  edgeInputs?: Matrix;
  nodeInputs?: Matrix;
  /** The node of each observation that the graph was made for. */
  nodes: Map<Observation, number>;
  enrollmentAt(node: number): GraphMember;
  /** The day of each stored learner, where the model keeps any. They are the first nodes. */
  storedDays?: (number | null)[];
}
