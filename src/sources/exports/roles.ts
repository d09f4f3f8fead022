// What a file may hold, and what each of its columns may be.
import type { ColumnRole } from '../../domain/dataset.ts';
import type { FileSettings } from '../mapping.ts';
import type { Column, TableFile } from '../table/columns.ts';

export const MOODLE_KINDS = ['logs', 'logstore', 'gradebook', 'participants'] as const;

export const KINDS = [
  'events',
  'roster',
  'outcomes',
  'attributes',
  'marks',
  'ties',
  'courses',
  'modules',
  'people',
  'overrides',
  ...MOODLE_KINDS,
] as const;

export type Kind = (typeof KINDS)[number];

/** Each role, as the mapping names it, and how the report classes it. */
export const REPORTED_AS = {
  learner: 'KEY',
  email: 'IDENTITY',
  name: 'IDENTITY',
  firstName: 'IDENTITY',
  lastName: 'IDENTITY',
  moodleId: 'IDENTITY',
  role: 'DETAIL',
  sameAs: 'KEY',
  course: 'COURSE',
  courseId: 'COURSE',
  title: 'DETAIL',
  start: 'DATE',
  end: 'DATE',
  passMark: 'DETAIL',
  time: 'DATE',
  day: 'DAY',
  week: 'DAY',
  activity: 'ACTIVITY',
  resource: 'DETAIL',
  count: 'ACTIVITY',
  seconds: 'ACTIVITY',
  enrolled: 'DATE',
  withdrawn: 'DATE',
  downloaded: 'DATE',
  outcome: 'OUTCOME',
  grade: 'GRADE',
  assessment: 'DETAIL',
  score: 'MARK',
  from: 'FROM',
  to: 'TO',
  layer: 'LAYER',
  weight: 'WEIGHT',
  module: 'DETAIL',
  affected: 'IDENTITY',
  actingUser: 'IDENTITY',
  context: 'DETAIL',
  contextLevel: 'DETAIL',
  description: 'ACTIVITY',
  origin: 'DETAIL',
} as const satisfies Record<string, ColumnRole>;

export type Role = keyof typeof REPORTED_AS;

export const ROLES = Object.keys(REPORTED_AS) as [Role, ...Role[]];

export const PERSON_ROLES = ['learner', 'email', 'name', 'firstName', 'lastName', 'moodleId'] as const;

export type Roles = Partial<Record<Role, Column>>;

/** A sheet, before it is understood. */
export interface Candidate extends TableFile {
  /** Its first rows below the header. */
  sample: string[][];
  settings: FileSettings;
}

export interface Layout {
  kind: Kind;
  roles: Roles;
  /** In a wide file, the columns that each hold one assessment's marks, or one activity's or day's counts. */
  spread?: (Column & { label: string })[];
  attributes?: Column[];
  /** What the file's name says of its course. */
  course?: string;
}

export type ExportFile = Candidate & Layout;

export function isMoodle({ kind }: Pick<Layout, 'kind'>): boolean {
  return MOODLE_KINDS.some((each) => each === kind);
}

/** The sampled cells of a column that hold something. */
export function valuesOf({ sample }: Candidate, column: Column | undefined): string[] {
  const cells = column ? sample.map((row) => row.at(column.position) ?? '') : [];
  return cells.filter((cell) => !/^(|-|\?|#?n\/?a|nan|null|\\N)$/i.test(cell));
}

/** True of a column with no values, too. */
export function mostly(file: Candidate, column: Column, test: (value: string) => boolean): boolean {
  const values = valuesOf(file, column);
  return values.filter(test).length * 2 >= values.length;
}

export function looksLikeNumber(text: string): boolean {
  return /^[-+−]?[\d.,\s'’]*\d([eE][-+]?\d+)?\s*%?$/.test(text);
}
