import type { Progress } from '../domain/progress.ts';
import type { InputFile } from './input-files.ts';
import type { Stage } from './stage.ts';

/** One format. It fills the shared tables, and the import does the rest. */
export interface Source {
  /** What its files are, for a message. */
  description: string;
  recognizes(files: InputFile[]): boolean;
  read(files: InputFile[], stage: Stage, progress: Progress): Promise<void>;
}
