import type { Progress } from '../domain/progress.ts';
import type { StoredDataset } from '../domain/stored-dataset.ts';
import type { Drafts } from './exports/drafts.ts';
import type { InputFile } from './input-files.ts';
import type { Mapping } from './mapping.ts';
import type { Stage } from './stage.ts';
import type { ColumnOptions } from './table/options.ts';

export interface ReadContext {
  options: ColumnOptions;
  /** What the dataset holds already. */
  stored: StoredDataset;
  mapping: Mapping;
  /** For hashing keys that identify a person. */
  secret: string;
  /** Given only in a dry run. */
  drafts?: Drafts;
}

/** One format. It fills the shared tables, and the import does the rest. */
export interface Source {
  /** What its files are, for a message. */
  description: string;
  /** Whether the user says what its columns are. */
  takesColumnOptions: boolean;
  /** Whether a mapping can describe its files. */
  takesMapping?: boolean;
  recognizes(files: InputFile[], context: ReadContext): boolean | Promise<boolean>;
  read(files: InputFile[], stage: Stage, progress: Progress, context: ReadContext): Promise<void>;
}
