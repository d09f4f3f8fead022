import type { Course, CourseRecord } from './course.ts';

/** What holds for every value of one attribute. */
export interface AttributeKind {
  name: string;
  isNumber: boolean;
  protected: boolean;
}

export interface StoredAttribute extends AttributeKind {
  /** Empty for a number. */
  categories: string[];
}

/** What a source may ask of the dataset that it adds to. */
export interface StoredDataset {
  courses: Course[];
  /** What earlier imports said of its columns. */
  columnOptions: unknown;
  /** What earlier imports worked out for later ones. Only the source that wrote it can read it. */
  memory(): Promise<string[]>;
  rosters(): Promise<{ course: string; learners: string[] }[]>;
  attributes(): Promise<StoredAttribute[]>;
  /** Each id by which a course lists a resource: its aliases, else its key. */
  resourceIds(): Promise<{ course: string; key: string; ids: string[] }[]>;
  outcomes(): Promise<string[]>;
  read(course: string): Promise<CourseRecord | null>;
}

export const NOTHING_STORED: StoredDataset = {
  courses: [],
  columnOptions: {},
  memory: () => Promise.resolve([]),
  rosters: () => Promise.resolve([]),
  attributes: () => Promise.resolve([]),
  resourceIds: () => Promise.resolve([]),
  outcomes: () => Promise.resolve([]),
  read: () => Promise.resolve(null),
};
