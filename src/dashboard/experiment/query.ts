import type { ResultOf } from 'gql.tada';
import { graphql } from '../api/graphql.ts';

export const EXPERIMENT = graphql(`
  query Experiment($experiment: ID!, $metric: Metric) {
    experiment(id: $experiment) {
      id
      title
      protocol
      target
      attribute
      axis
      metric
      trainings
      createdAt
      warnings
      dataset {
        id
        name
      }
      winner {
        name
        test {
          metrics {
            auc
            accuracy
            macroF1
            brier
          }
        }
      }
      rows(metric: $metric) {
        variant {
          name
          series
          at
          problem
          leak
          parameterCount
          seconds
        }
        score {
          value: mean
          low
          high
        }
        difference {
          value: mean
          low
          high
          adjustedP
          reference {
            name
          }
        }
      }
    }
  }
`);

export type Experiment = NonNullable<ResultOf<typeof EXPERIMENT>['experiment']>;
