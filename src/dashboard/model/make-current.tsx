import { useApolloClient } from '@apollo/client/react';
import { graphql } from '../api/graphql.ts';
import { refreshScreen } from '../jobs/operations.ts';
import { Confirmed } from '../parts/confirmed.tsx';
import type { Model } from './query.ts';

const MAKE_CURRENT = graphql(`
  mutation MakeCurrent($model: ID!) {
    makeCurrent(model: $model) {
      id
      current
    }
  }
`);

export function MakeCurrent({ model }: { model: Model }) {
  const client = useApolloClient();
  const act = async () => {
    await client.mutate({ mutation: MAKE_CURRENT, variables: { model: model.id } });
    await refreshScreen(client);
  };
  return (
    <Confirmed
      label="Make current"
      question={`${model.standing?.reason ?? ''} Should everyone see this model’s predictions instead?`}
      act={act}
    />
  );
}
