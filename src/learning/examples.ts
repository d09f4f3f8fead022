import { type CourseRecord, type EnrollmentRecord, hasTime } from '../domain/course.ts';
import { NO_DAY } from '../domain/days.ts';
import { UserError } from '../domain/errors.ts';
import type { Labeling } from '../domain/model.ts';
import { stageDays } from '../domain/stages.ts';
import { commandLineName, countOf, formatCount, listOf } from '../domain/wording.ts';
import { countedSpan, courseCountOf, observer } from '../features/observation.ts';
import type { Span } from '../models/architecture.ts';
import { sum } from '../numeric/statistics.ts';
import { isSilent, judgedDays } from './inactivity.ts';
import type { Settings } from './settings.ts';
import { FEWEST_IN_A_CLASS, labeler } from './targets.ts';
import { hasActivity, sortCourses } from './usable-courses.ts';

/** A labelled enrollment. For `INACTIVITY`, whose label changes, an enrollment at one day. */
export interface Example extends Span {
  label: number;
  /** The day of each stage of its course, if there are stages. */
  stageDays: number[];
  /** The same enrollment at one day of its span. */
  at(day: number): Example;
}

export interface Timing {
  /** Null to learn every day of a course, or each stage. */
  day: number | null;
  stageCount: number | null;
}

export interface Task extends Labeling, Timing {
  settings: Settings;
}

const FEWEST_EXAMPLES = 30;

/** Every enrollment that `task` can learn from. */
export function gatherExamples(
  courses: CourseRecord[],
  task: Task,
): { examples: Example[]; leftOut: string[] } {
  const { usable, leftOut } = sortCourses(courses, task);
  const enrollmentCount = sum(usable.map(({ enrollments }) => enrollments.length));
  const { minCourses } = task.settings;
  const examples = usable
    .flatMap((course) => examplesOf(course, task, enrollmentCount))
    .filter(({ observation }) => (courseCountOf(observation) ?? 1) >= minCourses);
  const counts = classCounts(examples, task);
  const rare = task.classes.filter((_, label) => counts[label] < FEWEST_IN_A_CLASS);
  if (enrollmentsAmong(examples) >= FEWEST_EXAMPLES && rare.length === 0 && counts.length > 1)
    return { examples, leftOut };

  const importMore = usualRemedy(courses, task);
  const [cause, remedy] =
    courses.length === 0
      ? ['there are no courses', importMore]
      : usable.length === 0
        ? ['no course can be used', importMore]
        : enrollmentsAmong(examples) < FEWEST_EXAMPLES
          ? ['there are too few learners', importMore]
          : rare.length === 0
            ? ['all are of one class', importMore]
            : [
                `a class has too few learners (${listOf(rare)})`,
                withoutRareClasses(task, rare) ?? importMore,
              ];
  throw new UserError(
    'UNSUITABLE_DATA',
    [
      `Cannot train ${commandLineName(task.target)}${task.day === null ? '' : ` at day ${task.day}`}: ${cause}.`,
      `Found ${describeExamples(examples, task)}; it needs ${FEWEST_EXAMPLES}, with ${FEWEST_IN_A_CLASS} in each class.`,
      ...leftOut,
      remedy,
    ].join(' '),
  );
}

/** Those who were enrolled at a stage, as they then stood. Stages count from 1. */
export function examplesAtStage(examples: Example[], stage: number): Example[] {
  return examples.flatMap((example) => {
    const day = example.stageDays[stage - 1];
    return isWithin(example, day) ? example.at(day) : [];
  });
}

export function isWithin({ firstDay, observation }: Span, day: number): boolean {
  return firstDay <= day && day <= observation.day;
}

/** An enrollment's examples follow one another. */
export function enrollmentsAmong(examples: Example[]): number {
  return examples.filter(({ observation: { course, learner } }, index) => {
    const before = index > 0 ? examples[index - 1].observation : null;
    return before?.learner !== learner || before.course !== course;
  }).length;
}

export function classCounts(examples: Example[], { classes }: Pick<Labeling, 'classes'>): number[] {
  const counts = classes.map(() => 0);
  for (const { label } of examples) counts[label] += 1;
  return counts;
}

export function describeExamples(examples: Example[], labeling: Labeling): string {
  const classes = classCounts(examples, labeling).map((count, label) => {
    const name = labeling.classes[label];
    return `${formatCount(count)} ${/^[-\d]/.test(name) ? `with ${name}` : name}`;
  });
  const { target } = labeling;
  const found = countOf(
    enrollmentsAmong(examples),
    target === 'ATTRIBUTE' ? 'labelled learner' : 'labelled enrollment',
  );
  const days = target === 'INACTIVITY' ? `, at ${countOf(examples.length, 'day')} in all` : '';
  return found + days + (classes.length > 0 ? ` (${listOf(classes, 20)})` : '');
}

function usualRemedy(courses: CourseRecord[], { target, settings }: Task): string {
  if (settings.minCourses > 1) return 'Lower minCourses, or import more data.';
  if (target === 'ATTRIBUTE') return 'Import more learners who declare it, or choose other courses.';
  if (target === 'INACTIVITY')
    return 'Import more days of activity, or choose a shorter horizon or an earlier day.';
  const remedy =
    'Import finished runs with their outcomes, or choose other courses, another day or another target.';
  return courses.some(hasActivity) ? `${remedy} --target inactivity needs no outcomes.` : remedy;
}

function withoutRareClasses({ target, classes, cuts }: Labeling, rare: string[]): string | null {
  if (cuts) return `The cuts are ${cuts.join(', ')}. Choose others with --set cuts.`;
  const others = classes.filter((name) => !rare.includes(name));
  if (target !== 'OUTCOME' || others.length < 2) return null;
  return `If that is a slip of the pen, correct it and import again. To learn the others alone, add --set 'classes=${others.join(',')}'.`;
}

function examplesOf(course: CourseRecord, task: Task, enrollmentCount: number): Example[] {
  const { settings, stageCount } = task;
  const [observe, labelOf] = [observer(course, settings), labeler(task)];
  const stages = stageDays(course, stageCount);
  const day = task.day ?? (hasTime(course) ? null : NO_DAY);
  const between = (enrollment: EnrollmentRecord, label: number, first: number, last: number): Example => ({
    observation: observe(enrollment, last),
    firstDay: first,
    label,
    stageDays: stages,
    at: (only) => between(enrollment, label, only, only),
  });
  const spanOf = (enrollment: EnrollmentRecord) => countedSpan(enrollment, settings.protocol);

  if (task.target === 'INACTIVITY') {
    const days = day === null ? judgedDays(course, settings.horizon, enrollmentCount) : [day];
    return course.enrollments.flatMap((enrollment) => {
      const { first, last } = spanOf(enrollment);
      return days
        .filter((each) => first <= each && each <= last)
        .map((each) => between(enrollment, Number(isSilent(enrollment, each, settings.horizon)), each, each));
    });
  }
  return course.enrollments.flatMap((enrollment) => {
    const [label, span] = [labelOf(enrollment), spanOf(enrollment)];
    const firstDay = Math.max(span.first, day ?? 1);
    const lastDay = Math.min(span.last, day ?? course.observedUntil);
    if (label === null || firstDay > lastDay) return [];
    const example = between(enrollment, label, firstDay, lastDay);
    return stageCount === null || stages.some((stageDay) => isWithin(example, stageDay)) ? example : [];
  });
}
