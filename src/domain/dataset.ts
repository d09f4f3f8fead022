import type { Target } from './model.ts';

export interface Counts {
  learners: number;
  courses: number;
  enrollments: number;
  resources: number;
  assessments: number;
  submissions: number;
  ties: number;
  events: number;
}

export interface SkippedRows {
  reason: string;
  rows: number;
  /** The first few, counted from the row after the header. */
  firstRows: number[];
}

export interface FileReport {
  name: string;
  rows: number;
  skipped: SkippedRows[];
}

export interface ImportReport {
  format: string;
  files: FileReport[];
}

export interface Dataset {
  name: string;
  simulated: boolean;
  /** An import is changing it, or stopped halfway. */
  updating: boolean;
  /** Rises whenever an import changes something. */
  revision: number;
  counts: Counts;
  lastImport: ImportReport;
  primaryTarget: Target | null;
  /** The id of the model that answers for each target. */
  currentModels: { target: Target; model: string }[];
}

/** Without a target, the model that answers when a question names none. */
export function currentModelOf(dataset: Dataset, wanted = dataset.primaryTarget): string | null {
  return dataset.currentModels.find(({ target }) => target === wanted)?.model ?? null;
}
