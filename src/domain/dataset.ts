import type { Target } from './model.ts';

export interface Counts {
  learners: number;
  courses: number;
  enrollments: number;
  resources: number;
  videos: number;
  concepts: number;
  schools: number;
  assessments: number;
  submissions: number;
  ties: number;
  events: number;
}

export interface SkippedRows {
  reason: string;
  rows: number;
  /** The first few, counted from the row after the header, or line numbers in a file without one. */
  firstRows: number[];
}

export type ColumnRole =
  | 'KEY'
  | 'COURSE'
  | 'OUTCOME'
  | 'GRADE'
  | 'NUMBER'
  | 'CATEGORY'
  | 'FROM'
  | 'TO'
  | 'LAYER'
  | 'WEIGHT'
  | 'DAY'
  | 'IDENTITY'
  | 'DATE'
  | 'ACTIVITY'
  | 'MARK'
  | 'DETAIL'
  | 'LEFT_OUT';

/** What a column was taken for. */
export interface ColumnReport {
  name: string;
  role: ColumnRole;
  protected: boolean;
  /** Why it was left out, or what else the user should know of it. */
  note: string | null;
}

export interface FileReport {
  name: string;
  /** What it was taken to hold, such as `events` or `gradebook`. Absent in a format that has no choice. */
  kind?: string;
  rows: number;
  skipped: SkippedRows[];
  /** What else the user should know of rows that were kept. */
  notes?: string[];
  /** Absent in a format whose columns are fixed. */
  columns?: ColumnReport[];
}

export interface ImportReport {
  format: string;
  files: FileReport[];
  /** What the user should know of the import as a whole, such as a gap since the last one. */
  warnings: string[];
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
  /** The id of the model that answers for each target, and for each attribute. Oldest first. */
  currentModels: { target: Target; attribute: string | null; model: string }[];
}

/** Without a target, the model that answers when a question names none. */
export function currentModelOf(
  dataset: Dataset,
  target = dataset.primaryTarget,
  attribute: string | null = null,
): string | null {
  const answers = (current: Dataset['currentModels'][number]) =>
    current.target === target && (attribute === null || current.attribute === attribute);
  return dataset.currentModels.find(answers)?.model ?? null;
}
