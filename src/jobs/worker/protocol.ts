import type { ErrorCode } from '../../domain/errors.ts';
import type { Neo4jConnection } from '../../runtime/settings.ts';
import type { TASKS } from './tasks.ts';

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type TaskResult<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;

/** The password travels here, where no other process can read it. */
export interface ToWorker {
  task: TaskName;
  input: unknown;
  connection: Neo4jConnection | null;
}

export type FromWorker =
  | { type: 'progress'; fraction: number; message: string }
  | { type: 'result'; value: unknown }
  | { type: 'error'; code: ErrorCode | null; message: string; stack?: string };
