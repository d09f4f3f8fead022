import { NO_DAY } from './days.ts';
import type { EventLog } from './event-log.ts';

/** One run of a course. Days count from its start and may be negative. */
export interface Course {
  key: string;
  name: string | null;
  /** An ISO date. */
  start: string | null;
  /** The day on which the course ends. */
  end: number | null;
  /** The day after its export stops. What lies beyond is unknown, not silence. `NO_DAY` for a table. */
  observedUntil: number;
  /** False for a course that is known only from its enrollments. */
  catalogued: boolean;
}

/** What a catalog says of a course. Each list is sorted. */
export interface Catalog {
  about: string | null;
  prerequisites: string | null;
  fields: string[];
  /** Keys. */
  schools: string[];
  /** Keys. */
  concepts: string[];
}

export const EMPTY_CATALOG: Catalog = {
  about: null,
  prerequisites: null,
  fields: [],
  schools: [],
  concepts: [],
};

export interface Concept {
  key: string;
  name: string | null;
  field: string | null;
}

export interface School {
  key: string;
  name: string | null;
}

export interface Resource {
  key: string;
  kind: string;
  name: string | null;
  isVideo: boolean;
  /** In seconds. */
  duration: number | null;
  /** False when it is known only because someone's event names it. */
  listed: boolean;
}

/** The ids by which a course lists a resource, where they are not its key. */
export interface ResourceAliases {
  course: string;
  resource: string;
  aliases: string[];
}

export interface Assessment {
  key: string;
  kind: string | null;
  dueDay: number | null;
  weight: number | null;
}

export interface AttributeValue {
  name: string;
  value: string;
  /** The value as a number, or a band's lower bound. Null for a category. */
  number: number | null;
  /** A protected attribute is a model's input only on request. */
  protected: boolean;
}

export interface Submission {
  assessment: string;
  day: number;
  score: number | null;
  /** Carried over from an earlier attempt at the course. */
  banked: boolean;
  /** Where statements gave it: each of that day, from the earliest. The last gives `score`. */
  attempts?: Attempt[];
}

/** `statement` is an id as in a log. */
export type Attempt = [time: number, statement: number, score: number];

/** An interaction with another learner of the same course. */
export interface Tie {
  to: string;
  layer: string;
  day: number | null;
  weight: number;
  /** Where statements gave it: their ids as in a log, in order. Each weighs 1. */
  statements?: number[];
}

/** What a source's own name for an outcome amounts to. */
export type Result = 'passed' | 'failed' | 'withdrawn';

export interface Enrollment {
  /** The learner's key. */
  learner: string;
  /** In the source's own words. Null while unknown, even beside a withdrawal day. */
  outcome: string | null;
  result: Result | null;
  grade: number | null;
  registeredDay: number | null;
  withdrawnDay: number | null;
}

export interface EnrollmentRecord extends Enrollment {
  log: EventLog;
  attributes: AttributeValue[];
  submissions: Submission[];
  ties: Tie[];
  /** What an import takes back of the stored enrollment. It is never stored itself. */
  retraction?: Retraction;
  /** All of the learner's enrollments, from the earliest course. Read only for a model that needs them. */
  stays?: Stay[];
  /** How the learner's other enrollments went. Read only for a model that needs them. */
  otherRuns?: OtherRun[];
}

export interface Retraction {
  /** The ids of those that were voided. */
  statements: number[];
  /** What the import says anew, also where it says nothing. An ending is the withdrawal, the outcome and the grade. */
  facts: ('registration' | 'ending')[];
}

/** Its days are those of its own course. */
export type OtherRun = Pick<Course, 'start' | 'end'> &
  Pick<Enrollment, 'registeredDay' | 'withdrawnDay' | 'result'>;

/** An enrollment as it is seen from another of the same learner. */
export interface Stay extends Pick<EnrollmentRecord, 'registeredDay' | 'log'> {
  course: CourseHead;
}

export type CourseHead = Omit<CourseRecord, 'enrollments'>;

/** Everything known of one course. Logs refer to `kinds` and `resources` by position. */
export interface CourseRecord extends Course {
  catalog: Catalog;
  kinds: string[];
  resources: Resource[];
  assessments: Assessment[];
  enrollments: EnrollmentRecord[];
}

export interface Learner {
  key: string;
  name: string | null;
  /** Of someone who was first imported without it, and so has another key. */
  studentNumber?: string | null;
}

export interface LearnerRecord extends Learner {
  /** The learner's own, which hold in every enrollment that has no other value of that name. */
  attributes: AttributeValue[];
}

export function hasTime({ observedUntil }: Pick<Course, 'observedUntil'>): boolean {
  return observedUntil !== NO_DAY;
}

/** Whether no more of its data is to come. */
export function isFinished(course: Course): boolean {
  return course.observedUntil >= (course.end ?? NO_DAY);
}

/** Whether the learner is known to have stayed to the end. */
export function hasCompleted({ result }: Enrollment): boolean {
  return result === 'passed' || result === 'failed';
}

/** Orders keys the same way on every machine, whatever its locale. */
export function compareKeys(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
