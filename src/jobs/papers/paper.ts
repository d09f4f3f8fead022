// A paper's experiments as recipes, beside the figures that it published.
import type { Metric } from '../../domain/experiment.ts';
import type { ColumnOptions } from '../../sources/table/options.ts';
import type { ExperimentInput } from '../experiment-request.ts';

/** What recipes are fitted to. */
export interface DataFacts {
  /** The names of the files that were imported last. */
  files: string[];
  courses: string[];
  attributes: string[];
  tieLayers: string[];
  /** The usual length of a course. Null for data without time. */
  days: number | null;
}

export type Figures = Partial<Record<Metric, number>>;

export interface Recipe {
  /** What --only picks it by. */
  name: string;
  title: string;
  /** A `day` of null means that it takes none, even if the user names one. */
  input: Omit<ExperimentInput, 'dataset' | 'title' | 'architecture'>;
  /** By the variant's name. */
  published?: Record<string, Figures>;
  /** What to know of the published figures, or of ours beside them. */
  notes?: string[];
}

export interface Paper {
  architecture: string;
  /** The kind of data that it takes. */
  needs: string;
  /** Which data its figures are from, and what they lean on. */
  provenance: string;
  /** The public data that stands for the paper's. A list of its experiments assumes it, unless a dataset is named. */
  usualData: DataFacts;
  /** How to read files that it knows by name. */
  columnsOf?(files: string[]): ColumnOptions;
  /** None if the data is of another kind. */
  recipes(facts: DataFacts): Recipe[];
}

export const NO_FACTS: DataFacts = { files: [], courses: [], attributes: [], tieLayers: [], days: null };

export function networks(...architectures: string[]): { architecture: string }[] {
  return architectures.map((architecture) => ({ architecture }));
}

/** A variant for each object of settings. */
export function changes(...all: Record<string, unknown>[]): { settings: Record<string, unknown> }[] {
  return all.map((settings) => ({ settings }));
}

/** The end of the week that lies halfway through a course. */
export function middleDay(days: number): number {
  return 7 * Math.max(1, Math.round(days / 14));
}

export function hasOuladRuns({ courses }: DataFacts): boolean {
  return courses.includes('FFF-2013B') && courses.includes('FFF-2013J');
}
