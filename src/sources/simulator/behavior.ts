// The planted signal: a learner's drive sets how often they study, and with their peers' it sets their grade.
// Those bound to fail fade as the term goes on, and those bound to leave fade in the weeks before they do.
import type { Enrollment, Submission } from '../../domain/course.ts';
import { SECONDS_PER_DAY } from '../../domain/event-log.ts';
import type { Random } from '../../numeric/random.ts';
import type { Row } from '../tables.ts';
import type { SimulatedCourse } from './catalog.ts';

/** What becomes of a learner by the end of the course. */
export interface Fate {
  grade: number;
  withdrawnDay: number | null;
}

export const PASS_MARK = 50;
const DISTINCTION_MARK = 80;

export function logistic(x: number): number {
  return 1 / (1 + Math.exp(-x));
}

export function mark(value: number): number {
  return Math.round(Math.max(0, Math.min(100, value)));
}

export function fateOf(
  drive: number,
  peerDrive: number,
  course: Pick<SimulatedCourse, 'end'>,
  random: Random,
): Fate {
  const leaves = random.chance(logistic(-2.2 - 1.2 * drive));
  return {
    grade: mark(60 + 14 * drive + 10 * peerDrive + 7 * random.normal()),
    withdrawnDay: leaves ? 3 + random.integer(course.end - 5) : null,
  };
}

/** What the export says of it, which for a running course is only who has left so far. */
export function standingOf(
  { grade, withdrawnDay }: Fate,
  course: SimulatedCourse,
): Omit<Enrollment, 'learner' | 'registeredDay'> {
  const hasLeft = withdrawnDay !== null && withdrawnDay < course.observedUntil;
  const standing = { outcome: null, result: null, grade: null, withdrawnDay: hasLeft ? withdrawnDay : null };
  if (course.observedUntil < course.end) return standing;
  if (hasLeft) return { ...standing, outcome: 'Withdrawn', result: 'withdrawn' };
  if (grade < PASS_MARK) return { ...standing, grade, outcome: 'Fail', result: 'failed' };
  return { ...standing, grade, outcome: grade < DISTINCTION_MARK ? 'Pass' : 'Distinction', result: 'passed' };
}

export function* eventsOf(
  drive: number,
  fate: Fate,
  course: SimulatedCourse,
  random: Random,
): Iterable<Row<'events'> & { time: number }> {
  for (let day = -3; day < course.observedUntil; day++) {
    const fading = fate.grade < PASS_MARK ? (1.5 * Math.max(0, day)) / course.end : 0;
    const leaving = fate.withdrawnDay === null ? 0 : 2 * logistic((day - fate.withdrawnDay + 10) / 5);
    if (!random.chance(logistic(-0.5 + 0.8 * drive - fading - leaving))) continue;

    let time = day * SECONDS_PER_DAY + 8 * 3600 + random.integer(10 * 3600);
    yield { resource: course.home.key, time, count: 1 };
    const material = course.weeks[Math.max(0, Math.floor(day / 7))];
    for (const resource of [...material, course.forum]) {
      if (!random.chance(logistic((resource.kind === 'quiz' ? 0.8 : 0.2) * drive - 0.3))) continue;
      time += 30 + random.integer(600);
      const seconds = resource.isVideo ? Math.round(600 * logistic(drive + random.normal())) : null;
      yield { resource: resource.key, time, count: 1 + random.integer(resource.isVideo ? 2 : 8), seconds };
    }
  }
}

export function submissionsOf(
  drive: number,
  fate: Fate,
  course: SimulatedCourse,
  random: Random,
): Submission[] {
  return course.assessments.flatMap(({ key, dueDay }) => {
    const day = dueDay - 2 + random.integer(4);
    const submits = random.chance(logistic(2.5 + drive)) && day < course.observedUntil;
    return submits
      ? { assessment: key, day, score: mark(fate.grade + 12 * random.normal()), banked: false }
      : [];
  });
}
