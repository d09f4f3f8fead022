import type { ResultOf } from 'gql.tada';
import { createContext, use } from 'react';
import { type Enum, graphql } from '../api/graphql.ts';
import { useAddress } from '../shell/address.ts';

export const MODEL_SUMMARY = graphql(`
  fragment ModelSummary on Model {
    id
    architecture
    target
    attribute
    classes
    adverseClasses
    day
    stageCount
    insights
  }
`);

const TESTED_MODEL = graphql(
  `
    fragment TestedModel on Model {
      ...ModelSummary
      refitted
      card {
        skill
        verdict
      }
    }
  `,
  [MODEL_SUMMARY],
);

export const SESSION = graphql(
  `
    query Session {
      me {
        name
        role
        permissions
      }
      datasets {
        id
        name
        simulated
        updating
        currentModel {
          ...TestedModel
        }
        stagedModel {
          ...TestedModel
        }
      }
    }
  `,
  [TESTED_MODEL],
);

export type Session = ResultOf<typeof SESSION>;
export type Dataset = Session['datasets'][number];
export type ModelSummary = ResultOf<typeof MODEL_SUMMARY>;

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  return use(SessionContext) as Session;
}

export function useMay(permission: Enum<'Permission'>): boolean {
  return useSession().me.permissions.includes(permission);
}

/** The dataset that the address names, if the caller has it. */
export function useChosenDataset(): Dataset | undefined {
  const name = useAddress().text('dataset');
  return useSession().datasets.find((dataset) => dataset.name === name);
}

/** For views that the shell draws only with a dataset. */
export function useDataset(): Dataset {
  return useChosenDataset() as Dataset;
}

/** Whether the caller may look into a model in that way. */
export function offers(model: ModelSummary | null, insight: Enum<'Insight'>): boolean {
  return model?.insights.includes(insight) ?? false;
}
