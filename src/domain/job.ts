import type { ErrorCode } from './errors.ts';

export const JOB_KINDS = ['IMPORT', 'TRAIN', 'PREDICT', 'EXPERIMENT', 'FORGET', 'DELETE'] as const;
export type JobKind = (typeof JOB_KINDS)[number];

export const JOB_STATES = ['QUEUED', 'RUNNING', 'SUCCEEDED', 'FAILED', 'CANCELLED'] as const;
export type JobState = (typeof JOB_STATES)[number];

export interface Job {
  id: string;
  kind: JobKind;
  dataset: string;
  /** What was asked for. Each kind of job has its own shape. */
  request: unknown;
  state: JobState;
  progress: number;
  message: string | null;
  /** Rises with every claim. Only the holder of the latest may publish. */
  attempt: number;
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
export type Claim = Pick<Job, 'id' | 'attempt'>;

export function hasEnded({ state }: Job): boolean {
  return state !== 'QUEUED' && state !== 'RUNNING';
}
