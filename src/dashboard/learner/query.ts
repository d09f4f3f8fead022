import type { ResultOf } from 'gql.tada';
import { graphql } from '../api/graphql.ts';
import { FOLLOW_UPS } from '../parts/follow-up-button.tsx';
import { MODEL_SUMMARY } from '../session/session.ts';

export const LEARNER = graphql(
  `
    query Learner($dataset: String!, $course: String!, $learner: String!) {
      dataset(name: $dataset) {
        id
        models {
          ...ModelSummary
          current
        }
        course(key: $course) {
          id
          key
          name
          end
          observedUntil
          scorings {
            id
            day
            stale
            risks {
              mean
            }
          }
          enrollment(learner: $learner) {
            ...FollowUps
            outcome
            withdrawnDay
            unscoredReason
            learner {
              id
              enrollments {
                id
                course {
                  id
                  key
                }
              }
            }
            predictions {
              id
              day
              date
              label
              risk
              change(daysBefore: 7)
              previous(daysBefore: 7) {
                id
                day
              }
            }
            trajectory {
              number
              day
              left
              prediction {
                id
                label
                stale
                probabilities {
                  label
                  probability
                }
              }
            }
          }
        }
      }
    }
  `,
  [FOLLOW_UPS, MODEL_SUMMARY],
);

export type Course = NonNullable<NonNullable<ResultOf<typeof LEARNER>['dataset']>['course']>;
export type Enrollment = NonNullable<Course['enrollment']>;

/** The variables that name an enrollment. */
export type Keys = Record<'dataset' | 'course' | 'learner', string>;
export type Subject = Keys & { day: number | null | undefined };
