import type { ImportReport } from '../domain/dataset.ts';
import { UserError } from '../domain/errors.ts';
import type { Progress } from '../domain/progress.ts';
import type { StoredDataset } from '../domain/stored-dataset.ts';
import { keySecret } from '../runtime/home.ts';
import type { Drafts } from '../sources/exports/drafts.ts';
import { readInto, type ReadRequest } from '../sources/read.ts';
import { Stage } from '../sources/stage.ts';
import { type CourseSummary, summarizeCourses } from '../sources/summary.ts';
import { validate } from '../sources/validation.ts';
import type { Forgotten } from '../store/forgotten.ts';
import { leaveOutForgotten } from './handlers/staged-people.ts';

export interface KnownDataset {
  stored: StoredDataset;
  forgotten?: Forgotten;
}

/** What was understood, as far as the reading got. */
export interface TrialRead {
  report: ImportReport;
  courses: CourseSummary[];
  drafts: Drafts;
  /** Why an import would stop. */
  refusal: UserError | null;
}

/** Reads and checks files as an import would, and stores nothing. The caller removes `folder`. */
export function trialRead(
  request: ReadRequest,
  { stored, forgotten }: KnownDataset,
  folder: string,
  progress: Progress,
): Promise<TrialRead> {
  const drafts: Drafts = {};
  return Stage.with(folder, async (stage) => {
    const report: ImportReport = { format: '', files: stage.files, warnings: stage.warnings };
    try {
      report.format = await readInto(stage, request, { stored, secret: await keySecret(), drafts }, progress);
      if (forgotten) await leaveOutForgotten(stage, forgotten);
      await validate(stage);
      return { report, courses: await summarizeCourses(stage), drafts, refusal: null };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return { report, courses: [], drafts, refusal: error };
    }
  });
}
