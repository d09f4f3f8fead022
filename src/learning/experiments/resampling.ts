// The splits on which all of an experiment's variants are measured.
import type { CourseRecord } from '../../domain/course.ts';
import { FOLDS_OF_A_RANDOM_SPLIT } from '../../domain/experiment.ts';
import { countOf, formatCount, listOf } from '../../domain/wording.ts';
import { Random } from '../../numeric/random.ts';
import { type Example, gatherExamples } from '../examples.ts';
import { type Lesson, taskOf } from '../lesson.ts';
import { type ChosenTest, foldsOf, split } from '../splits.ts';
import type { Design } from './design.ts';

type Scheme = Pick<Design, 'splitting' | 'folds' | 'repeats' | 'seed'>;

export function foldCountOf({ splitting, folds }: Scheme): number | null {
  return { FOLDS: folds, RANDOM: FOLDS_OF_A_RANDOM_SPLIT, TEST_SET: null }[splitting];
}

/** The learners that each split tests on. They are dealt afresh for each repeat, evenly from each class. */
export function dealTests(examples: Example[], scheme: Scheme): ChosenTest[] {
  const random = new Random(scheme.seed).fork('folds of an experiment');
  return Array.from({ length: scheme.repeats }, (_, repeat) => {
    const folds = foldsOf(examples, foldCountOf(scheme) ?? scheme.folds, random.fork(repeat));
    return (scheme.splitting === 'RANDOM' ? folds.slice(0, 1) : folds).map((learners) => ({ learners }));
  }).flat();
}

/** The test set that a training of `lesson` takes: the chosen one, or the default. It is refused if it is empty. */
export function testSetOf(courses: CourseRecord[], lesson: Lesson): ChosenTest {
  const task = taskOf(courses, lesson);
  const { examples } = gatherExamples(courses, task);
  const { test } = split(examples, courses, task, lesson.test, new Random(lesson.seed).fork('split'));
  if (lesson.test) return lesson.test;
  const keys = new Set(test.map(({ observation }) => observation.course.key));
  const isWholeCourses =
    examples.filter(({ observation }) => keys.has(observation.course.key)).length === test.length;
  return isWholeCourses
    ? { courses: [...keys] }
    : { learners: [...new Set(test.map(({ observation }) => observation.learner))] };
}

/** Hiding their outcomes would not do, since inactivity is read from the log. */
export function without(courses: CourseRecord[], aside: ChosenTest | null): CourseRecord[] {
  if (!aside) return courses;
  if ('courses' in aside) return courses.filter(({ key }) => !aside.courses.includes(key));
  const learners = new Set(aside.learners);
  return courses.map((course) => ({
    ...course,
    enrollments: course.enrollments.filter(({ learner }) => !learners.has(learner)),
  }));
}

export function describeSplits({ splitting, folds, repeats }: Omit<Scheme, 'seed'>): string {
  if (splitting === 'TEST_SET') return `one test set, with ${countOf(repeats, 'seed')}`;
  if (splitting === 'RANDOM') return `${countOf(repeats, 'random 80/20 split')} of the people`;
  return `${folds} folds of the people${repeats > 1 ? `, dealt ${repeats} times` : ''}`;
}

export function describeTest(test: ChosenTest): string {
  return 'courses' in test ? listOf(test.courses) : `${formatCount(test.learners.length)} learners`;
}
