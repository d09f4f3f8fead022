// What a worker can be asked to do. Each task loads its own code, so an import never loads TensorFlow.
import type { Job, JobKind } from '../../domain/job.ts';
import { type Matrix, rowCount, rowOf } from '../../domain/matrix.ts';
import type { Device } from '../../domain/model.ts';
import type { Progress } from '../../domain/progress.ts';
import type { ProjectionMethod } from '../../domain/projection.ts';
import type { Database } from '../../store/database.ts';
import type { ExportRequest } from '../exports/request.ts';
import type { Handler } from '../handlers/handler.ts';
import type * as Inspections from '../handlers/inspect.ts';
import type { DryRunRequest } from '../uploads/dry-run.ts';

export interface TaskContext {
  openDatabase(): Promise<Database>;
  progress: Progress;
}

const HANDLERS: Record<JobKind, () => Promise<{ handle: Handler }>> = {
  IMPORT: () => import('../handlers/import.ts'),
  TRAIN: () => import('../handlers/train.ts'),
  PREDICT: () => import('../handlers/predict.ts'),
  EXPERIMENT: () => import('../handlers/experiment.ts'),
  FORGET: () => import('../handlers/forget.ts'),
  DELETE: () => import('../handlers/delete.ts'),
};

function inspection<Name extends keyof typeof Inspections>(name: Name) {
  type Inspect = (typeof Inspections)[Name];
  return async (request: Parameters<Inspect>[1], context: TaskContext) => {
    const inspect = (await import('../handlers/inspect.ts'))[name];
    return (await inspect(await context.openDatabase(), request as never)) as Awaited<ReturnType<Inspect>>;
  };
}

let openedExport: AsyncGenerator<Uint8Array, undefined> | undefined;

export const TASKS = {
  async job(job: Job, context: TaskContext) {
    const { handle } = await HANDLERS[job.kind]();
    await handle(await context.openDatabase(), job, context.progress);
  },

  embed: inspection('embed'),
  embedCatalog: inspection('embedCatalog'),
  explain: inspection('explainEnrollment'),
  attention: inspection('attention'),
  shap: inspection('shap'),
  reasons: inspection('reasons'),

  /** Begins this worker's one export. */
  async openExport(request: ExportRequest, context: TaskContext) {
    const { exportBytes } = await import('../exports/bytes.ts');
    openedExport = exportBytes(await context.openDatabase(), request);
  },

  /** Its next bytes, and null after the last. Nothing is read ahead, so a slow client slows the work. */
  async readExport(_: null) {
    if (!openedExport) throw new Error('No export is open.');
    return (await openedExport.next()).value ?? null;
  },

  async dryRun(request: DryRunRequest, context: TaskContext) {
    const { dryRunUpload } = await import('../uploads/dry-run.ts');
    return dryRunUpload(await context.openDatabase(), request);
  },

  async project({ rows, method, seed }: { rows: Matrix; method: ProjectionMethod; seed: number }) {
    const { project } = await import('../../analytics/projection.ts');
    return project(
      Array.from({ length: rowCount(rows) }, (_, row) => rowOf(rows, row)),
      method,
      seed,
    );
  },

  async checkDevice(device: Device, context: TaskContext) {
    const { checkDevice } = await import('../handlers/check-device.ts');
    return checkDevice(device, context.progress);
  },
};
