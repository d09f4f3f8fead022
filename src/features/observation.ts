// The cutoff.
//
// "At day D" means the instant at which day D begins. An observation holds what was known of one enrollment
// before that instant, and it is all that a network is ever given. It has no outcome, no withdrawal and no
// later event, so no architecture can use them, even by mistake. This is the only place that cuts.
//
// A network that reads a whole sequence may answer several earlier days from one observation. It must then
// answer each as it would from that day's own; test/learning/cutoff.test.js holds every architecture to that.
import { dayOfDate } from '../domain/calendar.ts';
import type {
  AttributeValue,
  Course,
  CourseRecord,
  Enrollment,
  EnrollmentRecord,
  OtherRun,
  Result,
  Stay,
  Submission,
  Tie,
} from '../domain/course.ts';
import { NO_DAY } from '../domain/days.ts';
import { dayOf, type EventLog, SECONDS_PER_DAY, sliceLog } from '../domain/event-log.ts';
import { EVERYONE } from '../domain/everyone.ts';
import { firstWhere } from '../domain/first-where.ts';
import type { Absence } from '../domain/scoring.ts';

/** What is published of a course before it starts. */
export type CourseOutline = Pick<
  CourseRecord,
  'key' | 'name' | 'end' | 'catalog' | 'kinds' | 'resources' | 'assessments'
>;

export interface Observation {
  course: CourseOutline;
  learner: string;
  day: number;
  registeredDay: number | null;
  attributes: AttributeValue[];
  log: EventLog;
  submissions: Submission[];
  ties: Tie[];
  /** The other courses that the learner had joined by the same instant. Null where they were not read. */
  elsewhere: { course: CourseOutline; log: EventLog }[] | null;
  /** What had become of the learner's other enrollments by the same instant. */
  history: Episode[];
  /** Set on a copy with made-up activity, which stands in the learner's place and which no classmate sees. */
  isWhatIf?: boolean;
  /** Everyone in the course at the same day, this learner included. It is one list for all of them. */
  classmates(): Observation[];
  /** Everyone who had been in the course by the same day, for a network that answers earlier days too. */
  roll(): Member[];
}

/** An enrollment in another course. Its days are those of the course that is observed. */
export interface Episode {
  joinedDay: number;
  /** Null while it goes on, or its result is unknown. */
  ending: { day: number; result: Result } | null;
  /** When that course ends, as published. */
  lastDay: number;
}

/** A learner, and the first and last days so far at which they were enrolled. */
export interface Member {
  observation: Observation;
  first: number;
  last: number;
}

/** An enrollment, and the days at which a prediction is wanted: ascending, and none after the observation's. */
export interface Question {
  observation: Observation;
  days: number[];
}

export interface Disclosure {
  protectedAttributes: boolean;
  /** A paper's protocol counts those who have already left. */
  protocol?: 'honest' | 'paper';
}

/** Marking takes time, and a MOOC's dropout label is about the ten days after the end. */
const RESULT_DELAY = 12;

export type Observe = (enrollment: EnrollmentRecord, day: number) => Observation;

/** Returns what cuts an enrollment of `course` at a day. */
export function observer(course: CourseRecord, { protectedAttributes, protocol }: Disclosure): Observe {
  const { key, name, end, catalog, kinds, resources, assessments } = course;
  const outline = { key, name, end, catalog, kinds, resources, assessments };
  const classes = new Map<number, Observation[]>();
  const classAt = (day: number) => {
    const present =
      classes.get(day) ??
      course.enrollments
        .filter((enrollment) => protocol === 'paper' || !absenceAt(enrollment, day))
        .map((enrollment) => observe(enrollment, day));
    classes.set(day, present);
    return present;
  };

  const rollAt = (day: number) =>
    course.enrollments.flatMap((enrollment): Member | [] => {
      const { first, last } = countedSpan(enrollment, protocol);
      if (first > day) return [];
      const lastSoFar = Math.min(day, last);
      return { observation: observe(enrollment, lastSoFar), first, last: lastSoFar };
    });

  const observe: Observe = (enrollment, day) => {
    const { log, stays, otherRuns, registeredDay } = enrollment;
    return {
      course: outline,
      learner: enrollment.learner,
      day,
      registeredDay: registeredDay !== null && registeredDay < day ? registeredDay : null,
      attributes: enrollment.attributes.filter((attribute) => protectedAttributes || !attribute.protected),
      log: logBefore(log, day),
      submissions: enrollment.submissions.filter((submission) => submission.day < day),
      ties: tiesBefore(enrollment.ties, day),
      elsewhere: stays ? staysBefore(stays, course, day) : null,
      history: otherRuns ? episodesBefore(otherRuns, course, day) : [],
      classmates: () => classAt(day),
      roll: () => rollAt(day),
    };
  };
  return observe;
}

