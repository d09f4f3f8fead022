import type { EncodedProperties } from './values.ts';

/** Nodes are numbered from 0 in the order that they come, and all come before the first link. */
export type Element =
  | [kind: 'node', labels: string[], properties: EncodedProperties]
  | [kind: 'link', type: string, from: number, to: number, properties: EncodedProperties];

/**
 * Nearly all of a graph. Only the jobs that a pause holds back change these nodes and the links between them, and no answer
 * reaches them but through a node of another label.
 */
export const BULK_LABELS = [
  ...['Learner', 'Course', 'Resource', 'Video', 'Assessment', 'Attribute', 'Concept', 'School'],
  ...['Scoring', 'Embeddings', 'Discarded'],
];

/** These describe one database or one attempt at a job, and mean nothing in another. */
export const LOCAL_LABELS = ['Migration', 'Lock', 'Counter', 'Part', 'Checkpoint'];
