import type { ImportReport } from '../domain/dataset.ts';
import { UserError } from '../domain/errors.ts';
import type { Progress } from '../domain/progress.ts';
import type { Drafts } from './exports/drafts.ts';
import { readInto, type ReadRequest } from './read.ts';
import type { ReadContext } from './source.ts';
import { Stage } from './stage.ts';
import { type CourseSummary, summarizeCourses } from './summary.ts';
import { validate } from './validation.ts';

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
  known: Pick<ReadContext, 'stored' | 'secret'>,
  folder: string,
  progress: Progress,
): Promise<TrialRead> {
  const drafts: Drafts = {};
  return Stage.with(folder, async (stage) => {
    const report: ImportReport = { format: '', files: stage.files, warnings: stage.warnings };
    try {
      report.format = await readInto(stage, request, { ...known, drafts }, progress);
      await validate(stage);
      return { report, courses: await summarizeCourses(stage), drafts, refusal: null };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return { report, courses: [], drafts, refusal: error };
    }
  });
}
