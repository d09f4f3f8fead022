import { useMutation, useQuery } from '@apollo/client/react';
import { Modal, MultiSelect, NumberInput, Select } from '@mantine/core';
import { useState } from 'react';
import { type Enum, graphql } from '../api/graphql.ts';
import { networkName } from '../parts/wording.ts';
import { useDataset } from '../session/session.ts';
import { useAddress } from '../shell/address.ts';
import { JobForm } from './job-form.tsx';
import { CHOICES, RecipeFields, recipeFor } from './recipe.tsx';

const EXPERIMENT = graphql(`
  mutation RunExperiment($input: ExperimentInput!) {
    experiment(input: $input) {
      id
    }
  }
`);

const KINDS = [
  { value: 'COMPARE', label: 'Is another network better?' },
  { value: 'ABLATE', label: 'Which parts of the network matter?' },
  { value: 'OMIT', label: 'Which inputs matter?' },
  { value: 'BY_WEEK', label: 'How early can it tell?' },
  { value: 'BY_SIZE', label: 'How many learners does it need?' },
] as const;

export function ExperimentDialog() {
  const { text, change } = useAddress();
  return (
    <Modal
      size="lg"
      title="Run an experiment"
      opened={text('try') !== null}
      onClose={() => change({ try: null })}
    >
      <Form />
    </Modal>
  );
}

function Form() {
  const dataset = useDataset().name;
  const architectures = useQuery(CHOICES, { variables: { dataset } }).data?.architectures ?? [];
  const [recipe, setRecipe] = useState(recipeFor(null));
  const [kind, setKind] = useState<Enum<'ExperimentKind'>>('COMPARE');
  const [others, setOthers] = useState<Enum<'Architecture'>[]>(['LOGISTIC']);
  const [folds, setFolds] = useState<number | undefined>(5);
  const [experiment] = useMutation(EXPERIMENT);
  const title = KINDS.find(({ value }) => value === kind)?.label;
  const variants = kind === 'COMPARE' ? others.map((architecture) => ({ architecture })) : null;
  return (
    <JobForm
      label="Run"
      note="Each variant is trained once for each fold. No model is stored."
      start={async () =>
        (await experiment({ variables: { input: { dataset, ...recipe, kind, title, folds, variants } } }))
          .data?.experiment.id
      }
    >
      <Select label="Question" data={KINDS} value={kind} onChange={(value) => value && setKind(value)} />
      {kind === 'COMPARE' && (
        <MultiSelect
          label="Networks to compare with"
          value={others}
          onChange={setOthers}
          data={architectures.map(({ name }) => ({ value: name, label: networkName(name) }))}
        />
      )}
      <NumberInput
        label="Folds"
        min={2}
        max={20}
        allowDecimal={false}
        defaultValue={folds}
        onValueChange={({ floatValue }) => setFolds(floatValue)}
      />
      <RecipeFields recipe={recipe} onChange={setRecipe} />
    </JobForm>
  );
}
