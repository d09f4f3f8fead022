import type { ErrorCode } from './errors.ts';
import type { Device, Epoch } from './model.ts';

export const JOB_KINDS = ['IMPORT', 'TRAIN', 'PREDICT', 'EXPERIMENT', 'FORGET', 'DELETE'] as const;
export type JobKind = (typeof JOB_KINDS)[number];

/** These need nothing but Neo4j, so any machine can run them. */
export const PORTABLE_KINDS: readonly JobKind[] = ['TRAIN', 'PREDICT', 'EXPERIMENT'];

export const JOB_STATES = ['QUEUED', 'RUNNING', 'SUCCEEDED', 'FAILED', 'CANCELLED'] as const;
export type JobState = (typeof JOB_STATES)[number];

export interface Job {
  id: string;
  kind: JobKind;
  dataset: string;
  /** What was asked for. Each kind of job has its own shape. */
  request: unknown;
  /** What it must run on. */
  device: Device;
  /** Set if it only assists another job, by doing some of its parts on another worker. */
  leader: Claim | null;
  state: JobState;
  progress: number;
  message: string | null;
  /** Rises with every claim. Only the holder of the latest may publish. */
  attempt: number;
  /** A training's epochs so far. Once it has succeeded, its model holds them. */
  history: Epoch[];
  error: string | null;
  errorCode: ErrorCode | null;
  warnings: string[];
  /** The model that it trained, or scores with. */
  model: string | null;
  /** The experiment that it carried out. */
  experiment: string | null;
  createdAt: string;
  startedAt: string | null;
  finishedAt: string | null;
}

/** One attempt's right to a job. */
export interface Claim {
  id: string;
  attempt: number;
}

export function hasEnded({ state }: Job): boolean {
  return state !== 'QUEUED' && state !== 'RUNNING';
}
