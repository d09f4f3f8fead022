import type { ApolloClient } from '@apollo/client';
import type { ResultOf } from 'gql.tada';
import { lastValueFrom } from 'rxjs';
import { graphql } from '../api/graphql.ts';
import { EPOCH } from '../charts/loss-curves.tsx';
import { MODEL_SUMMARY, type ModelSummary } from '../session/session.ts';

export const JOB_SUMMARY = graphql(`
  fragment JobSummary on Job {
    id
    kind
    state
    progress
    message
    createdAt
    startedAt
    finishedAt
  }
`);

export const JOB_DETAILS = graphql(
  `
    fragment JobDetails on Job {
      ...JobSummary
      error
      warnings
      history {
        ...Losses
      }
      model {
        ...ModelSummary
      }
      experiment {
        id
      }
      dataset {
        id
        name
      }
    }
  `,
  [JOB_SUMMARY, EPOCH, MODEL_SUMMARY],
);

export const JOB_UPDATED = graphql(
  `
    subscription JobUpdated($id: ID!) {
      jobUpdated(id: $id) {
        ...JobDetails
      }
    }
  `,
  [JOB_DETAILS],
);

const PREDICT = graphql(`
  mutation Predict($input: PredictInput!) {
    predict(input: $input) {
      id
    }
  }
`);

export type Job = ResultOf<typeof JOB_DETAILS>;

export const isActive = ({ state }: Pick<Job, 'state'>) => state === 'QUEUED' || state === 'RUNNING';

/** Asks again for all that is on the screen. Each panel shows its own failure. */
export async function refreshScreen(client: ApolloClient): Promise<void> {
  await client.refetchQueries({ include: 'active' }).catch(() => undefined);
}

/**
 * Follows a job that was started here to its end, whichever view is open by then, and scores with the model that it trains.
 * If the page is closed or the connection lost first, the model is listed as not scored, with a button.
 */
export function follow(client: ApolloClient, id: string): void {
  const finish = async () => {
    const job = (await lastValueFrom(client.subscribe({ query: JOB_UPDATED, variables: { id } }))).data
      ?.jobUpdated;
    if (job?.kind === 'TRAIN' && job.state === 'SUCCEEDED' && job.model) await score(client, job.model);
  };
  void refreshScreen(client);
  void finish()
    .catch(() => undefined)
    .then(() => refreshScreen(client));
}

/** Every week, unless the model has days of its own. */
export async function score(
  client: ApolloClient,
  { id, day, stageCount, attribute }: ModelSummary,
): Promise<void> {
  const weekly = day === null && stageCount === null && attribute === null;
  const { data } = await client.mutate({
    mutation: PREDICT,
    variables: { input: { model: id, weekly: weekly || null } },
  });
  if (data) follow(client, data.predict.id);
}
