// A network's inputs as nodes, features and edges. A viewer takes them from the code that feeds the network, so the
// two cannot differ, and it is given only observations, so it has nothing from past the cutoff.
import type { AttributeColumn } from '../../features/attributes.ts';
import type { Observation } from '../../features/observation.ts';
import type { Session } from '../../tensor/session.ts';
import type { Network } from '../architecture.ts';

export interface Feature {
  name: string;
  /** The attribute that it comes from, if any. */
  attribute?: string;
}

export interface ViewNode {
  type: 'learner' | 'activity' | 'course' | 'subject' | 'resource' | 'attribute' | 'token';
  /** Whose it is, in which course, and as of which day. */
  learner?: string;
  course?: string;
  day?: number;
  /** What it is, unless it is a learner. */
  key?: string;
  attribute?: string;
  /** A training learner whom the model keeps, as they then stood. */
  isStored?: boolean;
}

/** Null for a node that the caller may not see. */
export type NodeNumber = number | null;

export interface Canvas {
  /** `features` are those from the viewer's feature `first` on. */
  node(node: ViewNode, features?: ArrayLike<number>, first?: number): NodeNumber;
  /** A node without features that many reach. It is drawn the first time. */
  sharedNode(node: ViewNode): NodeNumber;
  /** `target` hears from `source`. */
  edge(source: NodeNumber, target: NodeNumber, relation: string, weight?: number): void;
}

export interface Viewer {
  features: Feature[];
  /** Is called for one course after another, with those of its learners whom the network can read, all at one day. */
  draw(observations: Observation[], canvas: Canvas, network: Network, session: Session): Promise<void> | void;
}

export function learnerNode({ learner, course, day }: Observation): ViewNode {
  return { type: 'learner', learner, course: course.key, day };
}

export function named(names: string[]): Feature[] {
  return names.map((name) => ({ name }));
}

export function attributeFeatures(columns: AttributeColumn[]): Feature[] {
  return columns.map((column) => {
    const ending = 'value' in column ? `=${column.value}` : 'missing' in column ? ' is missing' : '';
    return { name: column.name + ending, attribute: column.name };
  });
}
