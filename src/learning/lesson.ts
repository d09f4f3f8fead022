// What is asked of a training, and what the data makes of the choices that were left open.
import { type CourseRecord, hasTime } from '../domain/course.ts';
import { UserError } from '../domain/errors.ts';
import type { Target } from '../domain/model.ts';
import { commandLineName } from '../domain/wording.ts';
import type { Architecture } from '../models/architecture.ts';
import type { Task } from './examples.ts';
import type { Settings } from './settings.ts';
import type { ChosenTest } from './splits.ts';
import { defaultTarget, emptyLabeling, labelingFor } from './targets.ts';
import { sortCourses } from './usable-courses.ts';

export interface Lesson {
  architecture: Architecture;
  /** Null to choose from the outcomes. */
  target: Target | null;
  /** For `ATTRIBUTE`, whose one course is `everyone`. */
  attribute?: string | null;
  day: number | null;
  settings: Settings;
  seed: number;
  test: ChosenTest | null;
  /** Only its metrics are wanted, so the folds that would score its own learners are not trained. */
  measuredOnly?: boolean;
}

const USUAL_STAGES = 5;

export function taskOf(
  courses: CourseRecord[],
  { architecture, day, settings, test, attribute = null, ...lesson }: Lesson,
): Task {
  if (attribute !== null && architecture.reads === 'sequence')
    throw new UserError(
      'BAD_USER_INPUT',
      "This network reads one course's events, and an attribute belongs to no course. Use --architecture ra-hgn.",
    );
  if (attribute !== null && settings.protocol === 'paper')
    throw new UserError('BAD_USER_INPUT', 'Setting protocol does not apply to an attribute. Leave it out.');
  const { usable } = sortCourses(courses, { target: lesson.target, day, settings });
  const enrollments = usable.flatMap((course) => course.enrollments);
  const target = lesson.target ?? defaultTarget(enrollments);

  const tested = new Set(test && ('courses' in test ? test.courses : test.learners));
  const untested = usable.flatMap((course) =>
    course.enrollments.filter(({ learner }) => !tested.has(test && 'courses' in test ? course.key : learner)),
  );
  const canBeStaged =
    day === null && target !== 'INACTIVITY' && (usable.length === 0 || usable.some(hasTime));
  if (settings.stages > 0 && !canBeStaged) {
    const cause =
      day !== null
        ? 'a model for one day has none'
        : target === 'INACTIVITY' || target === 'ATTRIBUTE'
          ? `--target ${commandLineName(target)} has none`
          : 'this data has no time';
    throw new UserError('BAD_USER_INPUT', `Setting stages: ${cause}. Leave it out.`);
  }
  const needsStages = architecture.reads === 'snapshot' || target === 'OUTCOME' || target === 'TIER';
  const stageCount = settings.stages || (canBeStaged && needsStages ? USUAL_STAGES : null);
  // With no usable course there are no grades or outcomes to speak of, and gathering examples says why.
  const labeling =
    usable.length > 0
      ? labelingFor(
          target,
          enrollments,
          settings,
          untested.filter(({ stays }) => (stays?.length ?? 1) >= settings.minCourses),
          attribute,
        )
      : emptyLabeling(target);
  return { ...labeling, day, stageCount, settings };
}
