// The cutoff.
//
// "At day D" means the instant at which day D begins. An observation holds what was known of one enrollment
// before that instant, and it is all that a network is ever given. It has no outcome, no withdrawal and no
// later event, so no architecture can use them, even by mistake. This is the only place that cuts.
//
// A network that reads a whole sequence may answer several earlier days from one observation. It must then
// answer each as it would from that day's own; test/learning/cutoff.test.js holds every architecture to that.
import type {
  AttributeValue,
  CourseRecord,
  Enrollment,
  EnrollmentRecord,
  Submission,
  Tie,
} from '../domain/course.ts';
import { type EventLog, SECONDS_PER_DAY, sliceLog } from '../domain/event-log.ts';
import type { Absence } from '../domain/scoring.ts';

/** What is published of a course before it starts. */
export type CourseOutline = Pick<CourseRecord, 'key' | 'kinds' | 'resources' | 'assessments'>;

export interface Observation {
  course: CourseOutline;
  learner: string;
  day: number;
  attributes: AttributeValue[];
  log: EventLog;
  submissions: Submission[];
  ties: Tie[];
}

/** An enrollment, and the days at which a prediction is wanted: ascending, and none after the observation's. */
export interface Question {
  observation: Observation;
  days: number[];
}

export interface Disclosure {
  protectedAttributes: boolean;
}

/** Returns what cuts an enrollment of `course` at a day. */
export function observer(course: CourseRecord, { protectedAttributes }: Disclosure) {
  const { key, kinds, resources, assessments } = course;
  const outline = { key, kinds, resources, assessments };
  return (enrollment: EnrollmentRecord, day: number): Observation => {
    const { log } = enrollment;
    const firstUnseen = log.time.findIndex((time) => time >= day * SECONDS_PER_DAY);
    return {
      course: outline,
      learner: enrollment.learner,
      day,
      attributes: enrollment.attributes.filter((attribute) => protectedAttributes || !attribute.protected),
      log: firstUnseen < 0 ? log : sliceLog(log, 0, firstUnseen),
      submissions: enrollment.submissions.filter((submission) => submission.day < day),
      // An undated tie may be from any time, so it cannot be shown to come before the cutoff.
      ties: enrollment.ties.filter((tie) => tie.day !== null && tie.day < day),
    };
  };
}

/** The first and last days at which a learner is known to be enrolled. */
export function enrolledSpan({ registeredDay, withdrawnDay }: Enrollment): { first: number; last: number } {
  return { first: registeredDay === null ? -Infinity : registeredDay + 1, last: withdrawnDay ?? Infinity };
}

export function absenceAt(enrollment: Enrollment, day: number): Absence | null {
  const { first, last } = enrolledSpan(enrollment);
  return day > last ? 'LEFT' : day < first ? 'NOT_REGISTERED' : null;
}
