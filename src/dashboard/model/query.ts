import type { ResultOf } from 'gql.tada';
import { graphql } from '../api/graphql.ts';
import type { PanelQuery } from '../api/use-panel-query.ts';
import { ESTIMATE } from '../charts/interval.tsx';
import { EPOCH } from '../charts/loss-curves.tsx';
import { MODEL_SUMMARY } from '../session/session.ts';

const SCORES = graphql(
  `
    fragment Headline on Scores {
      listAuc {
        ...Interval
      }
      accuracy {
        ...Interval
      }
      brier {
        ...Interval
      }
    }
  `,
  [ESTIMATE],
);

export const MODEL_CARD = graphql(
  `
    query ModelCard($model: ID!, $seesCounts: Boolean!, $mayTrain: Boolean!) {
      model(id: $model) {
        ...ModelSummary
        dataset {
          id
          name
        }
        current
        leak
        refitted
        createdAt
        parameterCount
        bestEpoch
        scoredCourseCount
        history {
          ...Losses
        }
        standing @include(if: $mayTrain) {
          reason
        }
        warnings @include(if: $seesCounts)
        split @include(if: $seesCounts) {
          description
          training
          validation
          test
        }
        metrics {
          auc
          roc @include(if: $seesCounts) {
            falseAlarmRate
            recall
            threshold
          }
        }
        card {
          skill
          verdict
          confusion @include(if: $seesCounts)
          reliability @include(if: $seesCounts) {
            promised
            observed
            count
          }
          overall {
            ...Headline
            auc {
              ...Interval
            }
            precision {
              ...Interval
            }
            recall {
              ...Interval
            }
            ece
          }
          byDay {
            day
            scores {
              ...Headline
            }
          }
          byStage {
            stage
            scores {
              ...Headline
            }
          }
          comparison {
            model {
              ...Headline
            }
            baselines {
              name
              scores {
                ...Headline
              }
              listAucGain {
                ...Interval
              }
            }
          }
          top {
            share
            precision {
              ...Interval
            }
            recall {
              ...Interval
            }
          }
          fairness {
            summary
            findings {
              text
            }
            groups {
              attribute
              group
              learners
              withheld
              missed {
                ...Interval
              }
              falseAlarms {
                ...Interval
              }
              wrong {
                ...Interval
              }
            }
          }
        }
      }
    }
  `,
  [MODEL_SUMMARY, ESTIMATE, SCORES, EPOCH],
);

export type Model = NonNullable<ResultOf<typeof MODEL_CARD>['model']>;

/** Most of the card's panels draw parts of one answer. */
export interface CardPart {
  query: PanelQuery<unknown>;
  model: Model;
}
