import { isDeepStrictEqual } from 'node:util';
import { type CourseRecord, type EnrollmentRecord, isFinished } from './course.ts';
import { NO_DAY } from './days.ts';
import { dayOf, type EventLog } from './event-log.ts';
import { UNKNOWN_STANDING } from './everyone.ts';

/** What an import's change to a course means for what was scored and learned before it. */
export interface Touch {
  course: string;
  /** The day of the earliest thing that changed. Scorings of later days saw it as it was, and are stale. */
  firstDay: number;
  /** Whether a model of outcomes would now learn something else from the course. */
  changesLabels: boolean;
}

/** The `firstDay` of a change that holds at every day. */
export const ALWAYS = -Infinity;

/** `merged` holds only the enrollments that are new or differ from those in `stored`. */
export function touchOf(stored: CourseRecord | null, merged: CourseRecord): Touch {
  const earlier = new Map(stored?.enrollments.map((record) => [record.learner, record]));
  const end = merged.end ?? NO_DAY;
  let firstDay = stored ? outlineChange(stored, merged) : ALWAYS;
  let changesLabels = stored !== null && mayHaveLabels(stored) && (firstDay < end || !isFinished(stored));
  for (const after of merged.enrollments) {
    const before = earlier.get(after.learner);
    const day = before ? enrollmentChange(before, after) : (after.registeredDay ?? ALWAYS);
    firstDay = Math.min(firstDay, day);
    if (!isLabeled(after)) continue;
    changesLabels ||=
      day < end ||
      (['outcome', 'result', 'grade'] as const).some((field) => before?.[field] !== after[field]);
  }
  return { course: merged.key, firstDay, changesLabels: changesLabels && isFinished(merged) };
}

/** The learners whose registration, withdrawal or result changes, and from which day. Their other courses read those. */
export function standingChanges(stored: CourseRecord | null, merged: CourseRecord) {
  const earlier = new Map(stored?.enrollments.map((record) => [record.learner, record]));
  return merged.enrollments.flatMap((after) => {
    const before = earlier.get(after.learner) ?? UNKNOWN_STANDING;
    const days = (['registeredDay', 'withdrawnDay'] as const).flatMap((field) =>
      before[field] === after[field] ? [] : [before[field] ?? NO_DAY, after[field] ?? NO_DAY],
    );
    const day = Math.min(before.result === after.result ? NO_DAY : (merged.end ?? NO_DAY), ...days);
    return day === NO_DAY ? [] : { course: merged.key, learner: after.learner, day };
  });
}

/** The learners of whose enrollment anything changes, and from which day. Some networks read that in their other courses. */
export function enrollmentChanges(stored: CourseRecord | null, merged: CourseRecord) {
  const earlier = new Map(stored?.enrollments.map((record) => [record.learner, record]));
  return merged.enrollments.flatMap((after) => {
    const before = earlier.get(after.learner);
    const day = before ? enrollmentChange(before, after) : (after.registeredDay ?? ALWAYS);
    return day === NO_DAY ? [] : { course: merged.key, learner: after.learner, day };
  });
}

function isLabeled({ outcome, grade }: EnrollmentRecord): boolean {
  return outcome !== null || grade !== null;
}

/** Only the enrollments that the import names are at hand. */
function mayHaveLabels({ enrollments }: CourseRecord): boolean {
  return enrollments.length === 0 || enrollments.some(isLabeled);
}

function outlineChange(before: CourseRecord, after: CourseRecord): number {
  const kept = after.assessments.slice(0, before.assessments.length);
  if (
    before.start !== after.start ||
    before.end !== after.end ||
    !isDeepStrictEqual(before.assessments, kept)
  )
    return ALWAYS;
  return earliest(after.assessments.slice(kept.length).map(({ dueDay }) => dueDay ?? NO_DAY));
}

function enrollmentChange(before: EnrollmentRecord, after: EnrollmentRecord): number {
  if (!isDeepStrictEqual(before.attributes, after.attributes)) return ALWAYS;
  const moved = (field: 'registeredDay' | 'withdrawnDay', unknown: number) =>
    before[field] === after[field] ? NO_DAY : Math.min(before[field] ?? unknown, after[field] ?? unknown);
  return Math.min(
    moved('registeredDay', ALWAYS),
    moved('withdrawnDay', NO_DAY),
    logChange(before.log, after.log),
    datedChange(before.submissions, after.submissions),
    datedChange(before.ties, after.ties),
  );
}

/** Both are in order of time. */
function logChange(before: EventLog, after: EventLog): number {
  const columns = Object.keys(after) as (keyof EventLog)[];
  const differs = (event: number) =>
    columns.some((column) => before[column].at(event) !== after[column].at(event));
  for (let event = 0; event < Math.max(before.time.length, after.time.length); event++) {
    if (!differs(event)) continue;
    const time = Math.min(before.time.at(event) ?? NO_DAY, after.time.at(event) ?? NO_DAY);
    return dayOf(time);
  }
  return NO_DAY;
}

function datedChange(before: { day: number | null }[], after: { day: number | null }[]): number {
  const textOf = (item: object) => JSON.stringify(item, Object.keys(item).sort());
  const onlyIn = (items: typeof before, others: typeof before) => {
    const known = new Set(others.map(textOf));
    return items.filter((item) => !known.has(textOf(item)));
  };
  return earliest([...onlyIn(after, before), ...onlyIn(before, after)].map(({ day }) => day ?? ALWAYS));
}

function earliest(days: number[]): number {
  return days.reduce((least, day) => Math.min(least, day), NO_DAY);
}