function logBefore(log: EventLog, day: number): EventLog {
  const firstUnseen = firstWhere(log.time, (time) => time >= day * SECONDS_PER_DAY);
  return firstUnseen === log.time.length ? log : sliceLog(log, 0, firstUnseen);
}

/** Runs overlap, so each other course is cut at its own day of the same date. Without both dates, it is not seen. */
function staysBefore(stays: Stay[], own: Course, day: number): NonNullable<Observation['elsewhere']> {
  if (own.key === EVERYONE) return stays;
  return stays.flatMap(({ course, registeredDay, log }) => {
    if (course.key === own.key) return [];
    if (day === NO_DAY) return { course, log };
    const dayThere = day - daysBetween(own, course);
    // Where nobody recorded when they joined, it may have been as late as their first event.
    const joinedDay = registeredDay ?? dayOf(log.time.at(0) ?? Infinity);
    return joinedDay < dayThere ? { course, log: logBefore(log, dayThere) } : [];
  });
}

/** A withdrawal is known on its day, and any other result some time after the course has ended. */
function episodesBefore(runs: OtherRun[], own: Course, day: number): Episode[] {
  return runs.flatMap(({ registeredDay, withdrawnDay, result, ...course }) => {
    const shift = daysBetween(own, course);
    const lastDay = shift + (course.end ?? Infinity);
    const ending =
      withdrawnDay === null
        ? result && { day: lastDay + RESULT_DELAY, result }
        : { day: shift + withdrawnDay, result: 'withdrawn' as const };
    const joinedDay = registeredDay === null ? (ending?.day ?? lastDay) : shift + registeredDay;
    return joinedDay < day ? { joinedDay, lastDay, ending: ending && ending.day < day ? ending : null } : [];
  });
}

/** How much later `other` starts. NaN without both dates, so that nothing of it comes before any day. */
function daysBetween(own: Pick<Course, 'start'>, other: Pick<Course, 'start'>): number {
  return dayOfDate(own, other.start ?? '') ?? NaN;
}

/** How many courses the learner had joined. Null where the others were not read. */
export function courseCountOf({ course, elsewhere }: Observation): number | null {
  return elsewhere && elsewhere.length + Number(course.key !== EVERYONE);
}

/** An undated tie may be from any time, so it cannot be shown to come before a day. */
export function tiesBefore(ties: Tie[], day: number): Tie[] {
  return day === NO_DAY ? ties : ties.filter((tie) => tie.day !== null && tie.day < day);
}

type Presence = Pick<Enrollment, 'registeredDay' | 'withdrawnDay'>;

/** The first and last days at which a learner is known to be enrolled. */
function enrolledSpan({ registeredDay, withdrawnDay }: Presence): { first: number; last: number } {
  return { first: registeredDay === null ? -Infinity : registeredDay + 1, last: withdrawnDay ?? Infinity };
}

/** The days at which a learner is counted: under a paper's protocol, all. */
export function countedSpan(enrollment: Presence, protocol: Disclosure['protocol']) {
  return protocol === 'paper' ? { first: -Infinity, last: Infinity } : enrolledSpan(enrollment);
}

export function absenceAt(enrollment: Presence, day: number): Absence | null {
  const { first, last } = enrolledSpan(enrollment);
  return day > last ? 'LEFT' : day < first ? 'NOT_REGISTERED' : null;
}
