import type { VariablesOf } from 'gql.tada';
import { graphql } from '../api/graphql.ts';
import { LEARNER_ROWS } from './learner-table.tsx';

export const RANKING = graphql(
  `
    query Ranking(
      $dataset: String!
      $course: String!
      $first: Int = 20
      $after: String
      $day: Int
      $search: String
      $isolated: Boolean
      $followUp: FollowUpFilter
      $newlyAtRisk: NewlyAtRiskFilter
      $shortlist: ShortlistRule
      $transition: TransitionFilter
      $withReasons: Boolean!
    ) {
      dataset(name: $dataset) {
        id
        course(key: $course) {
          id
          enrollments(
            orderBy: RISK
            first: $first
            after: $after
            day: $day
            search: $search
            isolated: $isolated
            followUp: $followUp
            newlyAtRisk: $newlyAtRisk
            shortlist: $shortlist
            transition: $transition
          ) {
            ...LearnerRows
            shortlist {
              precision {
                expected
                low
                high
              }
            }
          }
        }
      }
    }
  `,
  [LEARNER_ROWS],
);

export type RankingVariables = VariablesOf<typeof RANKING>;
