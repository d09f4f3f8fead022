import { useMutation } from '@apollo/client/react';
import { Modal } from '@mantine/core';
import { useState } from 'react';
import { graphql } from '../api/graphql.ts';
import { useDataset } from '../session/session.ts';
import { useAddress } from '../shell/address.ts';
import { JobForm } from './job-form.tsx';
import { RecipeFields, recipeFor } from './recipe.tsx';

const TRAIN = graphql(`
  mutation Train($input: TrainInput!) {
    train(input: $input) {
      id
    }
  }
`);

/** Open while the address has `train`, which may name a target. */
export function TrainingDialog() {
  const { text, change } = useAddress();
  return (
    <Modal
      size="lg"
      title="Train a model"
      opened={text('train') !== null}
      onClose={() => change({ train: null })}
    >
      <Form target={text('train')} />
    </Modal>
  );
}

function Form({ target }: { target: string | null }) {
  const dataset = useDataset().name;
  const [recipe, setRecipe] = useState(recipeFor(target));
  const [train] = useMutation(TRAIN);
  return (
    <JobForm
      label="Train and score"
      note="Scoring follows while the dashboard stays open. The model becomes current if it is no worse than the present one."
      start={async () => (await train({ variables: { input: { dataset, ...recipe } } })).data?.train.id}
    >
      <RecipeFields recipe={recipe} onChange={setRecipe} />
    </JobForm>
  );
}
