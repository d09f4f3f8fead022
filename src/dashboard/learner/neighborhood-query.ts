import type { ResultOf } from 'gql.tada';
import { graphql } from '../api/graphql.ts';

const NEIGHBOR = graphql(`
  fragment Neighbor on Enrollment {
    id
    learner {
      id
      key
      name
    }
    course {
      id
      key
    }
    prediction(day: $day) {
      id
      risk
    }
  }
`);

export const NEIGHBORHOOD = graphql(
  `
    query Neighborhood(
      $dataset: String!
      $course: String!
      $learner: String!
      $day: Int
      $explainer: ID
      $withExplanation: Boolean!
      $withSimilar: Boolean!
    ) {
      dataset(name: $dataset) {
        id
        course(key: $course) {
          id
          enrollment(learner: $learner) {
            ...Neighbor
            peers(first: 12, day: $day) {
              strength
              enrollment {
                ...Neighbor
                peers(first: 30, day: $day) {
                  strength
                  enrollment {
                    id
                  }
                }
              }
            }
            similar(first: 8, day: $day) @include(if: $withSimilar) {
              enrollment {
                ...Neighbor
                similar(first: 3, day: $day) {
                  enrollment {
                    id
                  }
                }
              }
            }
            explanation(model: $explainer, day: $day) @include(if: $withExplanation) {
              label
              fidelity
              randomFidelity
              peers {
                influence
                enrollment {
                  ...Neighbor
                }
              }
            }
          }
        }
      }
    }
  `,
  [NEIGHBOR],
);

export type Neighbor = ResultOf<typeof NEIGHBOR>;
export type Center = NonNullable<
  NonNullable<NonNullable<ResultOf<typeof NEIGHBORHOOD>['dataset']>['course']>['enrollment']
>;
