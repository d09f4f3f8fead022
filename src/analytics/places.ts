import type { Enrollment } from '../domain/course.ts';
import { rowOf } from '../domain/matrix.ts';
import { type Classes, likeliest, type Predictions } from '../domain/scoring.ts';
import { absenceAt } from '../features/observation.ts';
import type { Places } from './transitions.ts';

/** Where a scoring puts each learner. One who had left by its day has left, even if that was imported only later. */
export function placesOf(
  { learners, probabilities }: Pick<Predictions, 'learners' | 'probabilities'>,
  enrollments: Enrollment[],
  day: number,
  { classes, decisionWeights }: Classes,
): Places {
  const matrix = { width: classes.length, values: probabilities };
  const left = enrollments.filter((enrollment) => absenceAt(enrollment, day) === 'LEFT');
  return new Map([
    ...learners.map((learner, row) => [learner, likeliest(rowOf(matrix, row), decisionWeights)] as const),
    ...left.map(({ learner }) => [learner, classes.length] as const),
  ]);
}
