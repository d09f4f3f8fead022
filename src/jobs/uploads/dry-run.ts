import { stringify } from 'csv-stringify/sync';
import type { ImportReport } from '../../domain/dataset.ts';
import type { ErrorCode } from '../../domain/errors.ts';
import { CSV_CASTS } from '../../domain/spreadsheet-text.ts';
import type { CourseSummary } from '../../sources/summary.ts';
import type { Database } from '../../store/database.ts';
import { Forgotten } from '../../store/forgotten.ts';
import { openStoredDataset } from '../../store/stored-dataset.ts';
import { trialRead } from '../trial-read.ts';
import { readingUpload, type UploadRequest } from './reading.ts';

export interface DryRunRequest {
  dataset: string;
  request: UploadRequest;
  /** The caller makes it and removes it, since the worker may be killed. */
  scratch: string;
}

export interface DryRun {
  report: ImportReport;
  courses: CourseSummary[];
  draftMapping: string | null;
  draftOverrides: string | null;
  error: string | null;
  errorCode: ErrorCode | null;
}

export function dryRunUpload(
  database: Database,
  { dataset, request, scratch }: DryRunRequest,
): Promise<DryRun> {
  return readingUpload(request, scratch, async (read, withoutPaths) => {
    const known = {
      stored: await openStoredDataset(database, dataset),
      forgotten: await Forgotten.open(database, dataset),
    };
    const { report, courses, drafts, refusal } = await trialRead(read, known, scratch, () => undefined);
    return withoutPaths({
      report,
      courses,
      draftMapping: drafts.mapping ?? null,
      draftOverrides: drafts.overrides ? stringify(drafts.overrides, { cast: CSV_CASTS }) : null,
      error: refusal?.message ?? null,
      errorCode: refusal?.code ?? null,
    });
  });
}
