import { type Course, hasTime } from '../domain/course.ts';
import { DAYS_A_WEEK, NO_DAY } from '../domain/days.ts';
import { UserError } from '../domain/errors.ts';
import type { Model } from '../domain/model.ts';
import { stageDays } from '../domain/stages.ts';
import { listOf } from '../domain/wording.ts';
import { weeklyDays } from '../learning/weeks.ts';
import { coursesAsOf } from './as-of.ts';
import type { PredictRequest } from './requests.ts';

export interface CourseDays {
  key: string;
  days: number[];
}

export interface Schedule {
  courses: CourseDays[];
  warnings: string[];
}

type Choice = Pick<PredictRequest, 'days' | 'weekly'> & Partial<Pick<PredictRequest, 'asOf' | 'plan'>>;
type Habits = Pick<Model, 'day' | 'stageCount'>;

/** The days, ascending, at which to score each course. None lies past the end of its data. */
export function scheduleOf(courses: Course[], request: Choice, model: Habits): Schedule {
  const { chosen, warnings } = choose(courses, request, model);
  const planned = chosen.map(({ course, days }) => ({
    ...course,
    days: [...new Set(days)].sort((a, b) => a - b),
  }));
  const ready = planned.filter(({ days, observedUntil }) => days.every((day) => day <= observedUntil));
  const early = planned.filter(({ days, observedUntil }) => days.some((day) => day > observedUntil));

  if (planned.length === 0)
    throw new UserError('UNSUITABLE_DATA', 'The dataset has no course to score. Import one first.');
  if (early.length > 0) {
    const ends = listOf(early.map(({ key, observedUntil }) => `${key} (day ${observedUntil})`));
    const problem = `Day ${early[0].days.at(-1)} lies past the end of the data of ${ends}.`;
    // The model's own day is only a default, so there the other courses go ahead.
    if (request.days || ready.length === 0) {
      throw new UserError(
        'UNSUITABLE_DATA',
        `${problem} Choose an earlier day or other courses, or import a newer export.`,
      );
    }
    warnings.push(`${problem} These were not scored.`);
  }
  if (model.day !== null && ready.some(({ days }) => days.some((day) => day !== model.day))) {
    warnings.push(
      `The model was trained and measured at day ${model.day} alone. One trained without a day scores any day.`,
    );
  }
  const timeless = ready.filter((course) => !hasTime(course) && course.days.some(Number.isFinite));
  if (timeless.length > 0) {
    warnings.push(
      `In ${listOf(timeless.map(({ key }) => key))} only ties can have a day. Every column of the table was read, whenever it became known.`,
    );
  }
  const betweenStages = ready.filter((course) =>
    course.days.some((day) => !stageDays(course, model.stageCount).includes(day)),
  );
  if (model.stageCount !== null && betweenStages.length > 0) {
    warnings.push(
      `The model was measured at the ends of its ${model.stageCount} stages, and other days were scored in ${listOf(betweenStages.map(({ key }) => key))}.`,
    );
  }
  return { courses: ready, warnings };
}

/** The model's stages that the course has reached, else its day, else the course's latest. */
export function defaultDays(course: Course, model: Habits): number[] {
  const reached = stageDays(course, model.stageCount).filter((day) => day <= course.observedUntil);
  return reached.length > 0 ? reached : [model.day ?? course.observedUntil];
}

/** Every seventh day before `last`, and that one. */
export function everyWeek(course: Course, last = course.observedUntil): number[] {
  return hasTime(course) ? [...weeklyDays(1, last), last] : [last];
}

/** What it takes to say how a risk has changed since last week. */
export function withWeekBefore(day: number): number[] {
  return day > DAYS_A_WEEK && day !== NO_DAY ? [day - DAYS_A_WEEK, day] : [day];
}

function choose(
  courses: Course[],
  { plan, asOf, weekly, days }: Choice,
  model: Habits,
): { chosen: { course: Course; days: number[] }[]; warnings: string[] } {
  if (asOf) {
    const { running, warnings } = coursesAsOf(courses, asOf);
    const chosen = running.map(({ course, day }) => ({
      course,
      days: weekly ? everyWeek(course, day) : [day],
    }));
    return { chosen, warnings };
  }
  const planned = plan && new Map(plan.map((each) => [each.key, each.days.map((day) => day ?? NO_DAY)]));
  const chosen = courses.flatMap((course) => {
    const own = planned
      ? planned.get(course.key)
      : weekly
        ? everyWeek(course)
        : (days ?? defaultDays(course, model));
    return own ? { course, days: own } : [];
  });
  return { chosen, warnings: [] };
}
