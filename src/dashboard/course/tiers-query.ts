import type { ResultOf } from 'gql.tada';
import { graphql } from '../api/graphql.ts';

export const TIERS = graphql(`
  query Tiers($dataset: String!, $course: String!, $model: ID) {
    dataset(name: $dataset) {
      id
      course(key: $course) {
        id
        scorings(model: $model) {
          id
          day
          stale
        }
        stages(model: $model) {
          number
          day
          shares {
            label
            learners
            share
            withheld
          }
        }
        stageTransitions(model: $model) {
          fromStage
          toStage
          cells {
            from
            to
            learners
            share
            withheld
          }
        }
      }
    }
  }
`);

type Course = NonNullable<NonNullable<ResultOf<typeof TIERS>['dataset']>['course']>;
export type Stage = Course['stages'][number];
export type Transition = Course['stageTransitions'][number];

export interface Cell {
  fromStage: number;
  toStage: number;
  from: string;
  to: string;
}
