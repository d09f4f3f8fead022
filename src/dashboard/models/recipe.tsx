// The part of a form that a training and an experiment share.
import { useQuery } from '@apollo/client/react';
import { Accordion, NumberInput, Select, SimpleGrid, Stack, TextInput } from '@mantine/core';
import { type Enum, graphql } from '../api/graphql.ts';
import { ActionProblem } from '../parts/notice.tsx';
import { networkName, sentenceCase } from '../parts/wording.ts';
import { useDataset } from '../session/session.ts';
import { SETTING, SettingField } from './setting-field.tsx';

export const CHOICES = graphql(
  `
    query TrainingChoices($dataset: String!) {
      architectures {
        name
        description
        settings {
          ...Described
        }
      }
      dataset(name: $dataset) {
        id
        interventionFacts {
          name
          isMeasure
        }
      }
    }
  `,
  [SETTING],
);

/** Null leaves the choice to the server. */
export interface Recipe {
  target: Enum<'Target'> | null;
  architecture: Enum<'Architecture'> | null;
  attribute: string | null;
  courses: string | null;
  day: number | null;
  settings: Record<string, unknown>;
}

const TARGETS: Record<Enum<'Target'>, string> = {
  AT_RISK: 'Failing or withdrawing, against passing.',
  FAIL: 'Failing, against passing.',
  DROPOUT: 'Withdrawing, against passing.',
  OUTCOME: 'The outcomes as your data names them, stage by stage.',
  TIER: 'The final grade in four tiers, stage by stage.',
  INACTIVITY: 'Silence over the next days. It needs no outcomes.',
  ATTRIBUTE: 'An attribute that some learners have not declared.',
};

export function recipeFor(target: string | null): Recipe {
  const known = target !== null && Object.hasOwn(TARGETS, target) ? (target as Enum<'Target'>) : null;
  return { target: known, architecture: null, attribute: null, courses: null, day: null, settings: {} };
}

const AUTOMATIC = {
  placeholder: 'Chosen to suit the data',
  clearable: true,
  clearButtonProps: { 'aria-label': 'Choose for me' },
  inputWrapperOrder: ['label', 'input', 'description'] as ('label' | 'input' | 'description')[],
};

export function RecipeFields({ recipe, onChange }: { recipe: Recipe; onChange: (recipe: Recipe) => void }) {
  const { data, error } = useQuery(CHOICES, { variables: { dataset: useDataset().name } });
  const set = (change: Partial<Recipe>) => onChange({ ...recipe, ...change });
  const architectures = data?.architectures ?? [];
  const network = architectures.find(({ name }) => name === recipe.architecture);
  // Without a network, only what every network has. Its defaults differ, so none is shown.
  const settings =
    network?.settings ?? architectures.at(0)?.settings.filter(({ name }) => name === 'epochs') ?? [];
  return (
    <Stack gap="sm">
      <ActionProblem error={error} />
      <Select
        label="What to predict"
        {...AUTOMATIC}
        value={recipe.target}
        description={recipe.target && TARGETS[recipe.target]}
        data={Object.keys(TARGETS).map((value) => ({ value, label: sentenceCase(value) }))}
        onChange={(target) => set({ target: recipeFor(target).target, attribute: null })}
      />
      {recipe.target === 'ATTRIBUTE' && (
        <Select
          label="Attribute"
          required
          searchable
          value={recipe.attribute}
          onChange={(attribute) => set({ attribute })}
          data={
            data?.dataset?.interventionFacts?.flatMap(({ name, isMeasure }) => (isMeasure ? [] : name)) ?? []
          }
        />
      )}
      <Select
        label="Network"
        {...AUTOMATIC}
        value={recipe.architecture}
        description={network?.description}
        data={architectures.map(({ name }) => ({ value: name, label: networkName(name) }))}
        onChange={(architecture) => set({ architecture, settings: {} })}
      />
      <Accordion variant="contained">
        <Accordion.Item value="more">
          <Accordion.Control>More settings</Accordion.Control>
          <Accordion.Panel>
            <SimpleGrid cols={{ base: 1, sm: 2 }}>
              <TextInput
                size="xs"
                label="Courses"
                description="A pattern of keys, such as FFF-*."
                placeholder="All"
                value={recipe.courses ?? ''}
                onChange={(event) => set({ courses: event.target.value || null })}
              />
              <NumberInput
                size="xs"
                label="Day"
                description="Train for this day alone."
                placeholder="Every day"
                allowDecimal={false}
                value={recipe.day ?? ''}
                onChange={(day) => set({ day: day === '' || day === '-' ? null : Number(day) })}
              />
              {settings.map((setting) => (
                <SettingField
                  key={`${recipe.architecture}.${setting.name}`}
                  setting={setting}
                  showsDefault={network !== undefined}
                  onChange={(value) => set({ settings: { ...recipe.settings, [setting.name]: value } })}
                />
              ))}
            </SimpleGrid>
          </Accordion.Panel>
        </Accordion.Item>
      </Accordion>
    </Stack>
  );
}
